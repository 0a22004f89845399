from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from matinee.commands.moves.solo import FoundSolo
from matinee.commands.moves.solo.prompts import way_line
from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.rules.lists import solo_things
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.rules.solo_scenes import fitting_plan, solo_obstacles, solo_troubles, troubles_of
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.sheet import Sheet, Trait, Trick
from matinee.games.bust.state.characters import Condition
from matinee.games.core.adventure import FINAL_ACT, WayOn
from matinee.games.core.odds import percent
from matinee.games.core.story_tables import sidelines, story_tables
from tests.support.solo import adventure, play_out, random_choice
from tests.support.tabletop import Tabletop

STORY, SIDELINES = story_tables("bust"), sidelines("bust")
SCENES = [
    *STORY.scene,
    *SIDELINES.favour,
    *SIDELINES.feud,
    *(each.scene for each in (*SIDELINES.thread, *SIDELINES.person)),
]
LOW = [
    "2S",
    "2H",
    "2D",
    "2C",
    "3S",
    "3H",
    "3D",
    "3C",
    "4S",
    "4H",
    "4D",
    "4C",
    "5S",
    "5H",
    "5D",
    "5C",
    "6S",
    "6H",
    "6D",
    "6C",
]
HIGH = [
    "QS",
    "QH",
    "QD",
    "QC",
    "JS",
    "JH",
    "JD",
    "JC",
    "10S",
    "10H",
    "10D",
    "10C",
    "9S",
    "9H",
    "9D",
    "9C",
    "8S",
    "8H",
    "8D",
    "8C",
    "7S",
    "7H",
    "7D",
    "7C",
]


def hero(table):
    return table.state.characters[adventure(table).hero]


def pending(table):
    return table.state.challenge_of(adventure(table).hero)


def foe(table):
    return [*table.state.threats.values()][-1]


def labels(table):
    return [each.label for each in table.prompt().choices]


def deal(table, cards):
    """A hand of the first of these cards that are left, with a King's extra card for any that explodes."""
    terms, dealt = bouts(table.state, pending(table))[0].terms, []
    left = (each for each in cards if each not in table.state.seen)
    while sum(not (each[0] == "Q" and terms.explodes(12)) for each in dealt) < terms.cards:
        dealt.append(next(left))
    table.type(f"/deal = {' '.join(dealt)}" if dealt else "/deal")


def finish_scene(table, cards):
    while adventure(table).now:
        deal(table, cards)


def at_the_villain(kind):
    table = Tabletop("bust", solo=True)
    while not adventure(table).ways or adventure(table).ways[0].purpose != "finale":
        finish_scene(table, LOW) if adventure(table).now else table.choose(table.prompt().choices[0])
    table.type(f"/venture The last word kind {kind}")
    while len(table.state.standing) > 1:
        deal(table, LOW)
    return table


def test_every_scene_has_known_troubles_and_its_own_words_for_the_obstacle():
    obstacles = [troubles_of(each.kind)[1] for each in SCENES]
    assert sorted(obstacles) == sorted(solo_obstacles())
    for scene in (*SCENES, *STORY.troubles.values()):
        first, obstacle, then = troubles_of(scene.kind)
        assert solo_troubles()[first].passed and solo_troubles()[then].tricks
        assert getattr(scene, "act", 0) != FINAL_ACT or solo_obstacles()[obstacle].tricks
    foes = {each.foe.lower() for each in (*SCENES, *STORY.troubles.values())}
    assert {each.lower() for each in solo_things()} <= foes


def test_a_way_names_both_troubles_and_fits_a_line():
    lines = [way_line(WayOn("press", each, odds="68%")) for each in STORY.scene if each.act < FINAL_ACT]
    assert "Meet a man in a chophouse (wits 68% then fight, a lead, costs no time)" in lines
    assert max(map(len, lines)) <= 76


def test_the_traits_that_fit_each_trouble_exist():
    stock = ideas()
    groups = (*(tag.traits for tag in stock.tag), *stock.suit.values(), stock.flaw)
    assert set().union(*stock.trouble.values()) <= {idea.name for group in groups for idea in group}


def test_a_trait_of_ones_own_fits_by_the_words_of_its_name():
    sheet = Sheet("Kit", traits=(Trait("Fencing", 8, "tag"), Trait("Fast Talker", 5, "character")))
    assert fitting_plan(sheet, "fight").traits == ("Fencing",)
    assert fitting_plan(sheet, "talk").traits == ("Fast Talker",)
    assert fitting_plan(sheet, "wits").halves == ("Fast Talker", "Fencing")


@pytest.mark.parametrize(("bust", "value"), [(-7, 0), (7, 1), (21, 10), (35, 200)])
def test_any_hero_is_matched_holds_five_aces_at_most_and_reaches_an_ending(bust, value):
    traits = (Trait("Boxing", value, "character", tricks=(Trick("Jab", starred=True),)),) * bool(value)
    table = Tabletop("bust", solo=FoundSolo(sheet=Sheet("Kit", bust=bust, traits=traits)))
    assert hero(table).aces == min(value, 5)
    assert 0.55 < chance_to_succeed(odds(bouts(table.state, pending(table))[0].terms)) < 0.85
    play_out(table)
    assert "== The End ==" in table.story()


