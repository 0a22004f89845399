from random import Random

import pytest

from matinee.commands.moves.people import HOST
from matinee.games.bsu.game import GAME
from matinee.games.bsu.rules.karma import fatal_karma
from matinee.games.bsu.rules.matching import best_match
from matinee.games.core.rulebook import rules_of
from tests.support.paths import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

EXAMPLE = EXAMPLES / "bsu.txt"
EVERYTHING = {move.word for move in GAME.moves} | {"scene", "set", "undo", "redo", "overrule"}
DICE = {"action", "reroll", "nudge", "hinder", "resolve", "damage", "setpiece"}


def test_the_example_plays_through():
    table = Tabletop("bsu")
    lines = EXAMPLE.read_text(encoding="utf-8").splitlines()
    table.type(*(line for line in lines if line and not line.startswith("#")))
    assert [(each.name, each.stars) for each in table.state.characters.values()] == [
        ("Nova Steele", 4),
        ("Milo", 2),
        ("Gus", 1),
    ]
    rules = {shown.line.rule for shown in table.view().story.forward()}
    assert rules - {""} <= {rule.id for rule in rules_of("bsu")}


@pytest.mark.parametrize("seed", range(6))
def test_random_play_has_no_dead_end_and_replays_and_undoes(seed):
    table, rng = Tabletop("bsu", ready=True, seed=seed), Random(seed)
    people = (HOST, HOST, table.admit("Ana", "Dash"))
    start, played = table.state, []
    for _ in range(8):
        played += play_at_random(table, rng, 15, people, EVERYTHING) + play_at_random(
            table, rng, 20, people, DICE
        )
        if action := table.view().game.open_action:
            assert all(each.match == best_match(action.drama + each.personal) for each in action.rollers)
            assert len(set(action.spent)) == len(action.spent)
        for each in table.state.characters.values():
            assert each.dead or each.karma < fatal_karma(each.stars)
        while table.view().game.open_action:
            table.type("/resolve both")
        table.type("/random")
        table.type(f"/action {list(table.state.characters.values())[-1].name}")
    assert len(played) > 60
    assert table.replayed() == table.ledger.state
    while table.view().last_move:
        table.type("/undo anyway")
    assert table.state == start
