"""Vehicles, places and tasks, and taking things out of the picture."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from matinee.games.bsu.events import SceneryLeft, SceneryPlaced
from matinee.games.bsu.moves.characters import rewrite
from matinee.games.bsu.moves.fields import CLICHES, LIVING_CHARACTER, MOST_IN_AN_ACTION
from matinee.games.bsu.rules.creation import distinct
from matinee.games.bsu.state import Character, Scenery, SceneryKind, State
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.kinds import Context, Many, Name, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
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
            raise Illegal(
                f"There is no room for more scenery: the limit is {MOST_SCENERY}. /drop something first."
            )
        cliches = distinct(self.cliches or (old.cliches if old else (self.name,)), "Cliche")
        scenery = Scenery(old.id if old else turn.new_id(), self.name, self.kind, cliches, crew)
        turn.emit(SceneryPlaced(scenery), EVERYONE)


class AddPlace(_AddScenery, frozen=True):
    """Give the surroundings Cliches, such as Icy Road, until the scene ends."""

    word = "place"
    example = "/place Catwalk cliches Rusty Bolts"
    kind = "place"


class AddTask(_AddScenery, frozen=True):
    """Give the job at hand Cliches, such as Ticking Clock, until an action is resolved."""

    word = "task"
    example = "/task Defuse the bomb cliches Ticking Clock"
    kind = "task"


class AddVehicle(_AddScenery, frozen=True):
    """Bring in a vehicle, with Cliches for whoever is aboard."""

    word = "vehicle"
    example = "/vehicle Helicopter cliches Low on Fuel crew Roxy"
    kind = "vehicle"
    crew: Annotated[
        tuple[str, ...],
        Arg(Many(LIVING_CHARACTER, MOST_IN_AN_ACTION), "who is aboard; by default anyone", key="crew"),
    ] = ()

    def decide(self, turn: Turn[State]) -> None:
        for character in (turn.state.characters[id] for id in self.crew):
            if character.hidden:
                raise Illegal(
                    f"{character.name} is hidden, and a vehicle is not. Give it to them as a /tool."
                )
        self.place(turn, self.crew)


def _droppable(context: Context) -> list[Option[tuple[str, str, str]]]:
    state, me = context.game(State), context.view.me
    options = []
    for character in (each for each in state.characters.values() if me.runs(each.id)):
        things = [("temporary Cliche", name) for name in character.temporary]
        things += [("Tool", tool.name) for tool in character.sheet.tools]
        options += [
            Option((character.id, *each), f"{each[1]} ({character.name})", each[0]) for each in things
        ]
    if me.gm:
        options += [Option((each.id, "", ""), each.name, each.kind) for each in state.scenery.values()]
        options += [
            Option((each.id, "", ""), each.name, each.sheet.role) for each in state.characters.values()
        ]
    return options


class Drop(Move, frozen=True):
    """Be rid of a Tool or a temporary Cliche. The Director can drop scenery and characters too."""

    word = "drop"
    example = "/drop Revolver"
    thing: Annotated[tuple[str, str, str], Arg(Pick("thing", _droppable))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _droppable(Context(view, {})) else "You have nothing to drop."

    def decide(self, turn: Turn[State]) -> None:
        id, kind, name = self.thing
        if scenery := turn.state.scenery.get(id):
            turn.emit(SceneryLeft((id,), note=f"{scenery.name} is out of the picture."), EVERYONE)
            return
        character = turn.state.characters[id]
        if kind == "Tool":
            sheet = replace(
                character.sheet, tools=tuple(each for each in character.sheet.tools if each.name != name)
            )
            rewrite(turn, character, sheet, f"{character.name} loses {name}.", "tools")
        elif kind:
            now = replace(character, temporary=tuple(each for each in character.temporary if each != name))
            save_character(turn, now, f"{character.name} is no longer “{name}”.", "cliches")
        else:
            _write_out(turn, character)


def _write_out(turn: Turn[State], character: Character) -> None:
    for action in (turn.state.open_action, turn.state.open_secret):
        if action and action.roller(character.id):
            raise Illegal(f"{character.name} is in the action. /resolve or /cut it first.")
    remove_character(turn, character.id, "{name} is out of the picture.")


MOVES = (AddPlace, AddVehicle, AddTask, Drop)
