import pytest

from matinee.commands.moves import moves_of
from matinee.games.bsu.game import GAME
from matinee.games.bsu.rules.creation import checked, warnings_of
from matinee.games.bsu.rules.random_sheets import ideas
from matinee.games.bsu.sheet import Sheet, Tool
from matinee.games.core.rulebook import rules_of


def test_a_whole_character_in_a_line(table, character):
    ana = table.admit("Ana")
    line = (
        '/character Jo role Cop actor Al cliches "Yes, Chief", Loud tools Gun (Big, Shiny), Fists notes Hi.'
    )
    assert table.type(line, by=ana) == []
    tools = (Tool("Gun", ("Big", "Shiny")), Tool("Fists"))
    assert character("Jo").sheet == Sheet("Jo", "Cop", 3, "Al", ("Yes, Chief", "Loud"), tools, "Hi.")
    table.type(
        "/edit Jo name Joe", "/temporary Joe Soaked", "/tool Joe Axe", "/drop Gun", "/drop Soaked", by=ana
    )
    assert ([each.name for each in character("Joe").sheet.tools], character("Joe").temporary) == (
        ["Fists", "Axe"],
        (),
    )
    assert "Only the Director" in table.refusal("/edit Joe stars 4", by=ana)
    assert "character of yours" in table.refusal("/edit Dash role Fool", by=ana)
    assert "No thing" in table.refusal("/drop Revolver", by=ana)


def test_budgets_warn(table):
    assert "Each star grants one" in table.type("/character Jo role Cop stars 1 cliches A, B")[0]
    assert "the most in this movie is 3" in table.type("/character Al role Cop stars 4")[0]
    assert "twice" in table.refusal("/character Ed role Cop cliches Loud, LOUD")


def test_shipped_characters_are_legal(table):
    table.type("/random", "/random")
    assert len(table.state.characters) == len(GAME.ready_made().character) + len(GAME.ready_made().extra) + 2
    for each in table.state.characters.values():
        assert (checked(each.sheet), warnings_of(each.sheet), len(each.sheet.cliches)) == (
            each.sheet,
            [],
            each.stars,
        )
    assert len(set(ideas().cliches)) == len(ideas().cliches)


def test_extras_are_numbered_and_leave_with_the_scene(table):
    table.type("/extra Goon copies 2 tools Rifle (Sprays)", "/extra Goon", "/star Goon #3 named Kurt")
    assert [each.name for each in table.state.characters.values()][-4:] == [
        "Goon",
        "Goon #2",
        "Kurt",
        "Goon #4",
    ]
    table.type("/prep Next threat Baron Glass stars 3", "/next")
    assert [each.name for each in table.state.characters.values() if each.npc] == [
        "Knuckles",
        "Baron Glass",
        "Kurt",
    ]


def test_stars_rise_to_three_and_never_fall(table, character):
    table.type("/star Goon named Kurt cliche Twitchy", "/star Kurt detail He has a daughter", "/karma Kurt")
    assert (character("Kurt").stars, character("Kurt").dead, character("Kurt").sheet.cliches) == (
        2,
        False,
        ("Twitchy",),
    )
    assert "never fall" in table.refusal("/star Kurt named Karl")
    table.type("/star Kurt lead")
    assert "/sequel" in table.refusal("/star Kurt")


def test_damage_is_a_die_a_star_and_any_match_resists(table, character):
    table.type("/damage Dash, Knuckles leaving Bloodied knockout now = 1 5 1 / 2 3")
    assert (character("Dash").karma, character("Dash").temporary) == (0, ())
    assert (character("Knuckles").karma, character("Knuckles").temporary) == (1, ("Bloodied",))
    assert "out of action" in table.refusal("/action Knuckles")
    table.type("/back Knuckles", "/action Knuckles", "/cut", "/out Dash", "/scene")
    assert character("Dash").able


def test_cliches_are_fresh_for_damage_and_reach_only_its_dice(table, character):
    table.type("/action Dash = 1 2 3 4 5", "/reroll Bad Knee = 4 5", "/resolve", "/damage Dash = 1 2 3")
    assert "no Drama Dice" in table.refusal("/nudge Bad Knee 1 up")
    table.type("/reroll Bad Knee personal 1 2 = 3 6", "/resolve")
    assert character("Dash").karma == 0


@pytest.mark.parametrize("stars", range(5))
def test_death_comes_when_karma_reaches_the_stars(table, character, stars):
    table.type(f"/extra Vic stars {stars}")
    for _ in range(max(1, stars)):
        assert not character("Vic").dead
        table.type("/karma Vic")
    assert character("Vic").dead
    assert "is dead" in table.refusal("/action Vic")
    table.type("/set Vic karma 0")
    assert not character("Vic").dead


def test_without_two_stars_damage_is_fatal_at_once(table, character):
    table.type("/damage Goon")
    assert character("Goon").dead


def test_a_heros_death_and_a_second_point_for_one_wound_are_asked_about(table, character):
    table.type("/damage Dash now = 1 2 3")
    assert "one incident" in table.refusal("/karma Dash")
    table.type("/hurt Dash")
    for line in ("/damage Dash", "/hurt Dash", "/karma Dash"):
        assert "will kill Dash" in table.refusal(line)
    table.type("/damage Dash anyway now = 1 2 3")
    assert character("Dash").dead


@pytest.mark.parametrize(("cap", "left"), [("off", 0), ("on", 1)])
def test_only_a_weakness_of_ones_own_sheds_karma(table, character, cap, left):
    table.type(f"/house relief-cap {cap}", "/set Dash karma 2", "/temporary Dash Dizzy", "/action Dash")
    table.type(
        "/hinder One Bullet", "/hinder Howling", "/reroll Bad Knee drama " + str(table.state.action.drama[0])
    )
    assert character("Dash").karma == 2
    table.type("/hinder Dizzy", "/hinder Suspended Cop", "/hinder Bad Knee")
    assert character("Dash").karma == left


@pytest.mark.parametrize(("setting", "stars"), [("on", 4), ("off", 3)])
def test_the_sequel(table, character, setting, stars):
    table.type(f"/house fourth-star {setting}", "/hurt Dash leaving Sore", "/set Roxy karma 3", "/credits")
    assert "* Lola Marchetti as Roxy Vega, Stunt Driver, who did not make it." in table.story()
    table.type("/sequel Later Train")
    assert [character(name).stars for name in ("Dash", "Baron", "Roxy", "Knuckles")] == [stars, stars, 3, 2]
    assert (character("Dash").karma, character("Dash").temporary, character("Roxy").dead) == (0, (), True)


def test_rules_name_real_commands_and_no_word_is_used_twice():
    words = [move.word for move in moves_of(GAME) if move.word]
    assert len(words) == len(set(words))
    named = {word for rule in rules_of("bsu") for word in rule.commands}
    assert {move.word for move in GAME.moves if move.word} <= named <= set(words)


def test_a_temporary_cliche_cannot_double_one_that_is_there(table, character):
    for cliche in ("bad knee", "Suspended Cop"):
        assert "already" in table.refusal(f"/temporary Dash {cliche}")
    table.type("/hurt Dash leaving Bad Knee")
    assert character("Dash").temporary == ()
