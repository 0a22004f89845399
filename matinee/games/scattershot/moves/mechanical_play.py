"""The moves that start, order and end Mechanical play."""

from typing import Annotated

from matinee.games.core.characters import ANYONE, ANYONE_I_RUN
from matinee.games.core.kinds import Context, Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import LARGEST_CAST, Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import DensitySet, OrderSet, ScopeSet, Seated
from matinee.games.scattershot.moves.fields import CharacterMove, in_hand
from matinee.games.scattershot.moves.rounds import (
    begin_fight,
    end_exchange,
    join_fight,
    pass_turn,
    shift_advantage,
    spend_action,
    step_aside,
)
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER
from matinee.games.scattershot.rules.rounds import NO_FIGHT, arranged, fight_of, place_name
from matinee.games.scattershot.rules.waiting import engagement_bar
from matinee.games.scattershot.state import GM_PLACE, INDIVIDUAL, Density, State


class _InFight(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return CharacterMove.barred(view) if view.game.fight else NO_FIGHT


class StartFight(Move, frozen=True):
    """Take battle as certain, even before a blow. Mechanical play begins, and you go first."""

    word = "fight"
    example = "/fight Isaude with Sorrel"
    character: Annotated[str, Arg(ANYONE_I_RUN, "who starts it")] = ""
    others: Annotated[
        tuple[str, ...], Arg(Many(ANYONE, LARGEST_CAST), "who else is in it, if not everyone", key="with")
    ] = ()

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return "Mechanical play has begun already." if view.game.fight else CharacterMove.barred(view)

    def decide(self, turn: Turn[State]) -> None:
        begin_fight(turn, in_hand(turn.view(), self.character).id, self.others)


class Act(_InFight, frozen=True):
    """Spend an action on something that needs no roll."""

    word = "act"
    example = "/act cuts the mooring rope"
    deed: Annotated[str, Arg(Name("DEED", 200), "what they do")]
    character: Annotated[str, Arg(ANYONE_I_RUN, "who does it", key="by")] = ""

    def decide(self, turn: Turn[State]) -> None:
        up = fight_of(turn.state).place.characters
        only_one = up[0] if len(up) == 1 and turn.me.runs(up[0]) else ""
        character = in_hand(turn.view(), self.character or only_one)
        end_exchange(turn)
        join_fight(turn, character.id)
        spend_action(turn, character.id, note=f"{character.name} takes an action: {self.deed}")


class Pass(Move, frozen=True):
    """End your turn. Your actions come back, and play passes to your right."""

    word = "pass"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        fight = view.game.fight
        if fight is None:
            return NO_FIGHT
        if not any(map(view.me.runs, fight.place.characters)):
            return f"It is {place_name(view, fight.place)}'s turn."
        return engagement_bar(view)

    def decide(self, turn: Turn[State]) -> None:
        end_exchange(turn)
        pass_turn(turn)


class Join(_InFight, frozen=True):
    """Come into a fight that has begun."""

    word = "join"
    example = "/join Tun"
    character: Annotated[str, Arg(ANYONE_I_RUN)] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        if turn.state.is_fighting(character.id):
            raise Illegal(f"{character.name} is in the fight already.")
        join_fight(turn, character.id)


class Out(_InFight, frozen=True):
    """Take someone out of the fight: fled, yielded or fallen."""

    word = "out"
    example = "/out Sorrel"
    character: Annotated[str, Arg(ANYONE_I_RUN)] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        if not turn.state.is_fighting(character.id):
            raise Illegal(f"{character.name} is not in the fight.")
        step_aside(turn, character.id, f"{character.name} is out of the fight.")


class Peace(_InFight, frozen=True):
    """End Mechanical play. All Combat Advantage goes with it."""

    word = "peace"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(DensitySet("specific", note="Mechanical play ends."), EVERYONE)


class SetDensity(Move, frozen=True):
    """Move to General or Specific play, which have no turns. /fight starts Mechanical play."""

    word = "density"
    example = "/density specific"
    who = Who.GM
    density: Annotated[Density, Arg(Words("density", ("general", "specific")))]

    def decide(self, turn: Turn[State]) -> None:
        if (turn.state.density, turn.state.fight) == (self.density, None):
            raise Illegal(f"This is {self.density.title()} play already.")
        turn.emit(DensitySet(self.density, note=f"{self.density.title()} play."), EVERYONE)


class SetScope(_InFight, frozen=True):
    """Name the Scope that the fight is played at. Only Individual is in our text."""

    word = "scope"
    example = "/scope Individual"
    who = Who.GM
    scope: Annotated[str, Arg(Name("SCOPE", suggest=lambda _: [Option(INDIVIDUAL, INDIVIDUAL)]))]

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(ScopeSet(self.scope, note=f"The fight moves to {self.scope} Scope."), EVERYONE)


def _sitters(context: Context) -> list[Option]:
    view = context.view
    return [*(Option(each.id, each.name) for each in view.mine), Option(GM_PLACE, view.rules.gm_title)]


_SITTER = Pick("participant", _sitters)


class SetSeating(Move, frozen=True):
    """Say who sits where, each to the right of the one before. Turns go round that way."""

    word = "seating"
    example = "/seating Isaude, Tun, Pim"
    who = Who.GM
    seating: Annotated[tuple[str, ...], Arg(Many(_SITTER, LARGEST_CAST), "characters, and GM for yourself")]

    def decide(self, turn: Turn[State]) -> None:
        names = Many(_SITTER).write(self.seating, Context(turn.view(), {}))
        turn.emit(Seated(self.seating, note=f"Seating, to the right: {names}."), EVERYONE)
        if fight := turn.state.fight:
            turn.emit(OrderSet(arranged(turn.view(), fight.order)), EVERYONE)


class ShiftAdvantage(_InFight, frozen=True):
    """Create, support or erode Combat Advantage. Players get it by selling a success."""

    word = "advantage"
    example = "/advantage Isaude over Sorrel by 1"
    who = Who.GM
    holder: Annotated[str, Arg(ANYONE)]
    opponent: Annotated[str, Arg(ANYONE, "who takes the penalty", key="over")]
    change: Annotated[
        int, Arg(Number(-LARGEST_MODIFIER, LARGEST_MODIFIER, "The change"), "negative to erode", key="by")
    ] = 1

    def decide(self, turn: Turn[State]) -> None:
        if self.change:
            shift_advantage(turn, self.holder, self.opponent, self.change)


MOVES = (StartFight, Pass, Act, Join, Out, Peace, ShiftAdvantage, SetSeating, SetScope, SetDensity)
