from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.games.bust.rules.hand import NOTHING_EXPLODES, deal, outcome_of, score
from matinee.games.bust.state.hand import Terms
from matinee.games.bust.text.hands import working
from matinee.games.core.cards import FULL_DECK, read_cards
from matinee.games.core.chance import Chance

NINJA = {"traits": 23, "explode_from": 11}
# The book's hands, with its slips corrected: terms, cards, total, result, outcome.
WORKED_HANDS = {
    "a King": (Terms(2), "7H KS 6D", 26, 26, "minor bust"),
    "an Ace": (Terms(4), "3C 10H AC JD", 13, 13, "significant success"),
    "a split Ace": (Terms(2, splits=1), "10H 10C", 10, 10, "significant success"),
    "a style bonus": (Terms(5, aces_to=2), "6H 7C 2D 9H JD", 22, 22, "impasse"),
    "riptide, as the six cards printed": (
        Terms(6, traits=18, tricks=1, aces_to=3),
        "JS QH QS 4C 8H 5D",
        40,
        22,
        "impasse",
    ),
    "riptide again": (Terms(6, traits=18, aces_to=3), "10S 3D JC QC 8D AH", 18, 0, "spectacular success"),
    "the tail": (Terms(3, 14, 7, adjust=2, aces_to=2), "5H QD 6H", 23, 18, "minor bust"),
    "alertness": (Terms(3, 14, 5, adjust=2), "4C 3D 5D", 12, 9, "minor success"),
    "first thug": (
        Terms(5, 14, 8, adjust=-1, tricks=2, aces_to=3),
        "JH 9C 3H 8H 4H",
        4,
        -5,
        "decisive success",
    ),
    "second thug": (Terms(3, 14, 8, aces_to=3), "3C 4S 2C", 0, -8, "spectacular success"),
    "the punk": (Terms(0, traits=18), "", 0, -18, "spectacular success"),
    "lead ninja": (
        Terms(8, tricks=1, aces_to=3, **NINJA),
        "6H 5C 8H 5S 9H 4D 7S 4S",
        39,
        16,
        "minor success",
    ),
    "second ninja": (
        Terms(7, tricks=1, aces_to=3, **NINJA),
        "6C 7H JS 5D KH AH 10C 4C QH 6D",
        49,
        26,
        "minor bust",
    ),
    "third ninja": (
        Terms(8, tricks=1, aces_to=3, **NINJA),
        "9C 3D 7D KC 5H AS 10H 4H 2H",
        9,
        -14,
        "spectacular success",
    ),
    "second play, first": (
        Terms(6, tricks=1, aces_to=2, approach="zealous", **NINJA),
        "3H JH 8S AD JD 2C 6C 10D",
        17,
        -6,
        "spectacular success",
    ),
    "second play, second": (
        Terms(7, aces_to=2, approach="zealous", **NINJA),
        "6S 2S QS JC 3S 9S 3C 10S AC",
        31,
        8,
        "decisive success",
    ),
    "third play": (Terms(3, aces_to=3, **NINJA), "10C 7S QC 2D", 17, -6, "spectacular success"),
}


def dealt(terms, cards, seen=()):
    chance = Chance(typed=cards, ask=True)
    found = deal(terms, chance, "test", seen)
    chance.finish()
    return found


@pytest.mark.parametrize("name", WORKED_HANDS)
def test_the_books_hands(name):
    terms, cards, total, result, outcome = WORKED_HANDS[name]
    hand = dealt(terms, cards).hand
    assert (hand.total, hand.result, hand.outcome) == (total, result, outcome)


def test_the_riptide_with_the_five_cards_announced_is_a_success():
    hand = dealt(Terms(5, traits=18, tricks=1, aces_to=3), "JS QH QS 4C 8H").hand
    assert (hand.result, hand.outcome) == (17, "minor success")


def test_a_hand_says_what_exploded_and_what_aced_what():
    terms, cards, *_ = WORKED_HANDS["second ninja"]
    hand = dealt(terms, cards).hand
    assert [each.card for each in hand.cards if each.explodes] == ["JS", "KH", "QH"]
    assert [each.card for each in hand.cards if each.drawn] == ["5D", "AH", "6D"]
    assert {each.card: each.aced_by for each in hand.cards if each.aced_by} == {"KH": "trick", "QH": "AH"}
    assert working(hand) == "49 - 23 traits = 26, 5 over 21"


