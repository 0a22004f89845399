import subprocess
import sys
from random import Random

import pytest

from matinee.commands.moves import moves_of
from matinee.commands.moves.solo import prompt_of
from matinee.games.core.rulebook import rules_of
from matinee.games.scattershot.game import GAME
from tests.matinee.games.scattershot.tables import character, duel
from tests.support.paths import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

WORDS = {move.word for move in GAME.moves}
PLAY = {"check", "attack", "flurry", "continue", "resist", "allow", "buy", "sell", "accept", "pass", "act"}


def test_the_example_plays_through():
    table = Tabletop("scattershot")
    lines = (EXAMPLES / "scattershot.txt").read_text("utf-8").splitlines()
    table.type(*(line for line in lines if line and not line.startswith("#")))
    assert character(table, "Baron").sheet.disadvantages == ("Publicly bald",)
    assert (table.state.fight, table.state.junctures) == (None, [])


def test_the_rules_name_only_real_commands_and_every_result_has_its_rule():
    rules = rules_of("scattershot")
    assert {word for rule in rules for word in rule.commands} <= WORDS
    table = duel("/check Mara Fencing = 7 7", "/buy time", "/check Mara Fencing = 0 0")
    table.type(
        "/flurry Storm vs Guard = 7 7 3 3", "/continue = 1 1 5 5", "/sell shift 5", "/attack Mara Fen vs Dex"
    )
    cited = {shown.line.rule for shown in table.view().story.forward()} - {""}
    assert len(cited) == 6
    assert cited <= {rule.id for rule in rules}


def test_no_command_word_is_also_the_frames():
    words = [move.word for move in moves_of(GAME) if move.word]
    assert len(words) == len(set(words))


def test_opening_a_table_loads_no_form_and_no_solo_gm():
    script = "import sys, matinee.games.scattershot.game, screens.scattershot.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not set(loaded.split()) & {"screens.scattershot.forms", "matinee.games.scattershot.solo"}


def _check_invariants(table, people):
    state = table.state
    if state.fight:
        fighters = state.fight.fighters
        assert len(set(fighters)) == len(fighters) >= 2
        assert not any(state.characters[each].hidden for each in fighters)
        assert all(each.taken + each.forfeited <= 2 for each in state.fight.actions.values())
    prompts = {by: prompt_of(table.view(by)) for by in people}
    if state.fight or state.engagement or state.junctures:
        assert any(prompt and prompt.choices for prompt in prompts.values()), "nobody can go on"
    hidden = [each.id for each in state.characters.values() if each.hidden]
    assert not any(repr(each) in repr(table.view("Ana").game) for each in hidden)
    return prompts


@pytest.mark.parametrize("seed", range(4))
def test_random_play_has_no_dead_end_and_replays_and_undoes(seed):
    table, rng = Tabletop("scattershot", ready=True, seed=seed), Random(seed)
    people = ("host", table.admit("Ana", "Isaude"), table.admit("Ben", "Pim"))
    start = table.state
    for _ in range(90):
        words = PLAY if rng.random() < 0.6 else WORDS | {"set", "overrule", "scene"}
        play_at_random(table, rng, 2, people, words)
        by, prompt = rng.choice(list(_check_invariants(table, people).items()))
        if whole := [choice for choice in prompt.choices if not choice.form] if prompt else []:
            table.choose(rng.choice(whole), by)
    assert table.ledger.live_moves > 40
    assert table.replayed() == table.ledger.state
    while table.ledger.live_moves:
        table.type("/undo anyway")
    assert table.state == start


@pytest.mark.parametrize("seed", range(4))
def test_a_solo_game_survives_anything_that_its_player_types(seed):
    table, rng = Tabletop("scattershot", solo=True, seed=seed), Random(seed)
    for _ in range(60):
        play_at_random(table, rng, 2, words=WORDS - {"dismiss"} | {"onward"})
        assert table.view().desk.adventure.over or prompt_of(table.view()).choices
    assert table.ledger.live_moves > 5
