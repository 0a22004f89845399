"""One hand of Bust: the deal, the acing, and the degree that comes of it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from matinee.games.bust.state.hand import KING, PLAYED_KING, Dealt, Hand, Terms, level_of, outcome_at
from matinee.games.core.cards import FULL_DECK, Card, rank_of
from matinee.games.core.chance import Chance

NOTHING_EXPLODES = 14
HIGHEST_PRIMED_ACE, LOWEST_EXPLODING = 4, 10
ACES_A_PLAY = 3
LOWEST_RATING, HIGHEST_RATING = -9, 40
LOWEST_BUST, HIGHEST_BUST = -7, 999
# What a card is worth where none is dealt.
AVERAGE_CARD = 7

SMALLEST_MARGINS = (0, 2, 7, 14, 21)


class Dealing(NamedTuple):
    hand: Hand
    # Every card that is out of the deck afterwards.
    seen: tuple[Card, ...]
    reshuffled: bool


def cards_left(seen: Sequence[Card]) -> tuple[Card, ...]:
    gone = set(seen)
    return tuple(card for card in FULL_DECK if card not in gone)


def deal(terms: Terms, chance: Chance, why: str, seen: Sequence[Card] = ()) -> Dealing:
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
    return Dealing(score(terms, held), tuple(gone), reshuffled)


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
    degree = bisect_right(SMALLEST_MARGINS, abs(margin)) - 1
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
    if terms.rival_reads and not busting and degree:
        degree -= 1
        shifts.append("lowered by their Read And Weep")
    if terms.cards <= 0 and (busting or not degree):
        return -1, (*shifts, "but success is automatic")
    if terms.yes_no and not degree:
        degree = 1
        shifts.append("settled as yes or no")
    return degree if busting else -degree, tuple(shifts)


def rule_behind(hand: Hand | None) -> str:
    """The id of the rule that best explains an outcome."""
    if hand is None:
        return "degrees"
    terms = hand.terms
    reasons = {
        "outmatched": terms.cards <= 0,
        "impasse": hand.banded == "impasse" or (terms.stretched and bool(hand.shifts)),
        "approaches": terms.approach != "balanced" and bool(hand.shifts),
    }
    return next((rule for rule, applies in reasons.items() if applies), "degrees")
