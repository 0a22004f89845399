import subprocess
import sys

import pytest

from matinee.games.bulletin.state import BREATHS
from screens.bulletin.forms import FORMS
from screens.bulletin.pieces import breaths, rolled_dice
from screens.bulletin.screen import BulletinScreen
from tests.matinee.games.bulletin.tables import example_lines, secrets_of, set_up, told
from tests.support.playing import playing
from tests.support.tabletop import AWKWARD_TEXTS


async def choose(player, label):
    """Answer the prompt by the number that it shows."""
    view = player.chair.view
    labels = [choice.label for choice in view.rules.prompt(view).choices]
    assert label in player.screen
    screen = await player.write(f"{labels.index(label) + 1}\n")
    assert not player.error, player.error
    return screen


async def at_chapter_one(host, dice, picks):
    for line in (
        "Ana, Ben, Cy",
        "/quickstart",
        f"/roll = {dice}",
        *(f"/draft {pick}" for pick in picks.split()),
    ):
        await host.line(line)


async def test_a_newcomer_sets_up_at_one_keyboard_and_no_list_is_left_uncovered():
    async with playing("bulletin", ready=False) as host:
        await host.write("Ana, Ben, Cy\n\n")
        await host.press("down", "down", "down", " ", "down", " ")
        assert "names the other canon" in await host.press("enter")
        assert "Crossover with Jeeves and Literary" in await host.write("Jeeves\n")
        await host.write("The Test\n")
        for name in ("Ana", "Ben", "Cy"):
            assert f"{name}, type secret Location 1 of 4" in host.screen
            for secret in secrets_of(name):
                assert secret not in await host.write(f"{secret}\n")
        for key in ("up", "up", "up", "ctrl+u", "enter", "escape", "4", "2", "enter"):
            assert "Dune" not in await host.press(key)
        uncovered = await host.press("enter")
        assert "Bog of neb" in uncovered and "Bog of ana" not in uncovered
        covered = await host.press("down", "enter")
        assert "2 Bog of neb" in covered and "Dune" not in covered
        assert "Cy, where is Chapter 3?" in covered


async def test_a_whole_chapter_by_keys_at_80_by_24():
    async with playing("bulletin", ready=False) as host:
        await host.write("Ana, Ben, Cy\n")
        await choose(host, "Quick start")
        rolled = await host.line("/roll = 1 2 3 4 5")
        assert "●   ●" in rolled and "A Pro's" in rolled and "dead" in rolled
        for card in ("CAST", "SWITCH", "BACKSTORY", "MISC", "MEANWHILE"):
            assert "Miranda" in await choose(host, card)
        assert "Act I · Chapter 1 · Eppings on High St." in host.screen

        await choose(host, "Play CAST")
        assert "requires the Magic Theme" in await host.write("Robespierre\n")
        await host.press("ctrl+u")
        await host.write("The Eel\nvil\nThe Eel slid in.\n")
        assert "The Eel slid in. [Awesome]" in await host.press("f2")
        await choose(host, "Play MISC")
        await host.write("It rained.\nIt poured.\n\n")

        assert "Ben, you have 4 breaths" in host.screen
        targets = await choose(host, "Play SWITCH")
        assert (
            "The Eel  Villain → Neutral" in targets and "Miranda  " not in targets.split("SWITCH:")[1][:300]
        )
        await host.write("\nHe had a change of heart.\n")
        await choose(host, "Play MEANWHILE")
        assert "›Meanwhile: Miranda" in await host.write("mir\nMiranda sighed.\n")
        await choose(host, "Pass")

        await choose(host, "Play BACKSTORY")
        assert "Admiral Bulletin's flashback" in await host.write("\nHe had been young.\n")
        await host.press("f6")
        assert "● ● ● ● ★" in host.screen
        await choose(host, "End the flashback")
        await host.press("f6", "f6")
        await choose(host, "Play the HOOK")
        assert "C H A P T E R   2" in await host.write("Then the lights went out.\n")
        assert host.state.in_play["The Eel"] == "neu"


async def test_a_draft_outlasts_other_peoples_lines_an_award_a_mend_and_a_card():
    async with playing("bulletin", ready=False) as host:
        await at_chapter_one(host, "5 5 5 5 5", "misc misc hook")
        ana, ben = await host.admit("Ana", "Ana"), await host.admit("Ben", "Ben")
        assert "It is Ana's turn" in await ben.write("Suddenly, a\n")
        await ana.write("It was a drak")
        assert "Ana" in ben.screen.splitlines()[0] and "typing" in ben.screen
        await ana.write(" night.\n")
        assert "[Awesome from Ben]" in await ben.press("f2")
        await ana.press("f5", "ctrl+u")
        await ana.write("It was a dark night.\n")
        await ana.press("f6")
        await ben.press("f4", "enter")
        screen = await ben.write(" storm.\n")
        assert "It was a dark night. [Awesome from Ben]" in screen
        assert "Ben plays MISC" in screen and "Ben  Suddenly, a storm." in screen


