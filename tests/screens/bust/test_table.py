"""The rest of a Bust table by key presses: threats, awards, the cast and whole adventures."""

import re

import pytest
from msgspec.structs import replace

from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.bust.moves.npcs import AddThreat
from matinee.games.bust.state.challenge import Edge
from matinee.games.core.moves import Request
from tests.screens.bust.filling import character, fill, go_to, results
from tests.support.playing import playing
from tests.support.tabletop import AWKWARD_TEXTS


@pytest.mark.slow
async def test_the_other_keys():
    async with playing("bust") as gm:
        assert "Foghorn Voice" in await gm.press("s")
        await gm.press("escape", "u")
        await fill(gm, Fate_card="on")
        await gm.press("enter", "w")
        await gm.write("noble")
        await gm.press("right", "enter")
        assert (gm.state.house.fate_card, gm.state.jokers) == (True, (character(gm, "Dex").id,))
        await gm.line("/set Mara surge 22")
        await gm.line("/set Mara DP 200")
        await gm.press("J", "enter", "p", "enter", "b")
        await fill(gm, Ware="joker\n")
        await gm.press("enter")
        assert (gm.state.jokers, character(gm).condition.power_up) == ((character(gm).id,), "Cold Fury")

        await gm.line("/play Jonah 0")
        await gm.line("/set Mara aces 5")
        await gm.line("/set Dex aces 5")
        before = gm.state
        await gm.press("w", "down", "tab")
        assert "Award to Mara Voss and Dex Okafor" in await gm.write("mara,dex\n")
        await gm.press("enter")
        assert [each.condition.aces_owed for each in gm.state.characters.values()] == [1, 1, 0, 0]
        assert "difficult challenge" in gm.screen
        await gm.press("z")
        assert gm.state == before


@pytest.mark.slow
async def test_e_on_a_threat_edits_that_threat_and_a_big_cast_scrolls_with_a_sign():
    async with playing("bust") as gm:
        for line in ("/random", "/random", "/injure Dock"):
            await gm.line(line)
        assert "↓ more" in gm.screen and "Mooring chain" in gm.screen
        boss = next(iter(gm.state.threats.values()))
        await gm.press("1", *["down"] * 6, "e")
        await fill(gm, Name=" Hal", Cards="6", Edges="Hook 2\n", Tricks="Gaff")
        await gm.press("enter")
        edited = replace(boss, name="Dock boss Hal", cards=6, edges=(Edge("Hook", 2),), tricks=("Gaff",))
        assert gm.state.threats[boss.id] == edited and edited.injury == 1
        await gm.press("E", "enter")
        assert not gm.dialog
        await gm.press("z", "E", "ctrl+u")
        await gm.write("cousin a\n")
        assert "already someone called" in gm.error and gm.state.threats[boss.id] == boss


async def test_a_hidden_threat_stays_from_the_players_until_its_form_reveals_it():
    async with playing("bust", size=(120, 40)) as gm:
        await gm.line("/threat Lurker 5 hidden")
        assert "SECRET" in await gm.line("/play Mara vs Lurker secret")
        await gm.press("1", *["down"] * 8, "e")
        await fill(gm, Cards="3\n")
        screen = await gm.press("v")
        assert "Lurker" not in screen and "52 cards left" in screen
        await gm.press("v")
        await gm.click("(Lurker)")
        await gm.press("e")
        await go_to(gm, "Hidden")
        assert "Lurker: 3 cards" in await gm.press("n", "enter", "v")


async def test_awkward_names_and_big_hands_fit_every_screen():
    async with playing("bust") as gm:
        session = gm.page.table.session
        for name, each in zip(AWKWARD_TEXTS, gm.state.characters.values(), strict=False):
            await session.send(Request(SaveSheet(replace(each.sheet, name=name), each.id)))
        for name in ("[@click=app.quit]x[/]", "[red]x", AWKWARD_TEXTS[-1]):
            await session.send(Request(AddThreat(name, 13, tricks=tuple(AWKWARD_TEXTS[:3]))))
        assert "A challenge for [/]" in await gm.press("c")
        screen = await fill(gm, Against="[@cl\n[red\n", Edges="[STR] 1\n", More="pause\n")
        assert "[@click=app.quit]x[/], [red]x" in screen and "[STR] 1" in screen
        assert "[/] v [@click=app.quit]x[/]" in await gm.press("enter")
        await gm.line("/play 李 20")
        await gm.press("1", *["down"] * 6)
        await gm.click("[@click=app")
        assert "─ [@click=app.quit]x[/] ─" in await gm.press("e")
        assert "Award to " in await gm.press("escape", "w")
        for size in ((40, 16), (160, 50)):
            assert "hit a bug" not in await gm.resize(*size)
            for keys in (["escape", "2"], ["1"], ["4"], ["s"]):
                assert "hit a bug" not in await gm.press(*keys)


async def test_the_scenario_runs_and_the_plays_in_its_notes_can_be_typed():
    async with playing("bust") as gm:
        await gm.line("/load lucky-lady")
        scenes, typed, faced = gm.view.desk.prepared, 0, []
        for scene in scenes:
            await gm.line("/next")
            assert len(gm.state.threats) >= 4
            for line in re.findall(r"/play .*|/counter \w+ of \d|/set \w+ \+1", "\n".join(scene.notes)):
                is_play = line.startswith("/play")
                await gm.line(f"{line} outcome impasse" if is_play else line)
                typed += 1
                faced += [each.against for each in gm.state.play.results] if is_play else []
        assert (len(scenes), typed) == (3, 7)
        assert faced[:4] == ["The race", "Deckhand A", "Deckhand B", "the climb"]


async def test_alone_one_enter_sends_a_stylish_line_and_enter_plays_the_scene():
    async with playing("bust", solo=True) as player:
        screen = await player.press("escape", *"I go in by the skylight", "enter")
        assert "Style: 2s act as Aces" in screen and "5 Aces" in screen and "↓ more" not in screen
        await player.resize(45, 20)
        for _ in range(12):
            if "Which way?" in (screen := await player.press("enter")):
                break
            assert not player.error
        assert "Which way?" in screen


async def test_a_threat_takes_drags_and_shows_its_setbacks_until_it_wins():
    async with playing("bust", size=(120, 40)) as gm:
        await gm.press("t")
        assert "Drunk -1, Gout -2" in await fill(gm, Name="President", Edges="Drunk\n", Drags="Gout 2\n")
        await gm.press("enter")
        assert "3–5" in await gm.line("/play Mara vs President outcome significant bust")
        await gm.click("3–5")
        assert "Now 5 cards for Mara Voss." in gm.screen and "Gout: -2 cards" in gm.screen
        await gm.line("/again outcome significant bust")
        await gm.click("3–7")
        assert "Has beaten Mara Voss." in gm.screen
        await gm.press("escape", "c", "enter")
        assert (results(gm)[0].who, results(gm)[0].against) == ("Mara Voss", "Dock boss")
