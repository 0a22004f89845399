"""One hand's sum and outcome in words, with or without a table."""

from functools import lru_cache
from typing import Literal

from matinee.games.bust.state.hand import Hand, level_of


@lru_cache
def _added(traits: int, flaws: int, points: int) -> str:
    parts = ((-traits, "traits"), (flaws, "flaws"), (points, "point" if abs(points) == 1 else "points"))
    return "".join(f" {'-' if value < 0 else '+'} {abs(value)} {noun}" for value, noun in parts if value)


def working(hand: Hand) -> str:
    """The sum behind a hand: "27 - 14 traits = 13, 8 under 21"."""
    terms, margin = hand.terms, hand.margin
    sums = _added(terms.traits, terms.flaws, terms.adjust)
    against = f"{abs(margin)} {'under' if margin < 0 else 'over'}" if margin else "level with"
    return f"{hand.total}{sums}{f' = {hand.result}' if sums else ''}, {against} {terms.bust}"


def tone_of(outcome: str) -> Literal["good", "bad", ""]:
    level = level_of(outcome)
    return "good" if level < 0 else "bad" if level else ""


def how_judged(hand: Hand, outcome: str) -> str:
    """Why the outcome is not the one that the margin gives, or ""."""
    if outcome != hand.outcome:
        return f"overruled from {hand.outcome}"
    degree, _, side = hand.banded.partition(" ")
    banded = degree if outcome.endswith(side) else hand.banded
    return ", ".join([banded, *hand.shifts]) if hand.shifts else ""
