from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from matinee.commands.moves.people import HOUSE
from matinee.commands.moves.solo import FoundSolo
from matinee.games.bsu.odds import duel_chance
from matinee.games.bsu.rules.cliches import cliches_of
from matinee.games.bsu.rules.matching import best_match, succeeds
from matinee.games.bsu.rules.solo_scenes import fresh_cliches, stock_for
from matinee.games.bsu.sheet import Sheet
from matinee.games.bsu.solo.chances import action_chance, lone_chance
from matinee.games.bsu.state import STUNTS
from matinee.games.core.odds import percent
from matinee.games.core.story_tables import story_tables
from tests.support.solo import adventure, play_out, random_choice
from tests.support.tabletop import Tabletop

DASH = Sheet("Dash", "Cop", cliches=("Bad Knee", "Never Brakes", "Lucky Lighter"))
FACES = range(1, 7)


@pytest.fixture
def alone():
    """Dash against a foe who has no Cliches, with no luck either way."""
    table = Tabletop("bsu", solo=FoundSolo(sheet=DASH))
    face_a_goon(table)
    return table


def face_a_goon(table):
    for each in (*table.state.scenery.values(), *table.state.npcs):
        table.type(f"/drop {each.name}", by=HOUSE)
    table.type("/extra Goon", by=HOUSE)


def hero(table):
    return table.state.party[0]


def clocks(table):
    return adventure(table).progress, adventure(table).trouble


def in_hand(table):
    return [each.name for each in fresh_cliches(table.state, hero(table))]


def labels(table):
    return [each.label for each in table.prompt().choices]


def win_a_scene(table):
    table.type("/roll = 551 55 12", "/stand", "/roll = 2 55 13", "/stand")


def lose_the_movie(table):
    while not adventure(table).over:
        table.type("/withdraw" if adventure(table).now else "/onward")


@pytest.mark.parametrize("seed", range(3))
def test_any_way_through_the_prompts_reaches_an_ending(seed):
    table = Tabletop("bsu", solo=True, seed=seed)
    play_out(table, random_choice(Random(seed)))
    assert "== The End ==" in table.story()
    assert table.replayed() == table.ledger.state


def test_each_choice_shows_its_chance_and_its_price(alone):
    alone.type("/roll = 146 55 44")
    assert labels(alone) == ["nudge 4 to 5, 100%", "stand: +1 trouble", "go big 100%: +2 for 2 Cliches"]
    alone.choose("go big")
    assert (clocks(alone), in_hand(alone)) == ((2, 0), ["Lucky Lighter", "Cop"])


def test_a_long_shot_is_not_the_first_choice(alone):
    alone.type("/roll = 625 26 26")
    assert labels(alone) == ["stand: +1 trouble", "reroll 2, 17%"]


def test_only_two_played_cliches_come_back_between_scenes_and_all_by_lying_low(alone):
    alone.type("/roll = 135 11 26", *(f"/nudge {each} {5 - n} down" for n, each in enumerate(DASH.cliches)))
    alone.type("/stand", "/roll")
    assert "resting" in alone.refusal("/reroll Bad Knee")
    alone.type("/withdraw", "/onward")
    assert in_hand(alone) == ["Bad Knee", "Never Brakes", "Cop"]
    alone.type("/undo", "/aftermath")
    alone.type("/hurt Dash", by=HOUSE)
    alone.choose("Lie low")
    assert (in_hand(alone)[:4], hero(alone).karma) == ([*DASH.cliches, "Cop"], 0)


def test_a_temporary_cliche_is_gone_once_played(alone):
    alone.type("/temporary Dash Furious", "/roll = 135 11 26", "/nudge Furious 5 up", "/withdraw", "/onward")
    assert hero(alone).temporary == ()


def test_a_full_set_makes_cliches_fresh(alone):
    alone.type("/roll = 665 66 12", "/nudge Bad Knee 5 up", "/stand")
    assert (clocks(alone), len(in_hand(alone))) == ((2, 0), 4)


@pytest.mark.parametrize(
    ("dice", "trouble", "damage"),
    [("135 26 55", 1, False), ("155 26 55", 2, True), ("666 66 66", 1, False), ("135 26 24", 1, True)],
    ids=["beaten", "beaten by Quads", "a tie", "Failure all round"],
)
def test_what_a_lost_action_costs(alone, dice, trouble, damage):
    alone.type(f"/roll = {dice}", "/stand")
    assert (clocks(alone), labels(alone)[0].startswith("resist")) == ((0, trouble), damage)


def test_shedding_karma_takes_a_fresh_cliche(alone):
    alone.type("/roll = 135 11 26")
    assert "only to shed Karma" in alone.refusal("/hinder Bad Knee")
    alone.type("/hurt Dash", by=HOUSE)
    alone.type("/nudge Cop 5 up")
    assert "resting" in alone.refusal("/hinder Cop")
    alone.choose("shed Karma")
    assert (hero(alone).karma, in_hand(alone)) == (0, ["Never Brakes", "Lucky Lighter"])


