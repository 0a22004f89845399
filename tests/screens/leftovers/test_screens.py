import re

import pytest

from matinee.games.leftovers.sheet import Bond, Graft, Sheet, Tool
from tests.support.playing import playing
from tests.support.ssh import scene
from tests.support.tabletop import AWKWARD_TEXTS


def last(player):
    return player.state.staged[-1].roll


def character(player, name):
    return next(each for each in player.state.characters.values() if each.name.startswith(name))


async def test_the_scene_stands_on_the_stage_until_one_key_and_enter_put_dice_there():
    async with playing("leftovers") as gm:
        assert "2 The Last Bus" in gm.screen and "c builds a pool" in gm.screen
        screen = await gm.press("c", "enter")
        assert last(gm).outcome.upper() in screen and f"= {last(gm).pool.total} against Target 13" in screen
        assert "d8→d10" in await gm.line("/roll Wren strong +1 target 9")
        assert "Secret · The Announcer" in await gm.line("/roll Announcer target 9")
        assert "Announcer" not in await gm.press("v") + await gm.press("c")


async def test_the_odds_follow_each_pick_and_step_and_the_chart_is_on_a_key():
    async with playing("leftovers") as gm:
        screen = await gm.press("c")
        assert "46% success  54% failure" in screen and "success  46% █" not in screen
        assert "success  46% █" in await gm.press("ctrl+t")
        screen = await gm.press("ctrl+t", "tab", "tab", "s", "o", "enter")
        assert "d12 + d10 + d8 against Target 13" in screen and "78% success" in screen
        assert "d12 + d10 + d10 against" in await gm.press("+")
        assert "Horrific d6" in await gm.press("left", " ")
        assert "d12 + d6 + d10 + d6 against Target 20" in await gm.press("2", "0")
        await gm.press("enter")
        assert (last(gm).pool.dice, last(gm).target) == (["d12", "d6", "d10", "d6"], 20)
        assert "against Target 20" in await gm.press("c")


async def test_a_contest_by_keys_with_the_rivals_pool_changed():
    async with playing("leftovers") as gm:
        screen = await gm.press("c", "c", "tab", "tab", "tab", "t", "r")
        assert re.search("Their Trait +Combative d10", screen) and "tie" in screen
        await gm.press("tab", "-", "enter")
        assert last(gm).rival.dice == ["d8", "d10"]


async def test_real_dice_are_asked_for_and_an_impossible_face_is_refused():
    async with playing("leftovers") as gm:
        await gm.line("/real on")
        assert "Wren Okoro: roll d12 d10." in await gm.press("c", "enter")
        assert "a d12 cannot show 13" in await gm.write("13 1\n")
        await gm.press("ctrl+u")
        assert "SUCCESS exactly" in await gm.write("12 1\n")


async def test_a_call_an_offer_and_a_contest_between_seats():
    async with playing("leftovers") as gm:
        ana, ben = await gm.admit("Ana", "Wren"), await gm.admit("Ben", "Deacon")
        await gm.press("a", "s", "t", "r", "9", "enter")
        assert "Wren Okoro is to roll Strong against Target 9" in ana.screen
        assert "Waiting for Ana" in ben.screen
        await ana.press("enter", "tab", "tab", " ", " ", "enter")
        assert last(gm).pool.dice == ["d8", "d10", "d10"]

        await ana.press("f2", "enter")
        assert "Wren Okoro offers Mechanical d12 + Human d10" in gm.screen
        await gm.press("c", "1", "1", "enter")
        assert (last(gm).pool.trait, last(gm).target) == ("Mechanical", 11)

        await gm.line("/roll Wren strong vs Deacon")
        assert "d10 + d8 against d8 + d10" in await ben.press("enter")
        await ben.press("c", "enter")
        assert last(gm).rival.trait == "Combative" and not gm.state.pending


async def test_a_form_that_is_overtaken_says_so():
    async with playing("leftovers") as gm:
        ana = await gm.admit("Ana", "Wren")
        await gm.line("/call Wren strong vs Trolley")
        await ana.press("enter")
        await gm.line("/dismiss Trolley")
        assert "changed or gone" in await ana.press("enter")


@pytest.mark.slow
async def test_a_whole_character_on_the_form():
    async with playing("leftovers", ready=False) as gm:
        await gm.press("+")
        await gm.write("Jim")
        screen = await gm.press("tab", "tab", "left", "tab", "tab", "d", "r", "1", "2", "s", "t", "r", "8")
        assert "Traits d10 d8 3d6 5d4 to place" in screen
        await gm.press("tab", *"Sal", "tab", "b", "tab", "right", "tab", *"Sorry.", "tab")
        await gm.press("tab", *"Rope", "tab", "tab", "a", "t", "tab")
        await gm.press("tab", *"Tail", "tab", "l", "tab", "tab", "tab", "7", "enter")
        assert "Saved with dice for Traits, Bonds and Tools unspent." in gm.screen
        sheet = character(gm, "Jim").sheet
        assert (sheet.human, sheet.horrific, sheet.counters) == ("d8", "d8", {"Vigor": 7})
        assert sheet.traits == {"Driver": "d12", "Strong": "d8"}
        assert sheet.bonds == (Bond("Sal", "betrayal", "d8", "Sorry."),)
        assert (sheet.tools, sheet.grafts) == (
            (Tool("Rope", "d6", "Athletic"),),
            (Graft("Tail", "lesser", "d6"),),
        )


