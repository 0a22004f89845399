"""Reading dice and their faces, and the exact odds of their sum."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import prod

from matinee.games.core.refusals import Malformed
from matinee.text import shortened


def read_die(text: str) -> int:
    """The sides of a die written as `d8`."""
    found = re.fullmatch(r"1?[dD]([1-9][0-9]{0,3})", text.strip())
    if found is None:
        raise Malformed(f"“{shortened(text)}” is not a die. Write it like d8.")
    return int(found[1])


def read_faces(text: str) -> tuple[int, ...]:
    """Faces apart by spaces, commas or slashes: `7 3`, `3,3,5 / 3,6`."""
    words = [word for word in re.split(r"[\s,/;+]+", text) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Malformed(f"“{shortened(word)}” is not a die's face. Type numbers, such as 4 3.")
    return tuple(int(word) for word in words)


def total_odds(dice: Iterable[int]) -> dict[int, Fraction]:
    """The chance of each total of dice with these numbers of sides."""
    sides = tuple(dice)
    ways = Counter({0: 1})
    for die in sides:
        before, ways = ways, Counter()
        for total, count in before.items():
            for shown in range(1, die + 1):
                ways[total + shown] += count
    return {total: Fraction(count, prod(sides)) for total, count in sorted(ways.items())}
