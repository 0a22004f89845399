from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.rules.lists import solo_things
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.rules.solo_scenes import KIND
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.characters import Condition
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.story_tables import story_tables
from tests.support.tabletop import Tabletop

PROMPTS = story_tables("bust")


def adventure_of(table):
    return table.ledger.state.desk.adventure


def pending(table):
    return table.state.challenge_of(adventure_of(table).hero)


def foe(table):
    return [*table.state.threats.values()][-1]


def play_to_the_end(table, rng):
    for _ in range(80):
        if adventure_of(table).over:
            return
        view = table.view()
        assert not view.desk.adventure.to_come
        assert bool(hint_of(view)) == bool(view.desk.adventure.now and not view.desk.adventure.ends)
        table.choose(rng.choice([each for each in prompt_of(view).choices if not each.form]))
    pytest.fail("The adventure never ended.")


def test_many_adventures_reach_an_ending_by_any_choices():
    endings = Counter()
    for seed in range(30):
        table = Tabletop("bust", solo=True, seed=seed)
        play_to_the_end(table, Random(seed))
        assert "== The End ==" in table.story()
        assert len(adventure_of(table).ends) == 3
        endings[adventure_of(table).ends[-1]] += 1
        assert adventure_of(table).ends[-1] != "won" or foe(table).tricks
    assert table.replayed().game == table.state
    assert endings["won"] > 10 and endings["lost"] and endings["fallen"]


def test_deadly_deceit_works_only_on_an_obstacle_that_can_be_fooled():
    fooled = {}
    for seed in range(12):
        table = Tabletop("bust", solo=True, seed=seed)
        hero = table.state.characters[adventure_of(table).hero]
        state = table.state.with_character(replace(hero, condition=Condition(power_up="Deadly Deceit")))
        rating = dict(bouts(state, pending(table))[0].rating)
        fooled[adventure_of(table).now.kind.split()[0]] = "Deadly Deceit" in rating
    assert fooled == {"talk": True, "sneak": True, "feat": False, "wits": False}
    assert set(solo_things()) <= {scene.foe for scene in PROMPTS.scene}


def test_every_prompt_fills_and_names_known_trouble():
    closings = (
        PROMPTS.won,
        PROMPTS.lost,
        PROMPTS.triumphs,
        PROMPTS.victories,
        PROMPTS.defeats,
        PROMPTS.falls,
    )
    texts = [*PROMPTS.twists, *(text for group in closings for text in group)]
    texts += [each.text for each in (*PROMPTS.goal, *PROMPTS.scene)] + [each.foe for each in PROMPTS.scene]
    assert not any("{" in fill_prompt(text, "Kit", goal) for text in texts for goal in PROMPTS.goal)
    assert Counter(each.act for each in PROMPTS.scene) == {1: 11, 2: 11, 3: 11}
    for scene in PROMPTS.scene:
        first, _, then = KIND.fullmatch(scene.kind).groups()
        assert {first, then} <= ideas().trouble.keys()


def test_the_traits_that_fit_each_trouble_exist():
    stock = ideas()
    groups = (*(tag.traits for tag in stock.tag), *stock.suit.values(), stock.flaw)
    assert set().union(*stock.trouble.values()) <= {idea.name for group in groups for idea in group}


def test_describing_earns_style_for_one_play():
    table = Tabletop("bust", solo=True)
    table.type("Hm.")
    assert pending(table).stakes.style == 0
    table.type("I go in through the skylight, feet first.")
    table.choose("deal")
    assert table.state.play.results[0].hand.terms.aces_to == 2
    assert pending(table).stakes.style == 0


@pytest.mark.parametrize(
    ("cards", "side"), [("AS AH AD AC 2S 2H 2D 2C", "edges"), ("KS KH KD QS QH QD QC JS JH JD JC", "drags")]
)
def test_the_obstacle_tilts_the_first_play_against_the_foe(cards, side):
    table = Tabletop("bust", solo=True)
    dealt = cards.split()[: table.state.standing[0].cards + cards.count("K")]
    table.type(f"/deal = {' '.join(dealt)}")
    assert pending(table).stakes.foes == (foe(table).id,)
    assert getattr(pending(table).stakes, side)


@pytest.mark.parametrize("line", ["/cancel", "/propose 0", "/random", "/trait Juggling 3", "/edit name Zed"])
def test_no_move_of_the_players_leaves_the_adventure_stuck(line):
    table = Tabletop("bust", solo=True)
    table.type(line)
    assert pending(table).stakes.cards is None and pending(table).waived
    table.choose("deal")
    table.type(line.replace("3", "4").replace("Zed", "Zoe"))
    play_to_the_end(table, Random(1))


def test_withdrawing_loses_a_scene_and_the_next_starts_afresh():
    table = Tabletop("bust", solo=True)
    table.type("/withdraw", "/onward")
    assert adventure_of(table).ends == ("lost",)
    assert foe(table).name == adventure_of(table).now.foe and len(table.state.standing) == 2


def test_winning_the_second_scene_earns_a_joker_worth_two_levels():
    for seed in range(20):
        table = Tabletop("bust", solo=True, seed=seed)
        while len(adventure_of(table).ends) < 2 or not adventure_of(table).now:
            table.choose(table.prompt().choices[0])
        assert bool(table.state.jokers) == (adventure_of(table).ends[1] == "won")
        if table.state.jokers:
            break
    obstacle = table.state.standing[0].id
    table.choose("Joker")
    assert (table.state.threats[obstacle].injury, table.state.jokers) == (2, ())


@pytest.mark.parametrize("chance", [10, 35, 50, 70, 90])
def test_match_lands_near_its_chance(chance):
    table = Tabletop("bust", ready=True)
    table.type(f"/match Mara with A bear at {chance}", "/deal Mara with Tough =")
    terms = table.state.play.results[0].hand.terms
    assert abs(chance_to_succeed(odds(terms)) - Fraction(chance, 100)) < Fraction(3, 100)
