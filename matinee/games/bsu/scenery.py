"""Vehicles, places and tasks; taking things out of the picture; and clearing the set between scenes."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from matinee.games.bsu.casting import rewrite
from matinee.games.bsu.events import DiceCleared, Left, SceneryPlaced
from matinee.games.bsu.harm import change
from matinee.games.bsu.kinds import CLICHES, LIVING_MEMBER, MOST_IN_AN_ACTION
from matinee.games.bsu.sheet import distinct
from matinee.games.bsu.state import Member, Scenery, SceneryKind, State
from matinee.games.core.kinds import Context, Many, Name, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

MOST_SCENERY = 50


class _AddScenery(Move, frozen=True):
    who = Who.GM
    kind: ClassVar[SceneryKind]
    name: Annotated[str, Arg(Name(), "the same name again replaces it")]
    cliches: Annotated[tuple[str, ...], Arg(CLICHES, "with none, its name is its Cliche", key="cliches")] = ()

    def decide(self, turn: Turn[State]) -> None:
        self.place(turn, ())

    def place(self, turn: Turn[State], crew: tuple[str, ...]) -> None:
        placed = turn.state.scenery.values()
        old = next((each for each in placed if fold(each.name) == fold(self.name)), None)
        if old is None and len(placed) >= MOST_SCENERY:
            raise Illegal(f"The set is full: the limit is {MOST_SCENERY}. /drop something first.")
        cliches = distinct(self.cliches or (old.cliches if old else (self.name,)), "Cliche")
        scenery = Scenery(old.id if old else turn.new_id(), self.name, self.kind, cliches, crew)
        turn.emit(SceneryPlaced(scenery), EVERYONE)


class AddPlace(_AddScenery, frozen=True):
    """Give the surroundings Cliches, such as Icy Road, until the scene ends."""

    word = "place"
    kind = "place"


class AddTask(_AddScenery, frozen=True):
    """Give the job at hand Cliches, such as Ticking Clock, until an action is resolved."""

    word = "task"
    kind = "task"


class AddVehicle(_AddScenery, frozen=True):
    """Bring in a vehicle, with Cliches for whoever is aboard."""

    word = "vehicle"
    kind = "vehicle"
    crew: Annotated[
        tuple[str, ...],
        Arg(Many(LIVING_MEMBER, MOST_IN_AN_ACTION), "who is aboard; by default anyone", key="crew"),
    ] = ()

    def decide(self, turn: Turn[State]) -> None:
        for member in (turn.state.cast[id] for id in self.crew):
            if member.hidden:
                raise Illegal(f"{member.name} is hidden, and a vehicle is not. Give it to them as a /tool.")
        self.place(turn, self.crew)


def _droppable(context: Context) -> list[Option]:
    state, me = context.view.game, context.view.me
    options = []
    for member in (each for each in state.cast.values() if me.runs(each.id)):
        things = [("temporary Cliche", name) for name in member.temporary]
        things += [("Tool", tool.name) for tool in member.sheet.tools]
        options += [Option((member.id, *each), f"{each[1]} ({member.name})", each[0]) for each in things]
    if me.gm:
        options += [Option((each.id, "", ""), each.name, each.kind) for each in state.scenery.values()]
        options += [Option((each.id, "", ""), each.name, each.sheet.role) for each in state.cast.values()]
    return options


class Drop(Move, frozen=True):
    """Be rid of a Tool or a temporary Cliche. The Director can drop scenery and characters too."""

    word = "drop"
    thing: Annotated[tuple[str, str, str], Arg(Pick("thing", _droppable))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _droppable(Context(view, {})) else "You have nothing to drop."

    def decide(self, turn: Turn[State]) -> None:
        id, kind, name = self.thing
        if scenery := turn.state.scenery.get(id):
            turn.emit(Left((id,), f"{scenery.name} is out of the picture."), EVERYONE)
            return
        member = turn.state.cast[id]
        if kind == "Tool":
            sheet = replace(
                member.sheet, tools=tuple(each for each in member.sheet.tools if each.name != name)
            )
            rewrite(turn, member, sheet, f"{member.name} loses {name}.", "tools")
        elif kind:
            now = replace(member, temporary=tuple(each for each in member.temporary if each != name))
            change(turn, now, f"{member.name} is no longer “{name}”.", "cliches")
        else:
            _write_out(turn, member)


def _write_out(turn: Turn[State], member: Member) -> None:
    for action in (turn.state.open_action, turn.state.open_secret):
        if action and action.roller(member.id):
            raise Illegal(f"{member.name} is in the action. /resolve or /cut it first.")
    turn.emit(Left((member.id,), f"{member.name} is out of the picture."), member.audience)


def strike_set(turn: Turn[State]) -> None:
    """Between scenes the dice, places and tasks go, and so do extras who are dead or have no stars."""
    state = turn.state
    if (state.open_action or state.open_secret) and not turn.table.desk.adventure:
        turn.warnings.append(
            "The last scene's roll was never resolved, and is called off. /undo brings it back."
        )
    turn.emit(DiceCleared(), EVERYONE)
    gone = [each for each in state.cast.values() if each.extra and (each.dead or not each.stars)]
    staying = state.cast.keys() - {each.id for each in gone}
    struck = [
        each.id
        for each in state.scenery.values()
        if each.kind != "vehicle" or (each.crew and staying.isdisjoint(each.crew))
    ]
    if seen := (*struck, *(each.id for each in gone if not each.hidden)):
        turn.emit(Left(seen), EVERYONE)
    if unseen := tuple(each.id for each in gone if each.hidden):
        turn.emit(Left(unseen), GM_ONLY)
    for member in turn.state.cast.values():
        if member.out and not member.dead:
            change(turn, replace(member, out=False), f"{member.name} is back in action.", "damage")


MOVES = (AddPlace, AddVehicle, AddTask, Drop)
