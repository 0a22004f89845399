from fractions import Fraction
from random import Random

import pytest

from matinee.commands.moves.solo import FoundSolo
from matinee.games.core.adventure import FINAL_ACT, fill_prompt
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Refusal
from matinee.games.core.story_tables import sidelines, story_tables
from matinee.games.scattershot.odds import flurry_chance, odds, success_in
from matinee.games.scattershot.rules.random_sheets import ideas
from matinee.games.scattershot.rules.solo_scenes import mainstays, troubles
from matinee.games.scattershot.sheet import Ability, Script, Sheet, Stat
from matinee.games.scattershot.state import House
from tests.matinee.games.scattershot.tables import character, duel, last
from tests.support.solo import adventure, go_to_sequel, play_out, random_choice
from tests.support.tabletop import Tabletop

KIT = Sheet(
    "Kit",
    abilities=(
        *(Ability(name, points=3) for name in ("Fencing", "Flattery", "Skulking", "Athletics", "Deduction")),
        Ability("Cookery", "free", start=13),
    ),
    scripts=(Script("Storm", "Fencing", ("beat", "feint", "lunge")),),
)


def scene(kind):
    """Kit, with 13 in everything, in a second scene of this kind."""
    table = Tabletop("scattershot", solo=FoundSolo(sheet=KIT))
    table.type("/withdraw", "/aftermath", f"/venture The Test against Rival kind {kind}")
    assert adventure(table).now.title == "The Test"
    return table


def labels(table):
    return [each.label for each in table.prompt().choices]


def roll(table, label, margin):
    """Take a choice, with dice that put the hero this far ahead."""
    choice = next(each for each in table.prompt().choices if each.label.startswith(label))
    table.do(choice.answer, drawn="5 5 5 5")
    defending = last(table).actor.name != "Kit"
    shift = (-margin if defending else margin) - last(table).margin
    table.type("/undo anyway")
    first, second = 10 - shift // 2, 10 + shift - shift // 2
    table.do(choice.answer, drawn=" ".join(f"{n // 2} {n - n // 2}" for n in (first, second)))


def clocks(table):
    return adventure(table).progress, adventure(table).trouble


def carried(table):
    return [str(each) for each in table.state.party[0].residuals]


def test_each_choice_shows_the_chance_of_the_roll_that_it_makes():
    for kind, first_roll in (("talk", 3), ("fight", 0)):
        table = scene(kind)
        roll(table, "F", first_roll)
        for choice in table.prompt().choices:
            table.do(choice.answer, drawn="5 5 5 5")
            result = last(table)
            chance = success_in(odds(result.actor.modified, 7, result.resistor.modified))
            assert percent(chance if result.actor.name == "Kit" else 1 - chance) in choice.label
            table.type("/undo anyway")


def test_a_flourish_makes_two_and_a_pressed_roll_risks_two():
    table = scene("talk")
    roll(table, "flourish", 3)
    assert clocks(table) == (2, 0)
    roll(table, "press", -4)
    assert (clocks(table), carried(table)) == ((2, 2), [])


def test_a_near_miss_waits_and_buying_it_costs_strain_that_lifts_a_point_a_scene():
    table = scene("talk")
    roll(table, "Flattery", -1)
    assert clocks(table) == (0, 0)
    table.choose("let it stand")
    roll(table, "Flattery", -2)
    table.choose("buy it")
    assert (clocks(table), carried(table)) == ((1, 1), ["-2 Strain"])
    table.type("/withdraw", "/onward")
    assert carried(table) == ["-1 Strain"]


def test_the_heros_telling_blow_clears_a_trouble():
    table = scene("talk")
    roll(table, "Flattery", -4)
    roll(table, "Flattery", 7)
    assert (clocks(table), table.state.junctures) == ((1, 0), [])


def test_a_trick_is_spent_and_hurt_lasts_until_the_hero_lies_low():
    table = scene("talk")
    roll(table, "spend Cookery", -7)
    table.type("It stings.")
    table.choose("Hurt -1")
    assert (clocks(table), carried(table)) == ((0, 1), ["-1 Hurt"])
    assert not any("Cookery" in each for each in labels(table))
    table.type("/withdraw", "/aftermath")
    table.choose("Lie low")
    assert (carried(table), table.state.party[0].spent) == ([], ())


def test_a_trick_comes_first_only_in_the_finale():
    table = scene("talk")
    assert labels(table)[0].startswith("Flattery")
    while adventure(table).now.act != FINAL_ACT:
        table.type("/withdraw", "/onward")
    assert labels(table)[0].startswith("spend Cookery")


def test_a_disadvantage_takes_the_place_of_hurt_once_and_counts_in_its_kind_of_scene():
    table = scene("talk")
    roll(table, "Flattery", -7)
    table.choose("Stammers")
    assert (clocks(table), carried(table)) == ((0, 1), [])
    roll(table, "Flattery", -7)
    assert [str(each) for each in last(table).resistor.modifiers] == ["+2 Stammers"]
    assert [each.split()[0] for each in labels(table)] == ["Hurt"]


