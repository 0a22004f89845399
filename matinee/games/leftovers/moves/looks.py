"""Commands that only read: sheets, odds and the list of Traits."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.core.characters import ANYONE
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.games.leftovers.moves.fields import in_hand
from matinee.games.leftovers.moves.rolls import RollLine
from matinee.games.leftovers.odds import chances_to_meet, odds_of
from matinee.games.leftovers.rules.pools import planned
from matinee.games.leftovers.rules.waiting import first_attempt
from matinee.games.leftovers.state import State
from matinee.games.leftovers.text.rolls import plan_words
from matinee.games.leftovers.text.sheets import sheet_lines, trait_list_words


class ShowSheet(Look, frozen=True):
    """Read a survivor's or a threat's sheet."""

    word = "sheet"
    example = "/sheet Wren"
    character: Annotated[str, Arg(ANYONE)] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        if character := view.game.characters.get(self.character) or in_hand(view):
            return sheet_lines(character)
        if not view.game.characters:
            raise Illegal("There is nobody on the table yet. /character or /random makes someone.")
        return [
            line for character in view.game.characters.values() for line in (*sheet_lines(character), "")
        ][:-1]


class ShowTraits(Look, frozen=True):
    """Read the table's list of Traits."""

    word = "traits"

    def answer(self, view: View[State]) -> Sequence[str]:
        return [trait_list_words(view.game.traits)]


class ShowOdds(RollLine, Look, frozen=True):
    """The exact odds of the roll that is waiting, or of any that you describe as for /roll."""

    word = "odds"
    example = "/odds Wren Mechanical, Human target 13"
    who = Who.ANYONE

    def answer(self, view: View[State]) -> Sequence[str]:
        waiting = first_attempt(view) if self == ShowOdds() else None
        roll = planned(view.game, waiting.terms if waiting else self.read(view).terms)
        heading = f"{roll.pool.name}: {plan_words(roll)}"
        if odds := odds_of(roll):
            return [
                heading,
                *(f"{outcome}: {percent(chance)} ({chance})" for outcome, chance in odds.items()),
            ]
        chances = chances_to_meet(roll.pool).items()
        return [
            heading,
            "Each Target: " + ", ".join(f"{total}: {percent(chance)}" for total, chance in chances),
        ]


MOVES = (ShowSheet, ShowOdds, ShowTraits)
