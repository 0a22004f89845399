"""The exact chance of each outcome of a hand, from the cards left in the deck, and a challenge's forecast.

A hand holds exactly as many plain (non-exploding) cards as its rating, so every set of cards with the same
number of exploding ones is equally likely. The sets are counted rank by rank from the King down, which is the
order in which Aces take cards out.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd, lcm
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.bust.rules.hand import ACES_A_PLAY, SMALLEST_MARGINS, outcome_of, undealt_total
from matinee.games.bust.rules.terms import Bout, rival_of
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.hand import APPROACHES, KING, OUTCOMES, Terms, level_of
from matinee.games.bust.state.table import State
from matinee.games.core.cards import FULL_DECK, SUIT_NAMES, Card, rank_of

RANKS_DOWN = range(KING, 0, -1)
_RANK_OF = {card: rank_of(card) for card in FULL_DECK}

# How far a part-counted hand has got: the cards still to be aced, and whether its highest card is yet to be
# spared, as split Aces alone do.
_Acing = tuple[int, bool]
# Within that, by `_OWED` for each plain card still owed, plus the exploding cards not yet weighed.
_Tallies = dict[_Acing, dict[int, int]]
_OWED = 64


class Totals(NamedTuple):
    """For each total of the cards that count, its share of `out_of` equal chances."""

    ways: Mapping[int, int]
    out_of: int


def odds(terms: Terms, seen: Collection[Card] = ()) -> dict[str, Fraction]:
    """Every outcome, from best to worst, with its chance once the cards `seen` are out of the deck."""
    ways, out_of = totals_of(terms, seen)
    by_outcome = dict.fromkeys(OUTCOMES, 0)
    # Past the widest margin, the outcome stays the same.
    level = terms.bust - terms.points
    least, most = level - SMALLEST_MARGINS[-1], level + SMALLEST_MARGINS[-1]
    by_total: dict[int, int] = defaultdict(int)
    for total, share in ways.items():
        by_total[least if total < least else most if total > most else total] += share
    for total, share in by_total.items():
        by_outcome[outcome_of(terms, total)] += share
    return {outcome: Fraction(share, out_of) for outcome, share in by_outcome.items()}


def chance_to_succeed(chances: Mapping[str, Fraction]) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if level_of(outcome) < 0), Fraction())


def totals_of(terms: Terms, seen: Collection[Card] = ()) -> Totals:
    if terms.cards <= 0:
        return Totals({undealt_total(terms): 1}, 1)
    # Points, the bust value and the approach move no card, so changing them finds the count in the cache.
    cards_only = Terms(
        terms.cards,
        tricks=terms.tricks,
        splits=terms.splits,
        kings=terms.kings,
        aces_to=terms.aces_to,
        explode_from=terms.explode_from,
        read_and_weep=terms.read_and_weep,
    )
    return count_totals(
        cards_only, tuple(sorted(rank for card, rank in _RANK_OF.items() if card not in seen))
    )


@lru_cache(maxsize=256)
def count_totals(terms: Terms, ranks_left: tuple[int, ...]) -> Totals:
    deck, certain, owed = _certain_cards(terms, Counter(ranks_left))
    exploding = sum(count for rank, count in deck.items() if terms.explodes(rank))
    plain = deck.total() - exploding
    weights, out_of = _weights(owed, plain, exploding)
    # A tally is one integer with a slot of this many bytes for each total, so that a shift adds a card to
    # every hand at once. No slot can exceed `out_of`.
    slot = out_of.bit_length() // 8 + 1

    aces_left = sum(count for rank, count in deck.items() if terms.is_ace(rank))
    aces_certain = terms.tricks + sum(count for rank, count in certain.items() if terms.is_ace(rank))
    plain -= aces_left
    tallies: _Tallies = {}
    for dealt in range(max(owed - plain, 0), min(owed, aces_left) + 1):
        whole = dealt + aces_certain
        tallies[whole + terms.splits, terms.splits > 0 and not whole] = {
            (owed - dealt) * _OWED: comb(aces_left, dealt)
        }

    last_to_explode = min(filter(terms.explodes, RANKS_DOWN), default=KING)
    for rank in RANKS_DOWN[: KING - terms.aces_to]:
        explodes = terms.explodes(rank)
        plain -= 0 if explodes else deck[rank]
        tallies = _with_rank(tallies, deck[rank], certain[rank], explodes, plain, rank * slot * 8)
        if rank == last_to_explode:
            tallies = _weighed(tallies, weights, plain, sum(certain[lower] for lower in range(rank)))
    return Totals(_unpacked(sum(each.get(0, 0) for each in tallies.values()), slot), out_of)


def _with_rank(
    tallies: _Tallies, count: int, certain: int, explodes: bool, plain_below: int, stride: int
) -> _Tallies:
    """The tallies after each way of taking from the `count` cards of the next rank down."""
    choices = [(taken, taken + certain, comb(count, taken)) for taken in range(count + 1)]
    following: _Tallies = defaultdict(lambda: defaultdict(int))
    # A hand that is still being aced has a small tally. Adding those first saves copying large ones.
    for (to_ace, spare), group in sorted(tallies.items(), reverse=True):
        for taken, held, ways in choices:
            exposed = held - 1 if spare and held else held
            aced = to_ace if to_ace < exposed else exposed
            into, shift = following[to_ace - aced, spare and not held], (held - aced) * stride
            step = taken if explodes else -taken * _OWED
            low, high = -step, (plain_below + 1) * _OWED - (0 if explodes else step)
            for stage, tally in group.items():
                if low <= stage < high:
                    into[stage + step] += (tally * ways if ways > 1 else tally) << shift
    return following


def _weighed(tallies: _Tallies, weights: Sequence[int], plain_below: int, certain_below: int) -> _Tallies:
    """The tallies with their exploding cards weighed. A hand whose other cards will all be aced is done."""
    merged: _Tallies = defaultdict(lambda: defaultdict(int))
    for (to_ace, spare), group in tallies.items():
        for stage, tally in group.items():
            owed, exploded = divmod(stage, _OWED)
            if to_ace >= owed and not spare and not certain_below:
                merged[0, False][0] += tally * weights[exploded] * comb(plain_below, owed)
            else:
                merged[to_ace, spare][stage - exploded] += tally * weights[exploded]
    return merged


def _certain_cards(terms: Terms, deck: Counter[int]) -> tuple[Counter[int], Counter[int], int]:
    """The deck that chance draws on, the ranks sure to be in the hand, and the plain cards owed after those.

    A deck with too few plain cards is dealt whole, and the hand goes on from the shuffled discards.
    """
    owed = terms.cards + terms.kings * terms.explodes(KING)
    certain = Counter({KING: terms.kings})
    discards = Counter(dict.fromkeys(RANKS_DOWN, len(SUIT_NAMES))) - deck
    for pile in (deck, discards):
        plain = sum(count for rank, count in pile.items() if not terms.explodes(rank))
        if owed <= plain:
            return pile, certain, owed
        certain, owed = certain + pile, owed - plain
    return Counter(), certain, 0


def _weights(owed: int, plain: int, exploding: int) -> tuple[list[int], int]:
    """The chance of any one set of cards, by how many of them explode, over a common denominator."""
    if not owed:
        return [1], 1
    # The exploding cards that lie before the last plain card owed, and the rest after it.
    orders = comb(plain + exploding, exploding) * comb(plain, owed)
    chances = [
        (
            comb(owed - 1 + drawn, drawn) * comb(plain - owed + exploding - drawn, exploding - drawn),
            orders * comb(exploding, drawn),
        )
        for drawn in range(exploding + 1)
    ]
    out_of = lcm(*(among // gcd(ways, among) for ways, among in chances))
    return [ways * out_of // among for ways, among in chances], out_of


def _unpacked(tally: int, slot: int) -> dict[int, int]:
    packed = tally.to_bytes(tally.bit_length() // 8 + 1, "little")
    shares = (int.from_bytes(packed[at : at + slot], "little") for at in range(0, len(packed), slot))
    return {total: share for total, share in enumerate(shares) if share}


Chances = Mapping[str, Fraction]
DECISIVE = 3
ONE_MORE_ACE = "+1 Ace"


class Prospect(NamedTuple):
    """Chances in brief. "Big" is decisive or spectacular, which is where an approach tells."""

    label: str
    success: Fraction
    big_success: Fraction
    bust: Fraction
    big_bust: Fraction


class Forecast(NamedTuple):
    """Of the next hand, which is exact."""

    chances: Chances
    # As it stands; then with one more Ace, if there is one to play, and by each other approach.
    prospects: Sequence[Prospect]
    # The play's other hands, as if each came first.
    later: Sequence[Prospect]
    caveats: Sequence[str]


def prospect(label: str, chances: Chances) -> Prospect:
    def between(low: int, high: int) -> Fraction:
        return sum(
            (chance for outcome, chance in chances.items() if low <= level_of(outcome) <= high), Fraction()
        )

    return Prospect(label, between(-4, -1), between(-4, -DECISIVE), between(1, 4), between(DECISIVE, 4))


def forecast(state: State, challenge: Challenge, hands: Sequence[Bout]) -> Forecast:
    terms = hands[0].terms
    choices = {"as it is": terms}
    if not challenge.faced:
        if _has_spare_ace(state, challenge):
            choices[ONE_MORE_ACE] = replace(terms, tricks=terms.tricks + 1)
        choices |= {each: replace(terms, approach=each) for each in APPROACHES if each != terms.approach}
    prospects = [prospect(label, odds(each, state.seen)) for label, each in choices.items()]
    later = [prospect(each.against, odds(each.terms, state.seen)) for each in hands[1:]]
    rival = rival_of(state, challenge)
    caveats = [f"{rival.name} has yet to declare."] if rival and challenge.opposition is None else []
    return Forecast(odds(terms, state.seen), prospects, later, caveats)


def _has_spare_ace(state: State, challenge: Challenge) -> bool:
    character, plan = state.characters[challenge.character], challenge.plan
    played = [trait for (trait, _), _ in (*plan.aces, *plan.splits)]
    in_use = (trait for trait in character.sheet.traits if trait.name in (*plan.traits, *plan.halves))
    spare = any(trait.starred and character.aces_in(trait) > played.count(trait.name) for trait in in_use)
    return spare and len(played) < ACES_A_PLAY and not challenge.stakes.in_secret