def test_rolling_on_past_a_telling_blow_takes_it_as_hurt():
    table = scene("talk")
    roll(table, "Flattery", -7)
    table.type("/aloud", "/check Flattery vs Rival = 4 4 6 6")
    assert (clocks(table), carried(table)) == ((1, 1), ["-1 Hurt"])


def test_a_flurry_counts_once_and_then_the_foe_attacks():
    table = scene("fight")
    table.do(table.prompt().choices[-1].answer, drawn="7 7 4 4 4 4 5 5")
    assert [each.succeeded for each in table.state.results] == [False, True]
    assert (clocks(table), table.state.party[0].spent) == ((1, 0), ("Storm",))
    assert table.prompt().text.startswith("Rival attacks!")


def test_a_flurry_goes_on_only_after_a_plain_failure():
    once = odds(13, 7, 11)
    hit = success_in(once)
    assert flurry_chance(13, 11, 2, House()) == hit + once["failure"] * hit
    assert hit < flurry_chance(13, 11, 2, House(defender_blow=True)) < flurry_chance(13, 11, 2, House())


@pytest.mark.parametrize(("hurt", "end", "after"), [(-2, "lost", "-3 Hurt"), (-3, "fallen", "-3 Hurt")])
def test_a_lost_fight_hurts_and_at_the_worst_is_the_heros_fall(hurt, end, after):
    table = scene("fight")
    table.type(f"/residual Kit Hurt {hurt}")
    for _ in range(3):
        roll(table, "Fencing", -4)
    assert (adventure(table).ends[-1], carried(table)) == (end, [after])


def test_points_earned_buy_a_rating_or_a_cure_and_one_point_of_hurt_outlasts_the_adventure():
    table = Tabletop("scattershot", solo=FoundSolo(90, sheet=KIT), seed=2)
    play_out(table)
    earned = adventure(table).earned
    assert earned == adventure(table).ends.count("won") // 2 >= 2
    table.type("/residual Kit Hurt -3", "/disadvantage Gout", "/overcome Gout", "/raise Fencing")
    sheet = table.state.party[0].sheet
    assert (adventure(table).earned, sheet.rated("Fencing").rating) == (earned - 2, 14)
    assert "Gout" not in sheet.disadvantages
    table.type("/sequel")
    assert carried(table) == ["-1 Hurt"]
    assert "no points" in table.refusal("/overcome Hurt")


def test_a_rating_of_ones_own_suits_any_scene_and_a_known_one_its_kind():
    sheet = Sheet("Kit", stats=(Stat("stealth", 13), Stat("Pluck", 11)))
    assert [mainstays(sheet, kind)[0].name for kind in ("sneak", "talk")] == ["stealth", "Pluck"]


@pytest.mark.parametrize(
    "stats", [(), (Stat("Power", 3),), (Stat("Power", 999),), (Stat("Wits", 30), Stat("Charm", -99))]
)
def test_any_hero_meets_fair_odds_and_reaches_a_sequel(stats):
    table = Tabletop("scattershot", solo=FoundSolo(sheet=Sheet("Kit", stats=stats)))
    assert 60 <= int(labels(table)[0].split()[-1].rstrip("%")) <= 90
    table.type("/try Whistle")
    play_out(table, random_choice(Random(1)))
    go_to_sequel(table)
    assert adventure(table).number == 2


def test_every_scene_is_of_a_known_kind_and_every_line_for_one_fills():
    story, sides = story_tables("scattershot"), sidelines("scattershot")
    scenes = (*story.scene, *sides.favour, *sides.feud, *(each.scene for each in sides.thread + sides.person))
    assert {each.kind for each in scenes} == set(ideas().kinds) == set(troubles()) == set(story.troubles)
    for each in troubles().values():
        stunts = (line for stunt in each.stunts for line in (stunt.won, stunt.lost))
        for line in (*each.gains, *each.setbacks, *each.turning_points, *each.mistakes, *stunts):
            assert "{" not in fill_prompt(line, "Kit", story.goal[0].goal, "Rival")


@pytest.mark.parametrize("chance", [10, 35, 50, 70, 95])
def test_opposition_is_matched_to_a_chance(chance):
    table = duel(f"/match Mara with Rival at {chance}")
    made = success_in(odds(13, 7, character(table, "Rival").sheet.rating))
    assert abs(made - Fraction(chance, 100)) < Fraction(4, 100)
    with pytest.raises(Refusal, match="already someone"):
        table.type("/match Mara with Rival")


def test_a_hero_dismissed_between_scenes_must_come_back_before_the_next():
    table = Tabletop("scattershot", solo=True)
    table.type("/withdraw", f"/dismiss {adventure(table).hero_name}")
    assert "has left the story. /undo" in table.refusal("/onward")
    table.type("/undo", "/onward")
    assert adventure(table).now.act == 2