@pytest.mark.parametrize(
    ("margin", "degree"),
    [(0, ""), (1, ""), (2, "minor"), (6, "minor"), (7, "significant"), (13, "significant"), (14, "decisive"),
     (20, "decisive"), (21, "spectacular"), (200, "spectacular")],
)  # fmt: skip
def test_the_bands_are_the_same_on_both_sides_and_at_any_bust_value(margin, degree):
    for bust in (7, 21, 35):
        assert outcome_of(Terms(3, bust), bust + margin) == (f"{degree} bust" if degree else "impasse")
        assert outcome_of(Terms(3, bust), bust - margin) == (f"{degree} success" if degree else "impasse")


@pytest.mark.parametrize(
    ("margin", "terms", "outcome"),
    [
        (-5, {"stretched": True, "approach": "zealous"}, "impasse"),
        (9, {"stretched": True}, "minor bust"),
        (1, {"yes_no": True, "approach": "zealous"}, "minor bust"),
        (0, {"yes_no": True}, "minor success"),
        (4, {"yes_no": True, "approach": "cautious"}, "minor bust"),
        (25, {"approach": "zealous", "read_and_weep": True}, "decisive bust"),
        (9, {"approach": "cautious", "read_and_weep": True}, "minor bust"),
        (-9, {"read_and_weep": True}, "significant success"),
        (-5, {"approach": "cautious"}, "impasse"),
        (-1, {"approach": "zealous"}, "impasse"),
        (5, {"approach": "zealous"}, "significant bust"),
    ],
)
def test_what_moves_a_degree(margin, terms, outcome):
    assert outcome_of(Terms(3, **terms), 21 + margin) == outcome


def test_ratings_of_zero_and_less():
    assert score(Terms(-1, traits=18), ()).margin == -46
    assert score(Terms(-4, traits=18), ()).margin == -46
    assert score(Terms(0, traits=4, tricks=2), ()).result == -18
    assert score(Terms(0, bust=7, flaws=14, approach="cautious"), ()).outcome == "minor success"


def test_a_split_ace_goes_first_and_needs_two_cards():
    hand = score(Terms(3, splits=1, tricks=1), read_cards("9H 5C 2D"))
    assert [each.aced_by for each in hand.cards] == ["trick", "split", ""]
    assert score(Terms(2, splits=1), read_cards("9H AC")).total == 0
    assert score(Terms(1, splits=1), read_cards("9H")).total == 9


def test_a_played_king_counts_draws_and_can_be_aced():
    assert dealt(Terms(1, kings=1), "4H 5H").hand.total == 22
    assert dealt(Terms(1, kings=1, tricks=1), "4H 5H").hand.total == 9


def test_read_and_weep_stops_court_cards_but_not_tens():
    assert len(dealt(Terms(2, explode_from=10, read_and_weep=True), "KS 10H JD").hand.cards) == 3


def test_an_empty_deck_is_shuffled_without_the_hand_being_dealt():
    found = deal(Terms(3, explode_from=NOTHING_EXPLODES), Chance(Random(1)), "test", FULL_DECK[1:])
    cards = [each.card for each in found.hand.cards]
    assert (found.reshuffled, cards[0], list(found.seen), len(set(cards))) == (True, "AS", cards, 3)


def test_dealing_stops_when_one_hand_holds_the_deck():
    assert len(deal(Terms(60), Chance(Random(1)), "test").hand.cards) == 52


@given(
    st.integers(1, 13),
    st.integers(10, 14),
    st.integers(1, 4),
    st.integers(0, 3),
    st.integers(0, 51),
    st.integers(),
)
def test_any_hand_holds_its_rating_plus_its_explosions(cards, explode_from, aces_to, tricks, gone, seed):
    terms = Terms(cards, tricks=tricks, aces_to=aces_to, explode_from=explode_from)
    found = deal(terms, Chance(Random(seed)), "test", Random(seed).sample(FULL_DECK, gone))
    hand = found.hand.cards
    assert len({each.card for each in hand}) == len(hand) == cards + sum(each.explodes for each in hand)
    aced, aces = [each.value for each in hand if each.aced_by], sum(each.ace for each in hand)
    assert len(aced) == min(aces + tricks, len(hand) - aces)
    assert all(each.value <= min(aced, default=13) for each in hand if each.counts)
    assert {each.card for each in hand} <= set(found.seen)