def test_a_way_shows_the_chance_of_its_first_hand_with_the_wounds_that_remain():
    table = Tabletop("bust", solo=True, seed=1)
    table.type("/withdraw", "/aftermath", "/venture A brawl kind fight")
    finish_scene(table, HIGH)
    assert (hero(table).health, adventure(table).ends[-1]) == ("helpless", "lost")
    table.type("/aftermath")
    way = adventure(table).ways[0]
    table.type("/onward")
    assert hero(table).health == "hurt" and adventure(table).now.title == way.scene.title
    assert labels(table)[0].startswith(f"deal {way.odds},")


def test_lying_low_mends_every_wound_and_brings_back_two_aces():
    table = Tabletop("bust", solo=True)
    table.type("/withdraw", "/aftermath", "/venture A brawl kind fight")
    finish_scene(table, HIGH)
    table.type("/aftermath")
    table.choose("Lie low")
    assert (hero(table).health, hero(table).aces) == ("unhurt", 7)


def test_the_risk_is_the_chance_of_a_bust_that_bungles_the_obstacle():
    table = Tabletop("bust", solo=True)
    chances = odds(bouts(table.state, pending(table))[0].terms)
    risk = sum(chances[f"{degree} bust"] for degree in ("significant", "decisive", "spectacular"))
    assert labels(table)[0].endswith(f"risk {percent(risk)}")
    assert labels(table)[1].endswith(f"risk {percent(risk + chances['minor bust'])}")


def test_deadly_deceit_works_only_on_an_obstacle_that_can_be_fooled():
    fooled = {}
    for kind in ("fight", "chase", "sneak", "wits"):
        table = Tabletop("bust", solo=True)
        table.type("/withdraw", "/aftermath", f"/venture A try kind {kind}")
        state = table.state.with_character(
            replace(hero(table), condition=Condition(power_up="Deadly Deceit"))
        )
        rating = dict(bouts(state, pending(table))[0].rating)
        fooled[adventure(table).now.kind.split()[0]] = "Deadly Deceit" in rating
    assert fooled == {"talk": True, "sneak": True, "feat": False, "wits": False}


def test_describing_earns_style_for_one_play():
    table = Tabletop("bust", solo=True)
    table.type("Hm.")
    assert pending(table).stakes.style == 0
    table.type("I go in through the skylight, feet first.")
    table.choose("deal")
    assert table.state.play.results[0].hand.terms.aces_to == 2
    assert pending(table).stakes.style == 0


@pytest.mark.parametrize(("cards", "side", "told"), [(LOW, "edges", "passed"), (HIGH, "drags", "bungled")])
def test_the_obstacle_tilts_the_first_play_against_the_foe(cards, side, told):
    table = Tabletop("bust", solo=True)
    (line,) = getattr(solo_obstacles()[table.state.standing[0].name], told)
    while len(table.state.standing) > 1:
        deal(table, cards)
    assert pending(table).stakes.foes == (foe(table).id,)
    assert getattr(pending(table).stakes, side)
    table.type("/cancel")
    assert table.story().count(f"Buster: {adventure(table).told(line)}") == 1


@pytest.mark.parametrize("line", ["/cancel", "/propose 0", "/random", "/trait Juggling 3", "/edit name Zed"])
def test_no_move_of_the_players_leaves_the_adventure_stuck(line):
    table = Tabletop("bust", solo=True)
    table.type(line)
    assert pending(table).stakes.cards is None and pending(table).waived
    table.choose("deal")
    table.type(line.replace("3", "4").replace("Zed", "Zoe"))
    play_out(table, random_choice(Random(1)))
    assert table.replayed().game == table.state


def test_a_try_leaves_the_scene_and_its_deck_alone():
    table = Tabletop("bust", solo=True)
    before = table.state
    table.type("/try Pick the lock odds hard kind sneak")
    assert table.state == before and "tries “Pick the lock” at 4" in table.story()[-1]


def test_every_lead_earns_a_joker_and_enter_spends_aces_only_on_the_villain():
    table = at_the_villain("fight")
    deal(table, HIGH)
    assert hero(table).aces == 5 and labels(table)[0].startswith("Ace")
    table.choose("Joker")
    assert (foe(table).injury, table.state.jokers) == (2, ())


def test_only_the_last_trick_can_kill():
    for tricked, end in ((False, "lost"), (True, "fallen")):
        table = at_the_villain("fight")
        while tricked and not foe(table).tricks:
            deal(table, LOW)
        assert table.prompt().text.endswith("to die." if tricked else "to lose.")
        finish_scene(table, HIGH)
        assert adventure(table).ends[-1] == end


def test_points_are_spent_at_the_books_prices_and_the_sequel_keeps_a_wound():
    table = at_the_villain("fight")
    finish_scene(table, HIGH)
    table.choose("epilogue")
    before = hero(table)
    table.choose("raise")
    (raised,) = set(hero(table).sheet.traits) - set(before.sheet.traits)
    assert before.condition.development - hero(table).condition.development == (
        150 if raised.value < 7 else 250
    )
    table.type("/sequel")
    assert hero(table).health == "hurt" and hero(table).aces == 8


@pytest.mark.parametrize("chance", [10, 35, 50, 70, 90])
def test_match_lands_near_its_chance(chance):
    table = Tabletop("bust", ready=True)
    table.type(f"/match Mara with A bear at {chance}", "/deal Mara with Tough =")
    terms = table.state.play.results[0].hand.terms
    assert abs(chance_to_succeed(odds(terms)) - Fraction(chance, 100)) < Fraction(3, 100)
