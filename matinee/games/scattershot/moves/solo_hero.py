"""The moves that only a solo hero has. These rules are ours."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.kinds import Context, Option, Pick
from matinee.games.core.moves import Arg, Move
from matinee.games.core.solo import adventure_in, has_earnings, spend_earned
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.moves.bargains import Sell
from matinee.games.scattershot.moves.characters import rewrite
from matinee.games.scattershot.moves.checks import Check
from matinee.games.scattershot.moves.junctures import pay_for_blow
from matinee.games.scattershot.moves.residuals import put_residual, worsen
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.solo_scenes import HURT, OPENING, blow_to_pay
from matinee.games.scattershot.state import State


class PressHome(Move, frozen=True):
    """Sell spare points for an opening, and roll with it at once."""

    draws = True
    points: int
    roller: Use
    target: Use

    def decide(self, turn: Turn[State]) -> None:
        turn.play(Sell(residual=(OPENING, self.points)))
        turn.play(Check(self.roller, self.target))


class TakeHurt(Move, frozen=True):
    """Playing alone, take a Telling Blow as a point of Hurt, and not as a /disadvantage."""

    word = "hurt"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if blow_to_pay(view) else "No Telling Blow has just landed on a solo hero."

    def decide(self, turn: Turn[State]) -> None:
        pay_for_blow(turn)
        worsen(turn, adventure_in(turn).hero, HURT)


def _ailments(context: Context) -> list[Option]:
    adventure = context.view.desk.adventure
    hero = context.game(State).characters.get(adventure.hero) if adventure else None
    names = [*[HURT] * (hero.residual(HURT) < 0), *hero.sheet.disadvantages] if hero else []
    return [Option(name, name) for name in names]


class Overcome(Move, frozen=True):
    """After a solo adventure, spend a point that it earned to be rid of Hurt or of a Disadvantage."""

    word = "overcome"
    example = "/overcome Gout"
    what: Annotated[str, Arg(Pick("Hurt or Disadvantage", _ailments, "Hurt|DISADVANTAGE"))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if has_earnings(view):
            return None
        return "You have no points to spend now. They are earned and spent at the end of a solo adventure."

    def decide(self, turn: Turn[State]) -> None:
        hero = turn.state.characters[adventure_in(turn).hero]
        spend_earned(turn, hero.id, 1)
        if self.what not in hero.sheet.disadvantages:
            put_residual(turn, hero, HURT, 0)
            return
        kept = tuple(each for each in hero.sheet.disadvantages if each != self.what)
        rewrite(turn, hero, replace(hero.sheet, disadvantages=kept), f"{hero.name} overcomes {self.what}.")


MOVES = (PressHome, TakeHurt, Overcome)
