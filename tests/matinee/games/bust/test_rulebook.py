import re
from importlib.resources import files

import pytest

from matinee.commands.moves import moves_of
from matinee.games.bust.game import GAME
from matinee.games.core.rulebook import look_up, rules_of

RULES = rules_of("bust")


def test_every_rule_that_a_line_cites_exists_once():
    source = "".join(each.read_text(encoding="utf-8") for each in files("matinee.games.bust").rglob("*.py"))
    cited, ids = set(re.findall(r'rule="([a-z-]+)"', source)), [rule.id for rule in RULES]
    assert cited and cited <= set(ids)
    assert len(ids) == len(set(ids))


def test_the_rules_name_each_of_the_games_commands_and_no_false_one():
    named = {word for rule in RULES for word in rule.commands}
    assert {move.word for move in GAME.moves if move.word} <= named <= {move.word for move in moves_of(GAME)}


@pytest.mark.parametrize(
    ("words", "id"),
    [
        ("cold fury", "power-ups"),
        ("split", "aces"),
        ("armour", "edges"),
        ("zealous", "approaches"),
        ("outnumbered", "threats"),
        ("heal", "recovery"),
        ("narrow", "breadth"),
        ("sneak", "initiative"),
        ("DP", "development"),
        ("joker", "jokers"),
        ("weedy", "rivals"),
        ("rival ladder", "rivals"),
        ("oratory", "suits"),
        ("poise", "suits"),
        ("guts", "suits"),
        ("shrewd", "suits"),
    ],
)
def test_a_players_words_find_the_rule_first(words, id):
    assert look_up("bust", words)[0].id == id
