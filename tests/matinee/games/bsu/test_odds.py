import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner

from matinee.games.bsu import odds
from matinee.games.bsu.cli import ONE_OFF
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.matching import best_match, succeeds
from matinee.games.bsu.state import OUTCOMES
from matinee.games.core.refusals import Refusal
from tui.cli import roll as quick

D6 = range(1, 7)


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        ((1, 2, 3, 4, 5), "Failure"),
        ((2, 2, 5, 5, 6), "Double 5s"),
        ((2, 2, 2, 6, 6), "Trips of 2s"),
        ((1, 1, 1, 4, 4, 4), "Trips of 4s"),
        ((3, 3, 3, 3, 6, 6, 6), "Quads of 3s"),
        ((2,) * 7, "Full Set of 2s"),
    ],
)
def test_the_best_set(faces, name):
    assert str(best_match(faces)) == name


def test_seven_alike_are_no_better_than_five():
    assert best_match((2,) * 7) < best_match((3,) * 5)


@pytest.mark.parametrize(
    ("dice", "counts"),
    [
        (3, (720, 5400, 1500, 150, 6)),
        (4, (720, 28800, 14700, 2250, 186)),
        (5, (0, 128520, 121800, 26250, 3366)),
    ],
)
def test_the_chart_before_cliches(dice, counts):
    expected = {
        outcome: Fraction(count, 6 ** (dice + 2)) for outcome, count in zip(OUTCOMES, counts, strict=True)
    }
    assert ONE_OFF.odds(drama_dice=dice, drama=None) == expected


def test_resisting_damage():
    assert [resist_odds(stars) for stars in range(5)] == [
        0,
        0,
        Fraction(1, 6),
        Fraction(4, 9),
        Fraction(13, 18),
    ]


def test_an_uneven_contest_agrees_with_brute_force():
    ends = Counter()
    for new in D6:
        hands = Counter(best_match((2, 2, 5, new, *own)) for own in product(D6, D6))
        for (first, a), (second, b), (theirs, c) in product(hands.items(), repeat=3):
            ours = max(first, second)
            end = "win" if ours > theirs else "tie" if ours == theirs else "lose"
            ends[end if succeeds(max(ours, theirs)) else "nobody succeeds"] += a * b * c
    assert odds.contest_odds((2, 2, 5), 1, 2, 1) == {end: Fraction(n, 6**7) for end, n in ends.items()}


def test_every_use_of_a_cliche_agrees_with_brute_force(table, character):
    table.type("/action Dash vs Knuckles = 2 4 4 / 2 6 / 4 1")
    action, dash = table.state.action, character("Dash")
    uses = odds.advice(table.state, action, dash)
    assert {use.way for use in uses} == {"personal", "drama", "up", "down", "hinder"}
    for use in uses:
        falls = [(use.faces(action)[0] + use.step,)] if use.step else list(product(D6, repeat=len(use.dice)))
        wins = 0
        for faces in falls:
            ours, theirs = (each.match for each in use.landing(action, faces).rollers)
            wins += succeeds(ours) and ours > theirs
        assert odds.prospect(action, dash.id, use).success == Fraction(wins, len(falls))


def test_advice_finds_the_certain_nudge(table):
    table.type("/action Dash vs Knuckles = 2 4 5 / 4 1 / 6 3")
    assert table.type("/best Dash")[1] == "1. nudge Drama 5 down to 4: 100% to win"
    assert "not in this action" in table.refusal("/best Ida")


def test_the_next_actions_odds_know_the_carried_dice(table):
    table.type("/action Dash now = 3 3 3 1 2")
    assert "failure 0%, double 0%, trips 58%" in table.type("/odds")[1]


def test_rolling_from_the_shell():
    def run(*args):
        return CliRunner().invoke(quick.roll, ["bsu", *args], catch_exceptions=False).output

    rolled = json.loads(run("--drama", "3,3,5", "--personal", "3,6", "--json"))
    assert (rolled["outcome"], rolled["set_piece"]) == ("trips", False)
    assert json.loads(run("--drama", "2,2,2,1", "--json"))["set_piece"] is True
    assert len(json.loads(run("--drama-dice", "5", "--json"))["drama"]) == 5
    assert run("--seed", "4") == run("--seed", "4")
    assert "Trips of 3s: success" in run("--drama", "3,3,5", "--personal", "3,6")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"drama": "3,3,7"}, "cannot show 7"),
        ({"drama": "3,3"}, "from 3 to 5"),
        ({"drama": ""}, "needs faces"),
        ({"drama_dice": 0}, "from 3 to 5"),
        ({"drama_dice": 4, "drama": "1,2,3"}, "3 faces, and 4 dice"),
        ({"personal": "1,2,3"}, "3 faces, and 2 dice"),
        ({"personal": "x"}, "--personal"),
    ],
)
def test_the_shell_refuses_impossible_dice(options, reason):
    with pytest.raises(Refusal, match=reason):
        ONE_OFF.roll(rng=Random(1), **{"drama_dice": None, "drama": None, "personal": None} | options)


def test_the_shell_reads_faces_as_the_table_does():
    rolled = ONE_OFF.roll(rng=Random(1), drama_dice=None, drama="335", personal="3 6")
    assert rolled.json["outcome"] == "trips"


def test_odds_roll_whichever_drama_dice_are_not_down():
    assert ONE_OFF.odds(drama_dice=None, drama="3,3") == odds.chart_odds((3, 3), 3)
