import json

import pytest
from click.testing import CliRunner

from matinee.games.core.refusals import Refusal
from matinee.games.scattershot.state import CATASTROPHE, OUTCOMES
from tui.cli import roll as quick


def run(command, words):
    result = CliRunner().invoke(command, ["scattershot", *words.split()], catch_exceptions=False)
    return json.loads(result.output) if "--json" in words else result.output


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
        ("10 --against 10 --faces 7,7 --against-faces 1,1", {"against_telling_blow": False}),
        ("10 --against 10 --faces 7,7 --against-faces 1,1 --defender-blow", {"against_telling_blow": True}),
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
        ("--faces 7,7 --against-faces 1,1 --defender-blow", "RMIB -12 · defender's Telling Blow"),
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
