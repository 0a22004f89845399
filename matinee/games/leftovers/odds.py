"""The exact odds of a roll."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.core.dice import total_odds
from matinee.games.core.view import View
from matinee.games.leftovers.rules.ladder import all_sides
from matinee.games.leftovers.rules.pools import merged
from matinee.games.leftovers.rules.waiting import plan_of
from matinee.games.leftovers.state import FAILURE, SUCCESS, TIE, Attempt, Part, Pool, Roll, State


def totals_of(pool: Pool) -> dict[int, Fraction]:
    return total_odds(all_sides(pool.dice))


def chances_to_meet(pool: Pool) -> dict[int, Fraction]:
    """For each total that the pool can make, the chance of making at least that."""
    chances, left = {}, Fraction(1)
    for total, chance in totals_of(pool).items():
        chances[total] = left
        left -= chance
    return chances


def odds_of(roll: Roll) -> dict[str, Fraction]:
    """Empty while the roll has neither a Target nor a rival."""
    if roll.rival is None and roll.target is None:
        return {}
    to_meet = chances_to_meet(roll.pool)
    lowest = min(to_meet)

    def meeting(total: int) -> Fraction:
        return to_meet.get(max(total, lowest), Fraction(0))

    if roll.rival is None:
        success = meeting(roll.target or 0)
        return {SUCCESS: success, FAILURE: 1 - success}
    theirs = totals_of(roll.rival).items()
    ahead = sum((chance * meeting(total + 1) for total, chance in theirs), Fraction(0))
    level_or_ahead = sum((chance * meeting(total) for total, chance in theirs), Fraction(0))
    return {SUCCESS: ahead, TIE: level_or_ahead - ahead, FAILURE: 1 - level_or_ahead}


def chances_by_trait(view: View[State], attempt: Attempt) -> dict[str, Fraction]:
    """For a call that leaves the Trait open, the chance with each rated one, best first."""
    roller, chances = attempt.terms.roller, {}
    for trait in view.game.characters[roller.who].sheet.best_traits if attempt.awaits == "roller" else ():
        side = replace(roller, parts=merged([Part("trait", trait)], roller.parts))
        if plan := plan_of(view, replace(attempt, terms=replace(attempt.terms, roller=side))):
            chances[trait] = odds_of(plan)[SUCCESS]
    return chances