@pytest.mark.parametrize(("place", "hand"), [("Movie luck", (1, 4)), ("Bad luck", (4, 2))])
def test_the_foe_and_then_luck_play_before_the_hero(alone, place, hand):
    alone.type("/edit Goon stars 1 cliches Fights Dirty", f"/place {place} cliches Ice", by=HOUSE)
    alone.type("/roll = 135 12 56 5 4")
    assert [each.personal for each in alone.state.action.rollers] == [hand, (5, 5)]
    assert "already" in alone.refusal("/reroll Ice for Dash")


def test_a_way_on_shows_the_chance_that_its_scene_opens_with(alone):
    while not adventure(alone).ways or adventure(alone).ways[0].purpose != "finale":
        alone.type(
            "/withdraw" if adventure(alone).now else "/onward" if adventure(alone).ways else "/aftermath"
        )
    shown = adventure(alone).ways[0].odds
    alone.type("/onward")
    assert labels(alone) == [f"roll {shown} with one Cliche"]


def test_the_chance_of_an_action_agrees_with_brute_force():
    drama, pairs = (1, 3, 3, 4, 6), list(product(FACES, repeat=2))
    nudged = [
        (*drama[:at], face + step, *drama[at + 1 :])
        for at, face in enumerate(drama)
        for step in (-1, 0, 1)
        if face + step in FACES
    ]

    def wins(dice, ours, theirs):
        return succeeds(match := best_match(dice + ours)) and match > best_match(dice + theirs)

    def best(ours, theirs):
        rerolls = [pairs, *([(kept, face) for face in FACES] for kept in ours)]
        chances = [Fraction(sum(wins(drama, hand, theirs) for hand in each), len(each)) for each in rerolls]
        return max(*chances, any(wins(dice, ours, theirs) for dice in nudged))

    def after_bad_luck(hand):
        face = best_match(drama + hand).face
        return [tuple(b if a == face else a for a, b in zip(hand, new, strict=True)) for new in pairs]

    value = {ours: sum(best(ours, theirs) for theirs in pairs) / Fraction(36) for ours in pairs}
    assert action_chance(drama, 0, 0, with_cliche=True) == sum(value.values()) / 36
    unlucky = [value[hand] for first in pairs for hand in after_bad_luck(first)]
    assert action_chance(drama, -1, 0, with_cliche=True) == sum(unlucky) / len(unlucky)


def test_a_try_spends_nothing(alone):
    alone.type("/try Jump the gap odds desperate = 135 11")
    assert f"at {percent(lone_chance(3, 0))}: success" in "".join(alone.story()[-2:])
    assert (lone_chance(3, 0), alone.state.action) == (Fraction(1656, 7776), None)


def test_a_weak_hero_is_made_a_lead():
    sheet = hero(Tabletop("bsu", solo=FoundSolo(sheet=Sheet("Pip", "Clerk", 0, cliches=("Timid",))))).sheet
    assert (sheet.stars, len(sheet.cliches), sheet.cliches[0]) == (3, 3, "Timid")


def test_a_solo_sequel_follows_the_games_own_rules(alone):
    alone.type("/hurt Dash leaving Bloodied", by=HOUSE)
    lose_the_movie(alone)
    alone.type("/sequel Home: Find my brother")
    assert (hero(alone).stars, hero(alone).karma, hero(alone).temporary) == (4, 0, ())
    assert (adventure(alone).goal.title, alone.state.movie) == ("Home", 2)


def test_a_directors_sequel_takes_the_whole_line_as_its_title(table):
    table.type("/sequel Home: Find my brother")
    assert "== Movie 2: Home: Find my brother ==" in table.story()
    assert table.type("/help sequel")[-1].endswith("/sequel [TITLE]")


def test_the_first_reward_is_a_cliche_and_later_ones_are_tools_for_winning(alone):
    lose_the_movie(alone)
    alone.type("/aftermath", "/reward Back for More")
    assert (hero(alone).stars, hero(alone).sheet.cliches[-1]) == (4, "Back for More")
    assert "no reward" in alone.refusal("/reward Another")
    alone.type("/sequel")
    while not adventure(alone).now or adventure(alone).now.act < 3:
        alone.type("/withdraw" if adventure(alone).now else "/onward")
    face_a_goon(alone)
    win_a_scene(alone)
    alone.type("/aftermath", "/reward frying pan")
    assert list(map(str, hero(alone).sheet.tools)) == ["Frying pan (Stops Bullets)"]


def test_a_set_piece_left_blank_is_narrated(alone):
    alone.type("/roll = 555 55 12", "/stand", "/setpiece")
    assert alone.state.set_piece.text in stock_for(adventure(alone).now.kind).set_pieces


def test_withdrawing_in_mid_action_leads_on(alone):
    alone.type("/roll", "/withdraw", "/look", "/onward", "/roll")
    assert (alone.view().desk.adventure.ends, len(alone.state.action.drama)) == (("lost",), 3)


def test_solo_moves_are_refused_at_a_table_with_a_director(table):
    assert "solo game" in table.refusal("/roll")


def test_every_kind_of_action_has_scenes_and_stock():
    assert {each.kind for each in story_tables("bsu").scene} == set(STUNTS)
    for stock in map(stock_for, STUNTS):
        assert min(map(len, (stock.gains, stock.setbacks, stock.set_pieces))) >= 5
        assert min(map(len, (stock.cliches, stock.scenery, stock.hazards))) >= 3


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
