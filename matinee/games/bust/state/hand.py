"""A hand as it is saved: its terms, its cards and its outcome."""

from typing import Literal

from msgspec import Struct

Approach = Literal["cautious", "balanced", "zealous"]
APPROACHES: tuple[Approach, ...] = ("cautious", "balanced", "zealous")

JACK, KING = 11, 13
# A King that a rival plays comes from outside the deck, and has no suit.
PLAYED_KING = "K"

DEGREES = ("impasse", "minor", "significant", "decisive", "spectacular")
# From best to worst.
OUTCOMES = (
    *(f"{degree} success" for degree in DEGREES[:0:-1]),
    "impasse",
    *(f"{degree} bust" for degree in DEGREES[1:]),
)


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that is settled before a hand is dealt."""

    # The rating after every edge, drag and injury.
    cards: int
    bust: int = 21
    traits: int = 0
    flaws: int = 0
    # Signed points: distinctions, a burst, a rival's traits.
    adjust: int = 0
    # Whole Aces played, Aces split with another hand, and a rival's played Kings.
    tricks: int = 0
    splits: int = 0
    kings: int = 0
    aces_to: int = 1
    explode_from: int = KING
    approach: Approach = "balanced"
    yes_no: bool = False
    stretched: bool = False
    read_and_weep: bool = False
    # The rival has Read And Weep.
    rival_reads: bool = False

    @property
    def points(self) -> int:
        """What is added to the cards to make the result."""
        return self.flaws + self.adjust - self.traits

    def is_ace(self, rank: int) -> bool:
        return rank <= self.aces_to

    def explodes(self, rank: int) -> bool:
        return rank >= self.explode_from and not (self.read_and_weep and rank >= JACK)


class Dealt(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    card: str
    value: int
    ace: bool = False
    explodes: bool = False
    # Drawn by the explosion before it.
    drawn: bool = False
    # "trick", "split", or the dealt card that took this one out.
    aced_by: str = ""

    @property
    def counts(self) -> bool:
        return not self.ace and not self.aced_by


class Hand(Struct, frozen=True, forbid_unknown_fields=True):
    terms: Terms
    cards: tuple[Dealt, ...]
    # Of the cards that count. With none dealt, it is what the Aces and a negative rating are worth.
    total: int
    result: int
    # By the margin alone, and then after each of the `shifts`, such as "raised by zeal".
    banded: str
    shifts: tuple[str, ...]
    outcome: str

    @property
    def margin(self) -> int:
        return self.result - self.terms.bust


def level_of(outcome: str) -> int:
    """From -4 for a spectacular success to 4 for a spectacular bust."""
    return OUTCOMES.index(outcome) - 4


def outcome_at(level: int) -> str:
    return OUTCOMES[level + 4]
