import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from matinee.games.core.refusals import Refusal
from matinee.games.scattershot.mib import CATASTROPHE, OUTCOMES, TELLING_BLOW, chance_at, odds, success_in
from tests.matinee.games.scattershot.tables import duel
from tui.cli import roll as quick

TOTALS = [sum(faces) for faces in product(range(1, 11), repeat=2)]


def run(command, words):
    result = CliRunner().invoke(command, ["scattershot", *words.split()], catch_exceptions=False)
    return json.loads(result.output) if "--json" in words else result.output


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
        won = rmib >= 0 and (mib >= 0 or not own_mib)
        counts[(0 if rmib >= threshold else 1) if won else 3 if mib <= -threshold else 2] += 1
    expected = {outcome: Fraction(counts[at], 10_000) for at, outcome in enumerate(OUTCOMES)}
    assert odds(rating, threshold, against, own_mib=own_mib) == expected


def test_odds_at_a_table_count_modifiers_advantage_and_residuals():
    table = duel("/fight Mara", "/advantage Guard over Mara by 2", "/residual Guard Winded -1")
    answer = table.type("/odds Mara Fencing +1 size vs Guard Sabre")
    assert all(
        f"({chance})" in line for chance, line in zip(odds(12, 7, 11).values(), answer[1:], strict=True)
    )
    assert "45% to succeed" in table.type("/odds Mara Fencing standing 3")[0]
    assert "against Dex, Brawling 12" in table.type("/odds Mara Fencing vs Dex")[0]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("12 --faces 2,3", {"mib": 7, "outcome": "telling blow"}),
        ("12 --faces 3,3", {"mib": 6, "outcome": "success"}),
        ("12 --faces 3,3 --threshold 6", {"outcome": "telling blow"}),
        ("12 --faces 0,2", {"mib": 0, "outcome": "success"}),
        ("12 --faces 9,9", {"mib": -6, "outcome": "failure"}),
        ("12 --faces 9,10", {"mib": -7, "outcome": "catastrophic failure"}),
        ("-3 --faces 1,1", {"mib": -5}),
        ("10 --against 10 --faces 6,6 --against-faces 7,7", {"mib": -2, "rmib": 2, "outcome": "success"}),
        ("10 --against 10 --faces 6,6 --against-faces 7,7 --own-mib", {"outcome": "failure"}),
        ("10 --against 10 --faces 6,6 --against-faces 5,7", {"rmib": 0, "outcome": "success"}),
        ("10 --against 10 --faces 1,1 --against-faces 2,2", {"mib": 8, "outcome": "success"}),
        ("10 --against 10 --faces 7,7 --against-faces 1,1", {"rmib": -12, "outcome": "failure"}),
        ("10 --against 10 --faces 9,9 --against-faces 9,8", {"outcome": CATASTROPHE, "catastrophe": True}),
        ("10 --against 10 --faces 9,9 --against-faces 9,9", {"outcome": "success", "catastrophe": True}),
        ("10 --against 10 --faces 9,9 --against-faces 9,9 --own-mib", {"outcome": CATASTROPHE}),
        ("10 --against 0 --faces 5,5 --against-faces 4,4", {"rmib": 8, "against_catastrophe": True}),
    ],
)
def test_a_roll_from_the_shell(words, expected):
    assert expected.items() <= run(quick.roll, f"{words} --json").items()


def test_the_shell_draws_a_seeded_roll_and_lists_every_outcome():
    rolled = run(quick.roll, "11 --seed 4 --json")
    assert f"11 - {sum(rolled['faces'])}" in run(quick.roll, "11 --seed 4")
    assert run(quick.odds, "10 --json")["odds"] == dict(
        zip(OUTCOMES, ["3/100", "21/50", "9/20", "1/10"], strict=True)
    )


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("--faces 9,9 --against-faces 9,10", "SUCCESS · RMIB +1 · two catastrophes"),
        ("--faces 6,6 --against-faces 7,7 --own-mib", "FAILURE · RMIB +2 · own roll missed"),
    ],
)
def test_a_surprising_verdict_says_why(words, why):
    assert why in run(quick.roll, f"10 --against 10 {words}")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("10 --faces 3,11", "cannot show 11"),
        ("10 --faces 3", "two d10"),
        ("10 --faces 3,4,5", "two d10"),
        ("10 --against-faces 3,4", "needs --against"),
        ("10 --threshold 0", "--threshold must be from 1"),
        ("100000", "RATING must be"),
    ],
)
def test_the_shell_refuses_bad_input(words, reason):
    with pytest.raises(Refusal, match=reason):
        run(quick.roll, words)
