"""The moves that start, order and end Mechanical play."""

from typing import Annotated, Any

from matinee.games.core.kinds import Context, Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import LARGEST_CAST, Turn
from matinee.games.core.view import View
from matinee.games.scattershot import rounds
from matinee.games.scattershot.events import DensitySet
from matinee.games.scattershot.fight_events import OrderSet, ScopeSet, Seated
from matinee.games.scattershot.mib import LARGEST_MODIFIER
from matinee.games.scattershot.state import GM_PLACE, INDIVIDUAL, Density, State
from matinee.games.scattershot.uses import MEMBER, MY_MEMBER, member_in_hand, nobody_to_run


class _InFight(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return nobody_to_run(view) if view.game.fight else rounds.NO_FIGHT


class StartFight(Move, frozen=True):
    """Take battle as certain, even before a blow. Mechanical play begins, and you go first."""

    word = "fight"
    character: Annotated[str, Arg(MY_MEMBER, "who starts it")] = ""
    others: Annotated[
        tuple[str, ...], Arg(Many(MEMBER, LARGEST_CAST), "who else is in it, if not everyone", key="with")
    ] = ()

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return "Mechanical play has begun already." if view.game.fight else nobody_to_run(view)

    def decide(self, turn: Turn[State]) -> None:
        rounds.begin_fight(turn, member_in_hand(turn.view(), self.character).id, self.others)


class Act(_InFight, frozen=True):
    """Spend an action on something that needs no roll."""

    word = "act"
    deed: Annotated[str, Arg(Name("DEED", 200), "what they do")]
    character: Annotated[str, Arg(MY_MEMBER, "who does it", key="by")] = ""

    def decide(self, turn: Turn[State]) -> None:
        up = rounds.fight_of(turn.state).place.characters
        only_one = up[0] if len(up) == 1 and turn.me.runs(up[0]) else ""
        member = member_in_hand(turn.view(), self.character or only_one)
        rounds.end_exchange(turn)
        rounds.join_fight(turn, member.id)
        rounds.spend_action(turn, member.id, note=f"{member.name} takes an action: {self.deed}")


class Pass(Move, frozen=True):
    """End your turn. Your actions come back, and play passes to your right."""

    word = "pass"

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        fight = view.game.fight
        if fight is None:
            return rounds.NO_FIGHT
        if not any(map(view.me.runs, fight.place.characters)):
            return f"It is {rounds.place_name(view, fight.place)}'s turn."
        return rounds.engagement_bar(view)

    def decide(self, turn: Turn[State]) -> None:
        rounds.end_exchange(turn)
        rounds.pass_turn(turn)


class Join(_InFight, frozen=True):
    """Come into a fight that has begun."""

    word = "join"
    character: Annotated[str, Arg(MY_MEMBER)] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        if turn.state.is_fighting(member.id):
            raise Illegal(f"{member.name} is in the fight already.")
        rounds.join_fight(turn, member.id)


class Out(_InFight, frozen=True):
    """Take someone out of the fight: fled, yielded or fallen."""

    word = "out"
    character: Annotated[str, Arg(MY_MEMBER)] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        if not turn.state.is_fighting(member.id):
            raise Illegal(f"{member.name} is not in the fight.")
        rounds.step_aside(turn, member.id, f"{member.name} is out of the fight.")


class Peace(_InFight, frozen=True):
    """End Mechanical play. All Combat Advantage goes with it."""

    word = "peace"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(DensitySet("specific", note="Mechanical play ends."), EVERYONE)


class SetDensity(Move, frozen=True):
    """Move to General or Specific play, which have no turns. /fight starts Mechanical play."""

    word = "density"
    who = Who.GM
    density: Annotated[Density, Arg(Words("density", ("general", "specific")))]

    def decide(self, turn: Turn[State]) -> None:
        if (turn.state.density, turn.state.fight) == (self.density, None):
            raise Illegal(f"This is {self.density.title()} play already.")
        turn.emit(DensitySet(self.density, note=f"{self.density.title()} play."), EVERYONE)


class SetScope(_InFight, frozen=True):
    """Name the Scope that the fight is played at. Only Individual is in our text."""

    word = "scope"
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
    who = Who.GM
    seating: Annotated[tuple[str, ...], Arg(Many(_SITTER, LARGEST_CAST), "characters, and GM for yourself")]

    def decide(self, turn: Turn[State]) -> None:
        names = Many(_SITTER).write(self.seating, Context(turn.view(), {}))
        turn.emit(Seated(self.seating, note=f"Seating, to the right: {names}."), EVERYONE)
        if fight := turn.state.fight:
            turn.emit(OrderSet(rounds.arranged(turn.view(), fight.order)), EVERYONE)


class ShiftAdvantage(_InFight, frozen=True):
    """Create, support or erode Combat Advantage. Players get it by selling a success."""

    word = "advantage"
    who = Who.GM
    holder: Annotated[str, Arg(MEMBER)]
    opponent: Annotated[str, Arg(MEMBER, "who takes the penalty", key="over")]
    change: Annotated[
        int, Arg(Number(-LARGEST_MODIFIER, LARGEST_MODIFIER, "The change"), "negative to erode", key="by")
    ] = 1

    def decide(self, turn: Turn[State]) -> None:
        if self.change:
            rounds.shift_advantage(turn, self.holder, self.opponent, self.change)


MOVES = (StartFight, Pass, Act, Join, Out, Peace, ShiftAdvantage, SetSeating, SetScope, SetDensity)
