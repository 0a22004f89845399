"""Challenges and threats in the words that a Buster would type."""

import subprocess
import sys

import pytest

from tests.matinee.games.bust.tables import BustTable


@pytest.fixture
def table():
    return BustTable("/threat Dock boss 4", "/threat Cousin 2 x 2")


@pytest.mark.parametrize(
    ("words", "hands"),
    [
        ("vs 3", [("a moderate challenge", 3)]),
        ("vs 3 cards with Sword", [("a moderate challenge", 3)]),
        ("vs -1", [("a certainty", -1)]),
        ("vs 0", [("a walkover", 0)]),
        ("hard for the leap", [("the leap", 4)]),
        ("vs very hard with Sword style 2", [("a very hard challenge", 5)]),
        ("vs the climb 4 with Sword style 2", [("the climb", 4)]),
        ('vs "Man with gun" 3', [("Man with gun", 3)]),
        ("vs boss with Sword style 2", [("Dock boss", 4)]),
        ("vs boss 6 with Sword", [("Dock boss", 6)]),
        ("vs thug 3", [("Thug", 3)]),
        ("vs cousins", [("Cousin A", 3), ("Cousin B", 3)]),
        ("vs cousins, boss", [("Cousin A", 4), ("Cousin B", 4), ("Dock boss", 6)]),
        ("vs roo 5 rival Boxing", [("Roo", 5)]),
    ],
)
def test_what_is_faced(table, words, hands):
    table.type(f"/play Kit {words} outcome impasse")
    assert [(each.against, sum(cards for _, cards in each.rating)) for each in table.results] == hands


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/play Kit vs boss stlye 2", "No foe here is called “boss stlye 2”"),
        ("/play Kit vs bsos with Sword style 2", "No foe here is called “bsos”"),
        ("/play Kit vs Bear", "a name and its cards"),
        ("/play Kit vs cousin", "could be Cousin A or Cousin B"),
        ("/play Kit vs 99", "from -9 to 40"),
        ("/play Kit 3 vs 4", "one rating"),
        ("/play Kit tricky", "a rating such as 4"),
        ("/threat Bear 99 x2", "from 0 to 40"),
        ("/threat Bear 5 x0", "from 1 to 24"),
        ("/threat all 3", "needs another name"),
        ("/threat kit 3", "is a character"),
    ],
)
def test_a_slip_is_refused(table, line, reason):
    assert reason in table.refusal(line)


def test_a_new_foe_takes_nothing_from_the_last(table):
    table.type("/play Kit 6 for the climb with Sword outcome impasse", "/again vs boss outcome impasse")
    assert (table.results[0].rating, table.results[0].deed) == ((("Dock boss", 4),), "")
    table.type("/again vs cousins drag Mud 1 on Cousin A outcome impasse", "/again vs 2 outcome impasse")
    assert [(each.against, each.rating) for each in table.results] == [("an easy challenge", (("easy", 2),))]


def test_a_challenge_for_all_who_stand(table):
    table.type("/challenge all vs 3")
    assert [(each.stakes.cards, each.stakes.allies) for each in table.state.pending] == [(3, 0), (3, 0)]
    table.type("/injure Roo dead", "/challenge everyone vs boss")
    assert [each.character for each in table.state.pending] == [table.id_of("Kit")]


def test_a_threats_cards_and_count_can_run_on_from_its_name(table):
    table.type("/threat Bear 5 x2", "/threat Thug x2")
    added = [(each.name, each.cards) for each in table.state.standing[3:]]
    assert added == [("Bear A", 5), ("Bear B", 5), ("Thug A", 2), ("Thug B", 2)]


def test_a_threats_letter_does_not_give_a_hidden_one_away(table):
    ana = table.admit("Ana", "Kit")
    table.type("/threat Wolf 3 x 2 hidden", "/threat Wolf 3 x 2")
    assert [each.name for each in table.view(ana).game.standing[3:]] == ["Wolf A", "Wolf B"]
    assert [each.name for each in table.state.standing if each.hidden] == ["Wolf C", "Wolf D"]
    assert "hidden" not in "".join(table.story(ana))
    table.type("/propose vs wolfs", by=ana)
    assert len(table.state.pending[0].stakes.foes) == 2


def test_healing_says_when_there_is_nothing_to_heal(table):
    table.type("/injure Roo dead")
    assert table.refusal("/heal Kit") == "Kit is not injured."
    assert "No living character" in table.refusal("/heal")


def test_a_hand_says_when_no_trait_was_named(table):
    table.type("/play Kit 2 = 2H 3H")
    assert table.story()[-1].endswith("With no trait. Q K explode.")


def test_rolling_and_opening_a_table_load_only_what_they_need():
    script = """
import sys
def loaded(): print(*(name.partition('.bust.')[2] for name in sys.modules if '.bust.' in name))
import matinee.games.bust.cli, screens.bust.drawing; loaded()
import matinee.games.bust.game, screens.bust.screen; loaded()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    rolling, opening = (set(line.split()) for line in run.stdout.splitlines())
    assert rolling == {"cli", "rules", "rules.hand", "state", "state.hand", "text", "text.hands", "drawing"}
    assert not opening & {"odds", "editor", "challenge_form", "boxes", "rules.random_sheets", "solo"}


def test_a_thing_is_damaged_and_not_hurt(table):
    table.type("/threat Deck gun 3 inanimate", "/injure Deck", "/injure Deck 2")
    assert table.story()[-2:] == ["* Deck gun is damaged.", "* Deck gun is wrecked."]


def test_a_named_challenge_can_be_overruled_and_reopened(table):
    table.type("/play Kit vs the climb 2 with Sword = 9H 8H", "/overrule outcome to decisive bust")
    assert (table.results[0].against, table.results[0].outcome) == ("the climb", "decisive bust")
    assert table.replayed() == table.ledger.state
