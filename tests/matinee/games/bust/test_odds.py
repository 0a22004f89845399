from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest
from msgspec.structs import replace

from matinee.games.bust.odds import chance_to_succeed, count_totals, odds, totals_of
from matinee.games.bust.rules.hand import NOTHING_EXPLODES, cards_left, deal, outcome_of
from matinee.games.bust.state.hand import APPROACHES, OUTCOMES, Terms
from matinee.games.core.cards import FULL_DECK, read_cards


class _Undecided(Exception):
    pass


class _Path:
    """Deals the given cards, and then reports which cards could come next."""

    def __init__(self, cards):
        self._cards = list(cards)

    def card(self, left, why, held, owed=1):
        if not self._cards:
            raise _Undecided(left)
        return self._cards.pop(0)


def chance_to_bust(chances):
    return sum(chance for outcome, chance in chances.items() if outcome.endswith("bust"))


def every_deal(terms, seen, so_far=(), chance=Fraction(1)):
    """Each hand that the game itself could deal, with its chance. Suits make no difference to it."""
    try:
        hand = deal(terms, _Path(so_far), "", seen).hand
    except _Undecided as undecided:
        (left,) = undecided.args
        for rank, count in Counter(card[:-1] for card in left).items():
            card = next(card for card in left if card[:-1] == rank)
            yield from every_deal(terms, seen, (*so_far, card), chance * Fraction(count, len(left)))
    else:
        yield hand, chance


def assert_equals_brute_force(terms, seen):
    outcomes, totals = dict.fromkeys(OUTCOMES, 0), Counter()
    for hand, chance in every_deal(terms, seen):
        outcomes[hand.outcome] += chance
        totals[hand.total] += chance
    ways, out_of = totals_of(terms, seen)
    assert {total: Fraction(share, out_of) for total, share in ways.items()} == totals, (terms, seen)
    assert odds(terms, seen) == outcomes, (terms, seen)


def all_but(cards):
    return cards_left(read_cards(cards))


def random_terms(rng, cards):
    return Terms(
        cards,
        bust=rng.choice([7, 14, 21]),
        traits=rng.randrange(12),
        flaws=rng.randrange(4),
        adjust=rng.randint(-3, 3),
        tricks=rng.choice([0, 0, 0, 1, 2]),
        splits=rng.choice([0, 0, 1, 2]),
        kings=rng.choice([0, 0, 0, 1]),
        aces_to=rng.randint(1, 4),
        explode_from=rng.randint(10, NOTHING_EXPLODES),
        approach=rng.choice(APPROACHES),
        yes_no=rng.random() < 0.2,
        stretched=rng.random() < 0.2,
        read_and_weep=rng.random() < 0.3,
        rival_reads=rng.random() < 0.3,
    )


def test_odds_equal_brute_force_on_small_decks():
    rng = Random(1)
    for _ in range(120):
        left = rng.sample(FULL_DECK[:9] + FULL_DECK[13:22], 4) + rng.sample(
            FULL_DECK[9:13] + FULL_DECK[-4:], 2
        )
        assert_equals_brute_force(random_terms(rng, rng.randint(-2, 3)), cards_left(left))


@pytest.mark.parametrize(
    ("terms", "left"),
    [
        (Terms(2), "7H"),
        (Terms(1), ""),
        (Terms(1), "KS KH"),
        (Terms(3, tricks=1, explode_from=NOTHING_EXPLODES), "AS QH"),
        (Terms(3, splits=1, aces_to=2), "KS KH KD 9D 5C"),
        (Terms(2, kings=1, tricks=3), "KS KH KD KC 2D 5C"),
        (Terms(3, explode_from=10, read_and_weep=True, splits=1), "10S 10H 10D QH 3C"),
        (Terms(2), "KS 7H 8H"),
    ],
)
def test_odds_equal_brute_force_when_the_deck_runs_out(terms, left):
    assert_equals_brute_force(terms, all_but(left))


def test_a_hand_that_takes_the_whole_deck_is_certain():
    terms = Terms(40, explode_from=10, traits=300)
    hand = deal(terms, _Path(FULL_DECK), "").hand
    assert len(hand.cards) == 52
    assert odds(terms, read_cards("KS 2H"))[hand.outcome] == 1


def test_two_cards_from_a_full_deck_by_hand():
    # With nothing exploding, only a pair of court cards or a 10 with a King comes to 23 or more.
    chances = odds(Terms(2, explode_from=NOTHING_EXPLODES))
    assert chance_to_bust(chances) == Fraction(comb(12, 2) - comb(4, 2) + 4 * 4, comb(52, 2))


@pytest.mark.parametrize("cards", [1, 5, 13, 25, 36, 40])
def test_large_hands_list_every_outcome_and_add_up_to_one(cards):
    rng = Random(cards)
    chances = odds(random_terms(rng, cards), rng.sample(FULL_DECK, rng.randrange(53)))
    assert tuple(chances) == OUTCOMES
    assert chance_to_succeed(chances) + chances["impasse"] + chance_to_bust(chances) == 1


def test_changing_points_or_approach_counts_nothing_again():
    terms = Terms(9, tricks=1)
    odds(terms)
    counts = count_totals.cache_info().misses
    odds(
        replace(terms, traits=12, flaws=3, adjust=1, bust=14, approach="zealous", yes_no=True, stretched=True)
    )
    assert count_totals.cache_info().misses == counts


@pytest.mark.parametrize("points", [-60, -18, 0, 10, 11, 12, 43, 70])
def test_leaving_out_the_highest_totals_changes_no_chance(points):
    terms = Terms(8, adjust=points, tricks=1, aces_to=2, explode_from=11, approach="zealous")
    ways, out_of = totals_of(terms)
    for outcome, chance in odds(terms).items():
        assert chance * out_of == sum(ways[total] for total in ways if outcome_of(terms, total) == outcome)
