"""The exact chance of each outcome of a hand, from the cards left in the deck, and a challenge's forecast.

A hand holds exactly as many plain (non-exploding) cards as its rating, so every set of cards with the same
number of exploding ones is equally likely. The sets are counted rank by rank from the King down, which is the
order in which Aces take cards out.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import comb, gcd, lcm
from operator import add, and_, lshift, mul, rshift
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.bust.rules.hand import ACES_A_PLAY, SMALLEST_MARGINS, outcome_of, undealt_total
from matinee.games.bust.rules.terms import Bout, rival_of
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.hand import APPROACHES, KING, OUTCOMES, Terms, level_of
from matinee.games.bust.state.table import State
from matinee.games.core.cards import FULL_DECK, SUIT_NAMES, Card, rank_of

RANKS_DOWN = range(KING, 0, -1)
# Ceilings are rounded up to this, so that a change of a few points finds its count in the cache.
_CEILING_STEP = 32
_RANK_OF = {card: rank_of(card) for card in FULL_DECK}

# How many cards there are of each rank.
_Pile = dict[int, int]
# How far a part-counted hand has got: the cards still to be aced; whether its highest card is yet to be
# spared, as split Aces alone do; the plain cards still owed; and the exploding cards not yet weighed.
_Stage = tuple[int, bool, int, int]


class _Rows(NamedTuple):
    """Once no card can explode, tallies go in rows, by the cards owed."""

    # Of hands with no more to ace.
    counting: list[int]
    # Of the others, by the first two parts of their stage. These tallies are small, so a row is one integer.
    acing: dict[tuple[int, bool], int]


class Totals(NamedTuple):
    """For each total of the cards that count, its share of `out_of` equal chances."""

    ways: Mapping[int, int]
    out_of: int


def odds(terms: Terms, seen: Collection[Card] = ()) -> dict[str, Fraction]:
    """Every outcome, from best to worst, with its chance once the cards `seen` are out of the deck."""
    # The outcome can change only where a band of margins starts. The last band has all that is left.
    level = terms.bust - terms.points
    starts = sorted(start for margin in SMALLEST_MARGINS for start in (level - margin + 1, level + margin))
    ways, out_of = totals_of(terms, seen, below=(max(starts[-1], 0) // _CEILING_STEP + 1) * _CEILING_STEP)
    bands = [0] * (len(starts) + 1)
    for total, share in ways.items():
        bands[bisect_right(starts, total)] += share
    bands[-1] += out_of - sum(bands)
    by_outcome = dict.fromkeys(OUTCOMES, 0)
    for total, share in zip([starts[0] - 1, *starts], bands, strict=True):
        by_outcome[outcome_of(terms, total)] += share
    return {outcome: Fraction(share, out_of) for outcome, share in by_outcome.items()}


def chance_to_succeed(chances: Mapping[str, Fraction]) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if level_of(outcome) < 0), Fraction())


def totals_of(terms: Terms, seen: Collection[Card] = (), below: int | None = None) -> Totals:
    """Totals from `below` up may be undercounted, which is quicker."""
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
    ranks_left = sorted([rank for card, rank in _RANK_OF.items() if card not in seen])
    return count_totals(cards_only, tuple(ranks_left), below)


@lru_cache(maxsize=256)
def count_totals(terms: Terms, ranks_left: tuple[int, ...], below: int | None = None) -> Totals:
    deck, certain, owed = _certain_cards(terms, {rank: ranks_left.count(rank) for rank in RANKS_DOWN})
    exploding = sum(count for rank, count in deck.items() if terms.explodes(rank))
    plain = sum(deck.values()) - exploding
    weights, out_of = _weights(owed, plain, exploding)
    # A tally is one integer with a slot of this many bytes for each total, so that a shift adds a card to
    # every hand at once. No slot can exceed `out_of`.
    slot = out_of.bit_length() // 8 + 1
    # By the cards still owed, each of which will add more than an Ace: the totals that can end up in range.
    masks = [
        -1 if below is None else (1 << max(below - more * (terms.aces_to + 1), 0) * slot * 8) - 1
        for more in range(owed + 1)
    ]

    aces_left = sum(count for rank, count in deck.items() if terms.is_ace(rank))
    aces_certain = terms.tricks + sum(count for rank, count in certain.items() if terms.is_ace(rank))
    plain -= aces_left
    tallies: dict[_Stage, int] = {}
    for dealt in range(max(owed - plain, 0), min(owed, aces_left) + 1):
        whole = dealt + aces_certain
        stage = whole + terms.splits, terms.splits > 0 and not whole, owed - dealt, 0
        tallies[stage] = comb(aces_left, dealt)

    ranks = RANKS_DOWN[: KING - terms.aces_to]
    last_to_explode = min(filter(terms.explodes, ranks), default=KING + 1)
    upper = [rank for rank in ranks if rank >= last_to_explode]
    if terms.splits or terms.read_and_weep or any(certain.values()):
        for rank in upper:
            explodes = terms.explodes(rank)
            plain -= 0 if explodes else deck[rank]
            tallies = _with_rank(tallies, deck[rank], certain[rank], explodes, plain, rank * slot * 8)
    else:
        tallies = _with_top_ranks(tallies, [(deck[rank], rank * slot * 8) for rank in upper])
    # A hand that is still being aced has kept no card, or only the one that was spared.
    width = slot * 8 * (KING + 1 if terms.splits else 1)
    certain_below = sum(certain[lower] for lower in range(1, last_to_explode))
    rows = _weighed(tallies, weights, plain, certain_below, width)
    for rank in (rank for rank in ranks if rank < last_to_explode):
        plain -= deck[rank]
        rows = _with_lower_rank(rows, deck[rank], certain[rank], plain, rank * slot * 8, width)
        rows.counting[:] = map(and_, rows.counting, masks)
    all_aced = sum(row & (1 << width) - 1 for row in rows.acing.values())
    return Totals(_unpacked(rows.counting[0] + all_aced, slot), out_of)


def _with_rank(
    tallies: Mapping[_Stage, int], count: int, certain: int, explodes: bool, plain_below: int, stride: int
) -> dict[_Stage, int]:
    """The tallies after each way of taking from the `count` cards of the next rank down."""
    choices = [(taken, taken + certain, comb(count, taken)) for taken in range(count + 1)]
    following: dict[_Stage, int] = defaultdict(int)
    for (to_ace, spare, owed, exploded), tally in tallies.items():
        for taken, held, ways in choices if explodes else choices[max(owed - plain_below, 0) : owed + 1]:
            exposed = held - 1 if spare and held else held
            aced = to_ace if to_ace < exposed else exposed
            if explodes:
                stage = to_ace - aced, spare and not held, owed, exploded + taken
            else:
                stage = to_ace - aced, spare and not held, owed - taken, exploded
            following[stage] += tally * ways << (held - aced) * stride
    return following


def _with_top_ranks(tallies: Mapping[_Stage, int], ranks: Sequence[tuple[int, int]]) -> dict[_Stage, int]:
    """As `_with_rank` for all the exploding ranks of an ordinary hand, given each one's count and stride."""
    # Sets that are wholly aced add nothing, so they need only be counted. By rank, then by the set's size.
    sizes = accumulate((count for count, _ in ranks), initial=0)
    aced_sets = [[comb(size, held) for held in range(size + 1)] for size in sizes]
    following = {}
    for (to_ace, _, owed, _), tally in tallies.items():
        sets = aced_sets[0]
        for (count, stride), aced in zip(ranks, aced_sets[1:], strict=True):
            earlier, sets = sets, aced
            if (larger := len(aced) - 1 - to_ace) > 0:
                sets = aced[: to_ace + 1] + [0] * larger
                for taken in range(count + 1):
                    ways = comb(count, taken)
                    for held in range(max(to_ace + 1, taken), len(earlier) + taken):
                        kept = held - to_ace if held - to_ace < taken else taken
                        sets[held] += earlier[held - taken] * ways << kept * stride
        for held, ways in enumerate(sets):
            following[to_ace - held if held < to_ace else 0, False, owed, held] = tally * ways
    return following