async def test_one_chapter_can_be_read_by_its_number():
    async with playing("bulletin") as host:
        await host.line("It began.")
        assert "== Chapter 1: Eppings on High St. ==" in await host.line("/read 1")


async def test_the_gauge_is_gentle():
    async with playing("bulletin") as host:
        assert "━━━━····" in await host.write("x" * 80)
        assert "breathe!" in await host.write("x" * 100)
        await host.press("enter")
        assert host.state.turn.spent == 1


async def test_anyone_marks_an_author_away_and_any_key_brings_them_back():
    async with playing("bulletin") as host:
        agnes, basil = await host.admit("Ann", "Agnes"), await host.admit("Bob", "Basil")
        await basil.press("escape", "a", "enter")
        assert "You are marked away" in agnes.screen
        assert "Basil Quill, open Chapter 1" in basil.screen
        assert "Agnes Thrale is back" in await agnes.press("H")
        assert agnes.window.page.prompt.text == "H"


async def test_a_guest_sees_their_own_list_and_nobody_elses():
    async with playing("bulletin", ready=False) as host:
        await host.write("Ana, Ben, Cy\n2\nThe Test\n")
        ana, ben = await host.admit("Ana", "Ana"), await host.admit("Ben", "Ben", size=(120, 40))
        assert "Zanzibar" in await ana.write("Zanzibar\n")
        assert "Zanzibar" not in ben.screen + host.screen


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 16)])
async def test_the_example_is_drawn_at_each_step_and_read_at_the_end(size):
    async with playing("bulletin", ready=False, size=size) as host:
        steps = set()
        for line in example_lines():
            await host.chair.type(line)
            if (moment := (host.state.step, host.state.act, len(host.state.meanwhiles))) not in steps:
                steps.add(moment)
                host.window.page.panes.current = 2
                assert "went wrong" not in host.screen
        assert "T H E   E N D" in host.screen
        assert "Ana, Ben and Cy" in await host.press("enter")
        assert "On Monday night" in await host.press("right")
        assert "Greenwich Observatory" in await host.press("right")
        assert "CHAPTER 1" in await host.press("left")


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
async def test_peoples_text_stays_text(text):
    shown = "abc" if "\x1b" in text else text
    async with playing("bulletin", ready=False, size=(120, 40)) as host:
        for line in (f"/author {text}", "/quickstart", f"/title {text}", "/roll = 1 4 5 5 5"):
            await host.line(line)
        for line in ("/draft cast", "/draft misc", "/draft misc", "/draft meanwhile", "/draft hook"):
            await host.line(line)
        await host.line(f"/cast {text} as vil")
        await host.line(f"/meanwhile {text}")
        assert f"Meanwhile: {shown}" in await host.line(text)
        assert f"By {shown}, " in await host.line("/read")


def test_a_spent_breath_slides_to_the_pile():
    table = told(["MISC", "HOOK"])
    assert breaths(table.state, 20).plain.count("●") == BREATHS
    table.type("One.")
    frames = [breaths(table.state, 20, progress).plain for progress in (0, 0.5, 1)]
    assert frames == ["● ● ● ●" + " " * 13, "● ● ●       ●" + " " * 7, "● ● ●" + " " * 14 + "○"]


def test_the_dice_tumble_and_then_settle():
    table = set_up()
    table.type("/roll = 6 5 4 3 2")
    faces = [rolled_dice(table.state, 20, 1, progress)[0].plain.split() for progress in (0.25, 1)]
    assert faces[0] != faces[1] == list("65432")


async def test_enter_takes_one_idea_after_another_and_one_can_be_struck():
    async with playing("bulletin", ready=False) as host:
        await host.write("Ana, Ben, Cy\n2\nThe Test\n")
        assert "Location 3 of 4" in await host.press(*["enter"] * 4)
        await choose(host, "Strike one")
        assert "Location 2 of 4" in await host.press("enter")


def test_opening_a_table_loads_no_forms_or_ideas():
    script = (
        "import sys, screens.bulletin.screen, matinee.games.bulletin.game;"
        "from matinee.games.bulletin.rules.ideas import ideas;"
        "sys.exit('screens.bulletin.forms' in sys.modules or ideas.cache_info().misses)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_every_form_can_be_opened():
    assert BulletinScreen.forms.keys() == FORMS.keys()


async def test_the_cover_fills_in_as_the_book_is_set_up():
    async with playing("bulletin", ready=False, size=(160, 50)) as host:
        assert "by you and your friends" in host.screen
        assert "by Ana, Ben and Cy" in await host.line("Ana, Ben, Cy")
        await host.line("/themes Magic")
        assert "THE TIN WHISTLE" in await host.line("/title The Tin Whistle")


async def test_a_narrow_window_shows_the_whole_of_the_lit_theme_and_title():
    async with playing("bulletin", ready=False, size=(45, 20)) as host:
        await host.line("Ana, Ben, Cy")
        await host.line("/themes")
        assert "Heroes may openly detest Bulletin" in await host.press("down")
        await host.press("escape")
        await host.line("/title")
        await host.press("down")
        assert host.window.top.matches()[1].label.split()[-1] in host.screen
