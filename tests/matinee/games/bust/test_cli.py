from fractions import Fraction
from random import Random

import click
import pytest

from matinee.games.bust.cli import ONE_OFF
from matinee.games.bust.rules.hand import cards_left
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.core.refusals import Refusal


def options(params, *words):
    command = click.Command("bust", params=[*ONE_OFF.params, *params])
    return command.make_context("bust", list(words), ignore_unknown_options=True).params


def roll(line, cards=None, seed=1):
    typed = [] if cards is None else ["--cards", cards]
    return ONE_OFF.roll(rng=Random(seed), **options(ONE_OFF.roll_params, *line.split(), *typed)).json


def odds(line, seen=""):
    return ONE_OFF.odds(**options(ONE_OFF.odds_params, *line.split(), "--seen", seen))


@pytest.mark.parametrize(
    ("line", "cards", "result", "outcome"),
    [
        ("2", "7H KS 6D", 26, "minor bust"),
        ("2 --explode-from none", "7H KS", 20, "impasse"),
        ("2 --explode-from none --yes-no", "9H KS", 22, "minor bust"),
        ("2 --stretched", "7H KS 6D", 26, "impasse"),
        ("3 --adjust 2 --traits 7 --aces-to 2 --bust 14", "5H QD 6H", 18, "minor bust"),
        (
            "5 --adjust -1 --tricks 2 --aces-to 3 --traits 8 --bust 14",
            "JH 9C 3H 8H 4H",
            -5,
            "decisive success",
        ),
        (
            "7 --explode-from J --aces-to 2 --traits 23 --approach zealous",
            "6S 2S QS JC 3S 9S 3C 10S AC",
            8,
            "decisive success",
        ),
        ("1 --flaws 4", "9c", 13, "significant success"),
        ("0 --traits 18", None, -18, "spectacular success"),
        ("-1 --traits 18", None, -25, "spectacular success"),
    ],
)
def test_typed_hands(line, cards, result, outcome):
    rolled = roll(line, cards)
    assert (rolled["result"], rolled["outcome"]) == (result, outcome)


def test_a_seed_repeats_a_hand():
    assert roll("6", seed=5) == roll("6", seed=5) != roll("6", seed=6)


@pytest.mark.parametrize(
    ("line", "cards", "cause"),
    [
        ("2", "7H KS", "too few"),
        ("2", "", "too few"),
        ("2", "7H 8S 9D", "9D would not be used"),
        ("0", "7H", "nothing to type in"),
        ("2", "7H 7H", "already in this hand"),
        ("2", "7H 1X", "not a card"),
        ("41", None, "CARDS must be from -9 to 40"),
        ("2 --tricks 4", None, "--tricks must be from 0 to 3"),
        ("2 --traits -1", None, "--traits must be"),
        ("2 --aces-to 5", None, "--aces-to must be"),
        ("2 --explode-from 9", None, "--explode-from must be"),
        ("2 --explode-from Z", None, "not a rank"),
    ],
)
def test_bad_input_names_its_cause(line, cards, cause):
    with pytest.raises(Refusal, match=cause):
        roll(line, cards)


def test_odds_leave_out_the_cards_seen():
    chances = odds("1 --bust 7", " ".join(cards_left(["2H", "7S", "8S", "QD"])))
    assert tuple(chances) == OUTCOMES
    assert {outcome: chance for outcome, chance in chances.items() if chance} == {
        "minor success": Fraction(1, 4),
        "impasse": Fraction(1, 2),
        "minor bust": Fraction(1, 4),
    }


def test_a_card_cannot_be_seen_twice():
    with pytest.raises(Refusal, match="K♠ twice"):
        odds("3", "KS 2H ks")
