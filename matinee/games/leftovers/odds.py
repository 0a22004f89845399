"""The exact odds of a roll."""

from fractions import Fraction

from matinee.games.core.dice import total_odds
from matinee.games.leftovers.ladder import all_sides
from matinee.games.leftovers.state import FAILURE, SUCCESS, TIE, Pool, Roll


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