def _weighed(
    tallies: Mapping[_Stage, int], weights: Sequence[int], plain_below: int, certain_below: int, width: int
) -> _Rows:
    """The tallies with their exploding cards weighed. A hand whose other cards will all be aced is done."""
    counting = [0] * (max([owed for _, _, owed, _ in tallies], default=0) + 1)
    acing: dict[tuple[int, bool], int] = defaultdict(int)
    for (to_ace, spare, owed, exploded), tally in tallies.items():
        if to_ace >= owed and not spare and not certain_below:
            counting[0] += tally * weights[exploded] * comb(plain_below, owed)
        elif to_ace:
            acing[to_ace, spare] += tally * weights[exploded] << owed * width
        else:
            counting[owed] += tally * weights[exploded]
    return _Rows(counting, acing)


def _with_lower_rank(
    rows: _Rows, count: int, certain: int, plain_below: int, stride: int, width: int
) -> _Rows:
    """As `_with_rank`, a whole row at a time."""
    choices = [(taken, taken + certain, comb(count, taken)) for taken in range(count + 1)]
    acing: dict[tuple[int, bool], int] = defaultdict(int)
    # The rows whose last Ace is used here, by how many cards of this rank count.
    freed = [0] * (count + certain + 1)
    for (to_ace, spare), row in rows.acing.items():
        for taken, held, ways in choices:
            exposed = held - 1 if spare and held else held
            if exposed < to_ace:
                moved = row * ways >> taken * width
                acing[to_ace - exposed, spare and not held] += moved << (held - exposed) * stride
            else:
                freed[held - to_ace] += row * ways >> taken * width

    length, padded = min(len(rows.counting), plain_below + 1), rows.counting + [0] * count
    starts, one_tally = range(0, length * width, width), repeat((1 << width) - 1)
    parts = []
    for kept, row in enumerate(freed):
        part: Iterable[int] = map(and_, map(rshift, repeat(row), starts), one_tally) if row else [0] * length
        if kept >= certain:
            taken, _, ways = choices[kept - certain]
            unaced = padded[taken : taken + length]
            part = map(add, part, map(mul, unaced, repeat(ways)) if ways > 1 else unaced)
        parts.append(map(lshift, part, repeat(kept * stride)) if kept else part)
    return _Rows(list(map(sum, zip(*parts, strict=True))), acing)


def _certain_cards(terms: Terms, deck: _Pile) -> tuple[_Pile, _Pile, int]:
    """The deck that chance draws on, the ranks sure to be in the hand, and the plain cards owed after those.

    A deck with too few plain cards is dealt whole, and the hand goes on from the shuffled discards.
    """
    owed = terms.cards + terms.kings * terms.explodes(KING)
    certain = {rank: terms.kings * (rank == KING) for rank in RANKS_DOWN}
    discards = {rank: len(SUIT_NAMES) - deck[rank] for rank in RANKS_DOWN}
    for pile in (deck, discards):
        plain = sum(count for rank, count in pile.items() if not terms.explodes(rank))
        if owed <= plain:
            return pile, certain, owed
        certain, owed = {rank: certain[rank] + pile[rank] for rank in RANKS_DOWN}, owed - plain
    return dict.fromkeys(RANKS_DOWN, 0), certain, 0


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
