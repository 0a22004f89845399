from fractions import Fraction
from random import Random

import pytest

from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.refusals import Refusal
from matinee.games.core.story_tables import story_tables
from matinee.games.scattershot.moves.bargains import Buy
from matinee.games.scattershot.moves.checks import Resist
from matinee.games.scattershot.moves.junctures import Describe
from matinee.games.scattershot.odds import odds, success_in
from matinee.games.scattershot.rules.random_sheets import ideas
from tests.matinee.games.scattershot.tables import character, duel, last
from tests.support.tabletop import Tabletop


def play_alone(seed, pick):
    table = Tabletop("scattershot", solo=True, seed=seed)
    for _ in range(120):
        view = table.view()
        if view.desk.adventure.over:
            return table
        assert view.desk.adventure.to_come == ()
        assert bool(hint_of(view)) == (not view.desk.adventure.ends)
        choice = pick(prompt_of(view).choices)
        if not choice.form:
            table.choose(choice)
        elif choice.answer.move is Buy:
            table.do(Buy(("a scrape",) * last(table).price))
        else:
            table.type({Describe: "And then it all changes.", Resist: "/resist Power"}[choice.answer.move])
    pytest.fail("the adventure did not end")


@pytest.mark.parametrize("seed", range(16))
def test_a_solo_game_reaches_its_ending_by_the_prompt_alone(seed):
    table = play_alone(seed, Random(seed).choice if seed % 2 else lambda choices: choices[0])
    assert len(table.view().desk.adventure.ends) == 3
    assert table.replayed() == table.ledger.state


def _solo_talk():
    tables = (Tabletop("scattershot", solo=True, seed=seed) for seed in range(20))
    table = next(each for each in tables if each.view().desk.adventure.now.kind != "fight")
    hero, foe = table.state.characters.values()
    return table, hero, f'/check 12 vs "{foe.name}"', foe.sheet.rating + 2


def test_alone_a_near_miss_waits_and_buying_it_costs_strain():
    table, hero, check, resistance = _solo_talk()
    table.type(f"{check} = 5 5 5 {resistance - 8}")
    assert (last(table).margin, table.view().desk.adventure.trouble) == (-1, 0)
    # The foe has seen it once, and resists at one more.
    table.type("/stand", f"{check} = 5 5 5 {resistance - 7}", "/buy a scrape")
    adventure = table.view().desk.adventure
    assert (adventure.progress, adventure.trouble, str(*character(table, hero.name).residuals)) == (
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
    made = success_in(odds(13, 7, character(table, "Rival").sheet.rating))
    assert abs(made - Fraction(chance, 100)) < Fraction(4, 100)
    with pytest.raises(Refusal, match="already someone"):
        table.type("/match Mara with Rival")


def test_a_hero_dismissed_between_scenes_must_come_back_before_the_next():
    table = Tabletop("scattershot", solo=True)
    table.type("/withdraw", f"/dismiss {table.view().desk.adventure.hero_name}")
    assert "has left the story. /undo" in table.refusal("/onward")
    table.type("/undo", "/onward")
    assert table.view().desk.adventure.now.act == 2
