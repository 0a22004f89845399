import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from matinee.commands.moves import moves_of
from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.refusals import Refusal
from matinee.games.core.rulebook import rules_of
from matinee.games.core.solo import story_tables
from matinee.games.scattershot.game import GAME
from matinee.games.scattershot.ideas import ideas
from matinee.games.scattershot.mib import odds, success_in
from tests.matinee.games.scattershot.tables import duel, last, member
from tests.support.paths import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

WORDS = {move.word for move in GAME.moves}
PLAY = {"check", "attack", "flurry", "continue", "resist", "allow", "buy", "sell", "accept", "pass", "act"}


def test_the_example_plays_through():
    table = Tabletop("scattershot")
    lines = (EXAMPLES / "scattershot.txt").read_text("utf-8").splitlines()
    table.type(*(line for line in lines if line and not line.startswith("#")))
    assert member(table, "Baron").sheet.disadvantages == ("Publicly bald",)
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


def test_opening_a_table_loads_no_form_and_no_solo_code():
    script = "import sys, matinee.games.scattershot.game, screens.scattershot.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    ours = {name.rpartition(".")[2] for name in loaded.split() if "scattershot" in name}
    assert not ours & {"editor", "roll_forms", "bargain_forms", "solo", "approaches", "ideas", "ready"}


def _check_invariants(table, people):
    state = table.state
    if state.fight:
        fighters = state.fight.fighters
        assert len(set(fighters)) == len(fighters) >= 2
        assert not any(state.members[each].hidden for each in fighters)
        assert all(each.taken + each.forfeited <= 2 for each in state.fight.actions.values())
    cues = {by: prompt_of(table.view(by)) for by in people}
    if state.fight or state.engagement or state.junctures:
        assert any(cue and cue.choices for cue in cues.values()), "nobody can go on"
    hidden = [each.id for each in state.members.values() if each.hidden]
    assert not any(repr(each) in repr(table.view("Ana").game) for each in hidden)
    return cues


@pytest.mark.parametrize("seed", range(4))
def test_random_play_has_no_dead_end_and_replays_and_undoes(seed):
    table, rng = Tabletop("scattershot", ready=True, seed=seed), Random(seed)
    people = ("host", table.admit("Ana", "Isaude"), table.admit("Ben", "Pim"))
    start = table.state
    for _ in range(90):
        words = PLAY if rng.random() < 0.6 else WORDS | {"set", "overrule", "scene"}
        play_at_random(table, rng, 2, people, words)
        by, cue = rng.choice(list(_check_invariants(table, people).items()))
        if lines := [choice.line for choice in cue.choices if not choice.form] if cue else []:
            table.type(rng.choice(lines), by=by)
    assert table.ledger.live_moves > 40
    assert table.replayed() == table.ledger.state
    while table.ledger.live_moves:
        table.type("/undo anyway")
    assert table.state == start


def play_alone(seed, pick):
    table = Tabletop("scattershot", solo=True, seed=seed)
    for _ in range(120):
        view = table.view()
        if view.desk.adventure.over:
            return table
        assert view.desk.adventure.to_come == ()
        assert bool(hint_of(view)) == (not view.desk.adventure.ends)
        line = pick(prompt_of(view).choices).line
        if line == "/buy":
            line += " " + ", ".join(["a scrape"] * last(table).price)
        table.type({"/describe": "And then it all changes.", "/resist": "/resist Power"}.get(line, line))
    pytest.fail("the tale did not end")


@pytest.mark.parametrize("seed", range(16))
def test_a_solo_game_reaches_its_ending_by_the_cue_alone(seed):
    table = play_alone(seed, Random(seed).choice if seed % 2 else lambda choices: choices[0])
    assert len(table.view().desk.adventure.ends) == 3
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize("seed", range(4))
def test_a_solo_game_survives_anything_that_its_player_types(seed):
    table, rng = Tabletop("scattershot", solo=True, seed=seed), Random(seed)
    for _ in range(60):
        play_at_random(table, rng, 2, words=WORDS - {"dismiss"} | {"onward"})
        assert table.view().desk.adventure.over or prompt_of(table.view()).choices


def _solo_talk():
    tables = (Tabletop("scattershot", solo=True, seed=seed) for seed in range(20))
    table = next(each for each in tables if each.view().desk.adventure.now.kind != "fight")
    hero, foe = table.state.members.values()
    return table, hero, f'/check 12 vs "{foe.name}"', foe.sheet.rating + 2


def test_alone_a_near_miss_waits_and_buying_it_costs_strain():
    table, hero, check, resistance = _solo_talk()
    table.type(f"{check} = 5 5 5 {resistance - 8}")
    assert (last(table).margin, table.view().desk.adventure.trouble) == (-1, 0)
    # The foe has seen it once, and resists at one more.
    table.type("/stand", f"{check} = 5 5 5 {resistance - 7}", "/buy a scrape")
    adventure = table.view().desk.adventure
    assert (adventure.progress, adventure.trouble, str(*member(table, hero.name).residuals)) == (
        1,
        1,
        "-1 Strain",
    )


def test_every_prompt_fills_and_every_scene_is_of_a_known_kind():
    prompts = story_tables("scattershot")
    closings = (
        *prompts.won,
        *prompts.lost,
        *prompts.triumphs,
        *prompts.victories,
        *prompts.defeats,
        *prompts.falls,
    )
    scenes = (text for scene in prompts.scene for text in (scene.text, scene.foe))
    for text in (*closings, *prompts.twists, *scenes, *(goal.text for goal in prompts.goal)):
        assert "{" not in fill_prompt(text, "Kit", prompts.goal[0])
    assert {scene.kind for scene in prompts.scene} == set(ideas().kinds)


@pytest.mark.parametrize("chance", [10, 35, 50, 70, 95])
def test_opposition_is_matched_to_a_chance(chance):
    table = duel(f"/match Mara with Rival at {chance}")
    made = success_in(odds(13, 7, member(table, "Rival").sheet.rating))
    assert abs(made - Fraction(chance, 100)) < Fraction(4, 100)
    with pytest.raises(Refusal, match="already someone"):
        table.type("/match Mara with Rival")
