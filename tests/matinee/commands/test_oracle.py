from collections import Counter

import pytest

from matinee.commands.moves.oracle import LIKELIHOODS, oracle_answer
from matinee.games.core.refusals import Illegal
from matinee.games.core.story_tables import sparks, story_tables
from matinee.games.listing import GAMES
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize("chance", LIKELIHOODS.values())
def test_the_oracle_says_yes_as_often_as_it_is_told_to(chance):
    answers = Counter(oracle_answer(roll, chance) for roll in range(1, 101))
    assert answers["Yes."] + answers["Yes, but…"] + answers["Yes, and…"] == chance
    assert answers["Yes, but…"] == answers["Yes, and…"] == chance // 5
    assert answers["No, but…"] == answers["No, and…"] == (100 - chance) // 5


@pytest.mark.parametrize(
    "line",
    [
        "/oracle likely Is it locked?",
        "/oracle Is it locked? likely",
        "/oracle Is it locked likely",
        "/oracle Likely: Is it locked",
        "/oracle Is it locked (likely)",
    ],
)
def test_a_likelihood_may_stand_at_either_end(line):
    table = Tabletop("bust")
    table.type(line)
    assert table.story()[-1].startswith("* Oracle (likely): Is it locked? ")


@pytest.mark.parametrize(
    ("ending", "odds"), [(" not likely", "unlikely"), (" very unlikely", "remote"), (", sure", "sure")]
)
def test_a_likelihood_may_be_put_in_other_words(ending, odds):
    table = Tabletop("bust")
    table.type(f"/oracle Is it locked{ending}")
    assert table.story()[-1].startswith(f"* Oracle ({odds}): Is it locked? ")


def test_a_word_of_the_question_is_not_taken_for_a_likelihood():
    table = Tabletop("bust")
    assert table.type("/oracle Is the island remote") == [
        "That was asked at even odds. If “remote” was the odds, put it first."
    ]
    assert table.story()[-1].startswith("* Oracle (even): Is the island remote? ")


def test_a_gms_prompts_are_private_and_a_player_must_ask_the_gm():
    table = Tabletop("bust")
    ana = table.admit("Ana")
    before = table.story(ana)
    table.type("/twist", "/prompt", "/oracle Rain?")
    assert table.story(ana) == before
    assert len(table.story()) == len(before) + 3
    assert table.refusal("/twist", by=ana) == "Ask the Buster."


@pytest.mark.parametrize("game", GAMES)
def test_a_spark_is_an_action_and_a_theme(game):
    table = Tabletop(game, solo=True)
    table.type("/spark")
    action, theme = table.story()[-1].removeprefix("* Spark: ").split(" · ")
    assert action in sparks().actions and theme in (*sparks().themes, *story_tables(game).themes)


def test_a_gms_spark_is_private():
    table = Tabletop("bust")
    ana = table.admit("Ana")
    table.type("/spark")
    assert "Spark" in table.story()[-1] and not any("Spark" in line for line in table.story(ana))


def test_a_game_with_no_solo_play_says_so(monkeypatch):
    monkeypatch.setitem(GAMES, "bust", GAMES["bust"]._replace(solo=False))
    story_tables.cache_clear()
    table = Tabletop("bust", ready=True)
    for line in ("/twist", "/spark", "/match Mara with Thug"):
        assert table.refusal(line) == "Bust has no solo play, and no prompts to draw."
    with pytest.raises(Illegal, match="no solo play"):
        Tabletop("bust", solo=True)
