"""Spending what a solo adventure has earned. Our text has no advancement, so this rule is ours."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import save_character
from matinee.games.core.kinds import Context, Option, Pick
from matinee.games.core.moves import Arg, Move
from matinee.games.core.solo import adventure_in, has_earnings, spend_earned
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.moves.belongings import shift
from matinee.games.leftovers.rules.solo_scenes import improvements
from matinee.games.leftovers.sheet import HUMAN
from matinee.games.leftovers.state import State
from matinee.text import fold


def _options(context: Context) -> list[Option]:
    adventure, state = context.view.desk.adventure, context.game(State)
    hero = state.characters.get(adventure.hero) if adventure else None
    return [Option(name, name, f"to {die}") for name, die in improvements(hero).items()] if hero else []


class Improve(Move, frozen=True):
    """After a solo adventure, spend a step that it earned on a Trait, or on being more Human."""

    word = "improve"
    example = "/improve Human"
    what: Annotated[str, Arg(Pick("Trait or Nature", _options, "TRAIT|Human"))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if has_earnings(view):
            return None
        return "You have no steps to spend now. They are earned and spent at the end of a solo adventure."

    def decide(self, turn: Turn[State]) -> None:
        hero = turn.state.characters[adventure_in(turn).hero]
        spend_earned(turn, hero.id, 1)
        if self.what == HUMAN:
            shift(turn, hero, -1)
            return
        die = improvements(hero)[self.what]
        traits = {name: each for name, each in hero.sheet.traits.items() if fold(name) != fold(self.what)}
        improved = replace(hero, sheet=replace(hero.sheet, traits=traits | {self.what: die}))
        save_character(turn, improved, f"{hero.name}'s {self.what} steps up to {die}.", tone="good")


MOVES = (Improve,)