@pytest.mark.slow
async def test_an_untouched_sheet_saves_nothing_and_an_edit_is_kept_until_the_sheet_changes():
    async with playing("leftovers") as gm:
        before = gm.state
        await gm.press("s", "enter")
        assert gm.state is before and not gm.dialog
        await gm.press("s", *" Jr", "escape")
        assert "Wren Okoro Jr" in await gm.press("E")
        await gm.press("escape")
        await gm.line("/trait Strong d12 for Wren")
        assert "Wren Okoro Jr" not in await gm.press("s")
        await gm.press("escape", "1", "j", "j", "j", "j", "j")
        assert "─ Trolley King ─" in await gm.press("e")


async def test_a_horror_and_an_obstacle_on_the_form():
    async with playing("leftovers", ready=False) as gm:
        await gm.press("t", *"Maw", "enter", "t", *"Door", "tab", "9", "enter")
        assert character(gm, "Maw").sheet == Sheet("Maw", "d8", traits={"Combative": "d8"})
        assert (character(gm, "Door").target, character(gm, "Door").sheet.traits) == (9, {})


async def test_a_graft_and_a_wound_by_keys():
    async with playing("leftovers") as gm:
        ana = await gm.admit("Ana", "Wren")
        await gm.press("G", *"Gills", "enter")
        assert "make Wren Okoro more Horrific?" in ana.screen
        assert "d8 ░░░███ d8" in await ana.press("enter")
        await gm.press("w", "-", "3", "enter")
        assert character(gm, "Wren").counters["Vigor"] == 5


@pytest.mark.parametrize("size", [(40, 16), (160, 50)])
@pytest.mark.slow
async def test_awkward_names_and_large_pools_are_drawn(size):
    async with playing("leftovers", size=size) as gm:
        for text in AWKWARD_TEXTS:
            await gm.line(f"/tool {text} d6 for Wren")
        await gm.line("/edit Wren name [/]李雷")
        for line in ("mech [/] [STR] 李雷 target 9", "mech 20d6 vs 24d12", "mech [/] vs Trolley"):
            screen = await gm.line(f"/roll [/]李雷 {line}")
            assert f"{last(gm).pool.total} against" in screen
        for key in "csa":
            assert "[/]李雷" in await gm.press(key)
            await gm.press("escape")
        assert "[/]李雷" in await gm.press("4")


@pytest.mark.slow
async def test_a_scene_with_two_ssh_seats():
    async with scene("leftovers", "Wren", secret="Announcer") as (_, gm, ana):
        await gm.line("/roll Announcer vs Wren")
        await gm.sees("Secret")
        await gm.line("/call Wren Mechanical vs Seized engine")
        await ana.sees("build the pool")
        await ana.press("enter", "tab", "tab", "s", "o", "enter")
        await ana.sees("d12 + d10 + d8 against Target 13")
        await ana.press("enter")
        await gm.sees("d8 Tool", "the GM narrates")
        await ana.line("/roll combative tyre vs Trolley")
        await gm.sees("roll it")
        await gm.press("enter")
        await ana.sees("v Trolley King", "the GM narrates")
        await gm.line("/graft Wheel lesser d8 for Wren")
        await ana.sees("more Horrific?")
        await ana.press("enter")
        await gm.sees("d8 ░░░███ d8    Vig 8")


async def test_a_call_shows_the_odds_of_one_survivor_or_of_each():
    async with playing("leftovers") as gm:
        screen = await gm.press("a")
        assert "46% success" in screen and "best Trait, Mechanical" in screen
        screen = await gm.press("up", "e", "tab", "s", "t", "r")
        assert "26% Wren Okoro" in screen and "26% Deacon" in screen
        await gm.press("enter")
        assert len(gm.state.pending) == 4


async def test_a_call_that_leaves_the_trait_open_shows_the_chance_with_each():
    async with playing("leftovers") as gm:
        screen = await gm.press("a", "enter")
        assert "Seized engine, Target 13" in screen and "46% Mechanical" in screen and "26% Strong" in screen


async def test_a_suggested_tool_brings_its_trait_and_a_graft_its_size():
    async with playing("leftovers") as gm:
        await gm.press("i", *"Climbing rope", "enter", "G", *"Six more legs", "enter")
        sheet = character(gm, "Wren").sheet
        assert (sheet.tools[-1].trait, sheet.grafts[-1].size) == ("Athletic", "greater")


async def test_alone_the_clock_is_in_sight_and_the_form_explains_the_bold_way():
    async with playing("leftovers", solo=True, size=(45, 20)) as player:
        assert "Progress 0/3 · Trouble 0/3" in await player.press("enter")
        assert "bold way" not in await player.press("f2")
        assert "The bold way" in await player.press("right")
        await player.press("escape")
        await player.line("/withdraw")
        screen = await player.press("enter")
        assert all(each in screen for each in ("New thread", "Which way?", "1/enter"))


async def test_with_no_scene_the_stage_shows_the_dice_and_the_first_keys():
    async with playing("leftovers", ready=False) as gm:
        for size in [(45, 20), (80, 24), (160, 50)]:
            screen = await gm.resize(*size)
            for shown in ("╱ 4╲", "│  12  │", "A Trait die", "t adds a threat", "only the basics"):
                assert shown in screen
