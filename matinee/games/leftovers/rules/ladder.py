"""The five dice in which everything is rated, and steps along them."""

from collections.abc import Iterable

from matinee.games.core.dice import read_die
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.sheet import LADDER, Die

MOST_STEPS = 9


def sides(die: Die) -> int:
    return int(die[1:])


def all_sides(dice: Iterable[Die]) -> list[int]:
    return [sides(die) for die in dice]


def stepped(die: Die, steps: int) -> Die:
    """The die so many steps forward or back. The ladder stops at its ends."""
    return LADDER[max(0, min(LADDER.index(die) + steps, len(LADDER) - 1))]


def counterpart(nature: Die) -> Die:
    """The other Nature's die: each step forward for one is a step back for the other."""
    return LADDER[-1 - LADDER.index(nature)]


def read_rating(text: str) -> Die:
    wanted = read_die(text)
    for die in LADDER:
        if sides(die) == wanted:
            return die
    raise Illegal(f"Leftovers has no d{wanted}. Its dice are d4, d6, d8, d10 and d12.")
