from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from matinee.games.scattershot.odds import chance_at, odds, success_in
from matinee.games.scattershot.state import CATASTROPHE, DEFENDERS_BLOW, OUTCOMES, TELLING_BLOW
from tests.matinee.games.scattershot.tables import duel

TOTALS = [sum(faces) for faces in product(range(1, 11), repeat=2)]


def test_success_at_each_human_rating():
    expected = [Fraction(percent, 100) for percent in (28, 36, 45, 55, 64, 72, 79, 85)]
    assert [success_in(odds(rating, 7)) for rating in range(8, 16)] == expected
    assert [chance_at(rating) for rating in range(8, 16)] == expected


def test_critical_junctures_at_the_suggested_threshold():
    assert (odds(10, 7)[TELLING_BLOW], odds(10, 7)[CATASTROPHE]) == (Fraction(3, 100), Fraction(1, 10))
    assert odds(8, 7)[TELLING_BLOW] == 0 < odds(9, 7)[TELLING_BLOW]
    assert odds(14, 7)[CATASTROPHE] == 0 < odds(13, 7)[CATASTROPHE]


def test_nothing_is_automatic():
    assert (success_in(odds(1, 7)), success_in(odds(20, 7))) == (0, 1)


@pytest.mark.parametrize(
    ("rating", "against", "threshold", "own_mib"),
    [(10, 10, 7, False), (13, 9, 7, True), (6, 3, 4, False), (-2, 15, 1, False), (25, 12, 12, True)],
)
def test_contests_match_counting_all_four_dice(rating, against, threshold, own_mib):
    counts = Counter()
    for mine, theirs in product(TOTALS, repeat=2):
        mib = rating - mine
        rmib = mib - (against - theirs)
        counts[DEFENDERS_BLOW] += rmib <= -threshold
        won = rmib >= 0 and (mib >= 0 or not own_mib)
        counts[(0 if rmib >= threshold else 1) if won else 3 if mib <= -threshold else 2] += 1
    expected = {outcome: Fraction(counts[at], 10_000) for at, outcome in enumerate(OUTCOMES)}
    assert odds(rating, threshold, against, own_mib=own_mib) == expected
    expected[DEFENDERS_BLOW] = Fraction(counts[DEFENDERS_BLOW], 10_000)
    assert odds(rating, threshold, against, own_mib=own_mib, defender_blow=True) == expected


def test_odds_at_a_table_count_modifiers_advantage_and_residuals():
    table = duel("/fight Mara", "/advantage Guard over Mara by 2", "/residual Guard Winded -1")
    answer = table.type("/odds Mara Fencing +1 size vs Guard Sabre")
    assert all(
        f"({chance})" in line
        for chance, line in zip(odds(12, 7, 11, defender_blow=True).values(), answer[1:], strict=True)
    )
    assert "45% to succeed" in table.type("/odds Mara Fencing standing 3")[0]
    assert "against Dex, Brawling 12" in table.type("/odds Mara Fencing vs Dex")[0]
