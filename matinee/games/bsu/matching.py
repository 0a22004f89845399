"""Matching sets, and the chart that they are read on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import perm
from typing import Literal

from msgspec import Struct

from matinee.games.core.dice import read_faces
from matinee.games.core.refusals import Illegal

SIDES = 6
PERSONAL_DICE = 2
FEWEST_DRAMA_DICE, MOST_DRAMA_DICE = 3, 5
DOUBLE, TRIPS, FULL_SET = 2, 3, 5

Faces = tuple[int, ...]
Outcome = Literal["failure", "double", "trips", "quads", "full set"]
OUTCOMES: tuple[Outcome, ...] = ("failure", "double", "trips", "quads", "full set")


class Match(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A set of dice alike. The larger set is the better, and then the higher face."""

    size: int
    face: int

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.size - 1]

    @property
    def succeeds(self) -> bool:
        return self.size >= TRIPS

    def __str__(self) -> str:
        name = self.outcome.title()
        if not 1 <= self.face <= SIDES:
            return name
        return f"{name} {self.face}s" if self.size == DOUBLE else f"{name} of {self.face}s"


# It has no face, because a high die breaks no tie between Failures.
NO_MATCH = Match(1, 0)


def best_match(faces: Iterable[int]) -> Match:
    return _best_of_sorted(tuple(sorted(faces)))


@cache
def _best_of_sorted(faces: Faces) -> Match:
    sets = (Match(min(count, FULL_SET), face) for face, count in Counter(faces).items() if count >= DOUBLE)
    return max(sets, default=NO_MATCH)


def match_named(outcome: str) -> Match:
    """A set that was stated and not rolled, and so has no face."""
    return next(Match(size, 0) for size, name in enumerate(OUTCOMES, start=1) if name == outcome)


def allows_set_piece(drama: Faces) -> bool:
    return best_match(drama).size >= TRIPS


def resist_odds(stars: int) -> Fraction:
    """The chance of any match on a damage roll."""
    return 1 - Fraction(perm(SIDES, stars), SIDES**stars)


def checked_faces(faces: Faces) -> Faces:
    for face in faces:
        if not 1 <= face <= SIDES:
            raise Illegal(f"A d6 cannot show {face}.")
    return faces


def read_d6s(text: str) -> Faces:
    """Faces, which may be run together: `335 36`."""
    return checked_faces(read_faces(re.sub(r"(?<=[0-9])(?=[0-9])", " ", text)))


def spelt(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))
