"""Dice as they fell, reading dice and their faces, and the exact odds of their sum."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import Literal

from msgspec import Struct

from matinee.games.core.refusals import Malformed
from matinee.text import shortened

# Stands for the sides of a Fudge die, whose faces are -1, 0 and +1.
FUDGE = -1


class Die(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    sides: int
    face: int
    left_out: Literal["", "dropped", "rerolled"] = ""
    exploded: bool = False
    success: bool = False


class Throw(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One roll of free dice. A formula that repeats makes several."""

    total: int
    working: str
    dice: tuple[Die, ...]
    counts_successes: bool = False


def read_die(text: str) -> int:
    """The sides of a die written as `d8`."""
    found = re.fullmatch(r"1?[dD]([1-9][0-9]{0,3})", text.strip())
    if found is None:
        raise Malformed(f"“{shortened(text)}” is not a die. Write it like d8.")
    return int(found[1])


def read_faces(text: str) -> tuple[int, ...]:
    """Faces apart by spaces, commas or slashes: `7 3`, `3,3,5 / 3,6`."""
    return tuple(face_value(word) for word in re.split(r"[\s,/;+]+", text) if word)


def face_value(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", word):
        raise Malformed(f"“{shortened(word)}” is not a die's face. Type numbers, such as 4 3.")
    return int(word)


def read_signed_faces(text: str) -> tuple[str, ...]:
    """Faces among which are those of Fudge dice: `+ - 0 5`, `++0-` or `+1 -1 0`."""
    faces = re.findall(r"[+-](?:1(?![0-9]))?|0|[0-9]{1,4}|[^\s,/;]+", text.replace("−", "-"))
    return tuple({"+": "+1", "-": "-1"}.get(face, face) for face in faces)


def fudge_value(face: str) -> int:
    if face not in ("-1", "0", "1", "+1"):
        raise Malformed(f"“{shortened(face)}” is not a Fudge die's face. Type +, 0 or -.")
    return int(face)


def fudge_face(value: int) -> str:
    return f"{value:+}" if value else "0"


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
