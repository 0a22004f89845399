"""One hand of Bust: its terms, the deal, the acing, and the degree that comes of it."""

from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from msgspec import Struct

from matinee.games.core.cards import FULL_DECK, Card, rank_of
from matinee.games.core.chance import Chance

Approach = Literal["cautious", "balanced", "zealous"]
APPROACHES: tuple[Approach, ...] = ("cautious", "balanced", "zealous")

JACK, KING = 11, 13
NOTHING_EXPLODES = 14
HIGHEST_PRIMED_ACE, LOWEST_EXPLODING = 4, 10
ACES_A_PLAY = 3
LOWEST_RATING, HIGHEST_RATING = -9, 40
LOWEST_BUST, HIGHEST_BUST = -7, 999
# What a card is worth where none is dealt.
AVERAGE_CARD = 7
# A King that a rival plays comes from outside the deck, and has no suit.
PLAYED_KING = "K"

DEGREES = ("impasse", "minor", "significant", "decisive", "spectacular")
SMALLEST_MARGINS = (0, 2, 7, 14, 21)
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

    @property
    def points(self) -> int:
        """What is added to the cards to make the result."""
        return self.flaws + self.adjust - self.traits

    def is_ace(self, rank: int) -> bool:
        return rank <= self.aces_to

    def explodes(self, rank: int) -> bool:
        return rank >= self.explode_from and not (self.read_and_weep and rank >= JACK)


class Dealt(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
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


class Deal(NamedTuple):
    hand: Hand
    # Every card that is out of the deck afterwards.
    seen: tuple[Card, ...]
    reshuffled: bool


def level_of(outcome: str) -> int:
    """From -4 for a spectacular success to 4 for a spectacular bust."""
    return OUTCOMES.index(outcome) - 4


def outcome_at(level: int) -> str:
    return OUTCOMES[level + 4]


def cards_left(seen: Sequence[Card]) -> tuple[Card, ...]:
    gone = set(seen)
    return tuple(card for card in FULL_DECK if card not in gone)


def deal(terms: Terms, chance: Chance, why: str, seen: Sequence[Card] = ()) -> Deal:
    """Deal from the cards not yet `seen`. An empty deck is made anew from all but this hand."""
    held: list[Card] = []
    gone, reshuffled = list(seen), False
    owed = terms.cards + terms.kings * terms.explodes(KING) if terms.cards > 0 else 0
    while owed and len(held) < len(FULL_DECK):
        if len(gone) == len(FULL_DECK):
            gone, reshuffled = list(held), True
        card = chance.card(cards_left(gone), why, held, owed=owed)
        held.append(card)
        if card not in gone:
            gone.append(card)
        owed -= not terms.explodes(rank_of(card))
    return Deal(score(terms, held), tuple(gone), reshuffled)


def score(terms: Terms, cards: Sequence[Card]) -> Hand:
    """Work out a hand from its cards, in the order dealt."""
    if terms.cards > 0:
        dealt = _aced(terms, cards)
        total = sum(each.value for each in dealt if each.counts)
    else:
        dealt, total = (), undealt_total(terms)
    result = total + terms.points
    margin = result - terms.bust
    level, shifts = _judged(terms, margin)
    return Hand(terms, dealt, total, result, outcome_at(_banded(margin)), shifts, outcome_at(level))


def undealt_total(terms: Terms) -> int:
    """What stands in for the cards at a rating of zero or less."""
    return AVERAGE_CARD * (terms.kings - terms.tricks - (terms.cards < 0))


def outcome_of(terms: Terms, total: int) -> str:
    """The outcome when the cards that count come to `total`."""
    return outcome_at(_judged(terms, total + terms.points - terms.bust)[0])


def highest_win(terms: Terms) -> int:
    """The most that the cards may come to for a success."""
    level = terms.bust - terms.points
    return next(total for total in count(level, -1) if level_of(outcome_of(terms, total)) < 0)


def working(hand: Hand) -> str:
    """The sum behind a hand: "27 - 14 traits = 13, 8 under 21"."""
    terms, margin = hand.terms, hand.margin
    points = " point" if abs(terms.adjust) == 1 else " points"
    parts = ((-terms.traits, " traits"), (terms.flaws, " flaws"), (terms.adjust, points))
    sums = "".join(f" {'-' if value < 0 else '+'} {abs(value)}{noun}" for value, noun in parts if value)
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


def _aced(terms: Terms, cards: Sequence[Card]) -> tuple[Dealt, ...]:
    codes = [PLAYED_KING] * terms.kings + list(cards)
    values = [KING] * terms.kings + [rank_of(card) for card in cards]
    standing = sorted(
        (at for at, value in enumerate(values) if not terms.is_ace(value)), key=lambda at: -values[at]
    )
    aced_by = {standing.pop(1): "split" for _ in range(terms.splits) if len(standing) > 1}
    dealt_aces = [code for code, value in zip(codes, values, strict=True) if terms.is_ace(value)]
    aced_by |= dict(zip(standing, ["trick"] * terms.tricks + dealt_aces, strict=False))
    dealt, owed = [], 0
    for at, (code, value) in enumerate(zip(codes, values, strict=True)):
        drawn = owed > 0 and code != PLAYED_KING
        dealt.append(
            Dealt(code, value, terms.is_ace(value), terms.explodes(value), drawn, aced_by.get(at, ""))
        )
        owed += terms.explodes(value) - drawn
    return tuple(dealt)


def _banded(margin: int) -> int:
    degree = sum(abs(margin) >= smallest for smallest in SMALLEST_MARGINS[1:])
    return degree if margin > 0 else -degree


def _judged(terms: Terms, margin: int) -> tuple[int, tuple[str, ...]]:
    """The outcome's level, and what moved it from its band. The order of the steps is a ruling."""
    degree, busting = abs(_banded(margin)), margin > 0
    shifts = []
    if terms.stretched and degree:
        degree -= 1
        shifts.append("lowered by the stretched impasse")
    if terms.approach == "cautious" and degree:
        degree -= 1
        shifts.append("lowered by caution")
    if terms.approach == "zealous" and 0 < degree < 4:
        degree += 1
        shifts.append("raised by zeal")
    if terms.read_and_weep and busting and degree and terms.approach != "cautious":
        degree -= 1
        shifts.append("lowered by Read And Weep")
    if terms.cards <= 0 and (busting or not degree):
        return -1, (*shifts, "but success is automatic")
    if terms.yes_no and not degree:
        degree = 1
        shifts.append("settled as yes or no")
    return degree if busting else -degree, tuple(shifts)
