from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from matinee.commands.moves.people import HOUSE
from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.games.bsu.odds import duel_chance
from matinee.games.bsu.rules.cliches import cliches_of
from matinee.games.bsu.rules.matching import best_match, succeeds
from matinee.games.bsu.rules.solo_scenes import stock_for
from matinee.games.bsu.state import STUNTS
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.story_tables import story_tables
from tests.support.tabletop import Tabletop


@pytest.fixture
def alone():
    return Tabletop("bsu", solo=True)


def clocks(table):
    adventure = table.view().desk.adventure
    return adventure.progress, adventure.trouble


def give_foes(table, stars):
    for foe in [each for each in table.state.characters.values() if each.npc and each.stars != stars]:
        table.type(f"/edit {foe.name} stars {stars}", by=HOUSE)


def roll(table, drama, hero, foe):
    foes = sum(each.npc for each in table.state.characters.values())
    table.type(f"/roll = {drama} {hero} {foe * foes}")


@pytest.mark.parametrize("seed", range(12))
def test_any_way_through_the_prompts_reaches_an_ending(seed):
    table, rng = Tabletop("bsu", solo=True, seed=seed), Random(seed)
    for _ in range(300):
        view, prompt = table.view(), prompt_of(table.view())
        assert view.desk.adventure.to_come == ()
        story = "\n".join(table.story())
        assert not any(f": {each.title} ==" in story for each in table.ledger.state.desk.adventure.to_come)
        assert bool(hint_of(view)) == bool(view.desk.adventure.now and not view.desk.adventure.ends)
        if not prompt.choices:
            break
        table.choose(rng.choice(prompt.choices))
    assert table.view().desk.adventure.over
    assert table.replayed() == table.ledger.state


def test_a_played_cliche_rests_for_the_scene(alone):
    cliche = next(iter(alone.state.characters.values())).sheet.cliches[0]
    roll(alone, "135", "11", "26")
    alone.type(f"/nudge {cliche} 5 up")
    while alone.state.open_action:
        alone.type("/stand")
    alone.type("/roll")
    assert "in this scene" in alone.refusal(f"/nudge {cliche} {alone.state.action.drama[0]} up")
    assert "only to shed Karma" in alone.refusal(f"/hinder {cliche}")


def test_a_full_set_marks_two_and_makes_cliches_fresh(alone):
    # With no stars, a foe cannot touch the Drama Dice.
    give_foes(alone, stars=0)
    cliche = next(iter(alone.state.characters.values())).sheet.cliches[0]
    roll(alone, "665", "66", "12")
    alone.type(f"/nudge {cliche} 5 up", "/stand")
    assert clocks(alone) == (2, 0)
    alone.type("/roll", f"/nudge {cliche} 6 down")
    assert alone.state.action.drama[0] == 5


def test_losing_marks_trouble_and_calls_for_damage(alone):
    roll(alone, "135", "26", "55")
    alone.type("/stand")
    assert clocks(alone) == (0, 1)
    alone.type("/roll = 123", "/stand")
    hero = alone.state.characters[alone.view().me.acting]
    assert (hero.karma, len(hero.temporary), clocks(alone)) == (1, 1, (0, 1))


def test_a_tie_marks_trouble_and_hurts_nobody(alone):
    give_foes(alone, stars=0)
    roll(alone, "666", "66", "66")
    alone.type("/stand", "/roll")
    assert (clocks(alone), len(alone.state.action.drama)) == ((0, 1), 4)


def test_the_opposition_answers_a_nudge_but_never_nudges_back(alone):
    give_foes(alone, stars=1)
    cliche = next(iter(alone.state.characters.values())).sheet.cliches[0]
    roll(alone, "146", "55", "44")
    alone.type(f"/nudge {cliche} 4 up", "/stand")
    assert len(alone.state.open_action.spent) == 2
    assert "nudges Drama 5" not in alone.story()[-1]


def test_a_set_piece_left_blank_is_narrated(alone):
    give_foes(alone, stars=0)
    roll(alone, "555", "55", "12")
    alone.type("/stand", "/setpiece")
    assert alone.state.set_piece.text in stock_for(alone.view().desk.adventure.now.kind).set_pieces


def test_withdrawing_in_mid_action_leads_on(alone):
    alone.type("/roll", "/withdraw", "/look", "/onward", "/roll")
    assert (alone.view().desk.adventure.ends, len(alone.state.action.drama)) == (("lost",), 3)


def test_solo_moves_are_refused_at_a_table_with_a_director(table):
    assert "solo game" in table.refusal("/roll")


def test_the_prompts_are_many_and_all_fill():
    prompts = story_tables("bsu")
    assert len(prompts.goal) >= 12
    assert all(sum(each.act == act for each in prompts.scene) >= 11 for act in (1, 2, 3))
    assert {each.kind for each in prompts.scene} == set(STUNTS)
    assert all(stock_for(kind).set_pieces for kind in STUNTS)
    texts = [text for each in prompts.scene for text in (each.text, each.foe)]
    for name in ("twists", "won", "lost", "triumphs", "victories", "defeats", "falls"):
        texts += getattr(prompts, name)
    for goal in prompts.goal:
        assert not any("{" in fill_prompt(text, "Jo", goal) for text in (goal.text, *texts))


def test_the_duel_agrees_with_brute_force():
    pairs = list(product(range(1, 7), repeat=2))
    won = lost = 0
    for drama in product(range(1, 7), repeat=3):
        foe = Counter(best_match(drama + pair) for pair in pairs)
        hero = Counter(
            best_match(
                drama + tuple(old if old == face else new for old, new in zip(first, second, strict=True))
            )
            for first in pairs
            for face in [best_match(drama + first).face]
            for second in pairs
        )
        for (ours, a), (theirs, b) in product(hero.items(), foe.items()):
            won += a * b * (succeeds(ours) and ours > theirs)
            lost += a * b * (succeeds(theirs) and theirs > ours)
    assert duel_chance(1, (0,)) == Fraction(won, won + lost)
    assert duel_chance(3, (3,)) == Fraction(1, 2)


@pytest.mark.parametrize("chance", [45, 55, 65, 75, 85])
def test_match_lands_near_its_chance(table, character, chance):
    table.type("/drop Train roof")
    known = set(table.state.characters)
    (answer,) = table.type(f"/match Dash with Bouncer at {chance}")
    foes = [
        len(cliches_of(table.state, each)) for id, each in table.state.characters.items() if id not in known
    ]
    made = duel_chance(len(cliches_of(table.state, character("Dash"))), tuple(foes))
    assert abs(made * 100 - chance) <= 5
    assert f"{round(made * 100)}%" in answer
