import subprocess
import sys

from tests.matinee.games.bulletin.tables import secrets_of
from tests.screens.bulletin.choosing import choose, command_line
from tests.support.playing import playing, sit


async def test_a_newcomer_sets_up_at_one_keyboard_and_no_list_is_left_uncovered():
    async with playing("bulletin", ready=False) as host:
        assert command_line(host).endswith("authors ")
        await host.write("Ana, Ben, Cy\n\n")
        await host.press("down", "down", "down", " ", "down", " ")
        assert "names the other canon" in await host.press("enter")
        assert "Crossover with Jeeves and Literary" in await host.write("Jeeves\n")
        assert command_line(host).endswith("the title ")
        await host.line("The Test")

        assert "Location 3 of 4" in await host.press(*["enter"] * 4)
        for left in (2, 1):
            await choose(host, "Strike one")
            assert f"Location {left} of 4" in await host.press("enter")

        for name in ("Ana", "Ben", "Cy"):
            assert f"{name}, type secret Location 1 of 4" in host.screen
            for secret in secrets_of(name):
                assert secret not in await host.line(secret)
        for key in ("up", "up", "up", "ctrl+u", "enter", "escape", "4", "2", "enter"):
            assert "Dune" not in await host.press(key)
        uncovered = await host.press("enter")
        assert "Bog of neb" in uncovered and "Bog of ana" not in uncovered
        covered = await host.press("down", "enter")
        assert "2 Bog of neb" in covered and "Dune" not in covered
        assert "Cy, where is Chapter 3?" in covered


async def test_a_narrow_window_shows_themes_and_titles_whole_and_themes_are_picked_as_anything_is():
    async with playing("bulletin", ready=False, size=(45, 20)) as host:
        await host.line("Ana, Ben, Cy")
        assert "Heroes may openly detest Bulletin" in await host.press("enter", "down")
        assert "[x] Antagonism" in await host.press("enter")
        await host.write("myth\nma ")
        await host.press("enter")
        assert host.state.themes.names == ("Antagonism", "Magic", "Mythos")

        await choose(host, "More ideas")
        title = host.dialog.shown[1].label
        assert title.split()[-1] in await host.press("down")
        await host.press("enter")
        assert host.state.title == title and not host.dialog


async def test_a_guest_joins_with_two_keys_and_chat_never_becomes_a_location_unawares():
    async with playing("bulletin", ready=False) as host:
        ana = await host.admit("Ana")
        assert "Waiting for 2 more authors" in await ana.press("enter", "enter")
        assert "What name will you write under?" in host.screen
        assert command_line(host).endswith("your pen name ")
        await host.line("Ben")
        assert [author.name for author in host.state.authors] == ["Ana", "Ben"]
        for line in ("/author Cy", "/themes none"):
            await host.line(line)
        await ana.press("enter")

        await ana.write("Tea?")
        assert command_line(ana).endswith("table talk ")
        await host.line("/title The Test")
        assert command_line(ana).endswith("a secret Location ")
        await ana.press("enter")
        assert "would now be a secret Location, not table talk" in ana.error
        assert ana.page.line.text == "Tea?" and not host.state.authors[0].written

        await ana.press("ctrl+u")
        assert "/ooc to chat" in command_line(ana)
        await ana.line("/ooc Tea?")
        assert "Zanzibar" in await ana.line("Zanzibar")
        assert "(Ana: Tea?)" in host.screen and "Zanzibar" not in host.screen

        for line in ("/auto", "/auto", "/auto", "/auto"):
            await (ana if host.state.awaited[0].name == "Ana" else host).line(line)
        await host.line("/auto")
        await host.line("/auto")
        assert "Ana, where is Chapter 4?" in await ana.press("enter")
        assert "4 Zanzibar" in await choose(ana, "Zanzibar")


def test_opening_a_table_loads_no_forms_or_ideas():
    script = (
        "import sys, screens.bulletin.screen, matinee.games.bulletin.game;"
        "from matinee.games.bulletin.rules.ideas import ideas;"
        "sys.exit('screens.bulletin.forms' in sys.modules or ideas.cache_info().misses)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


async def test_a_new_table_offers_the_setup_beside_the_ready_made_start():
    async with sit(None) as me:
        form = await me.press("2")
        assert "● ready-made" in form and "○ set up together" in form
        assert "Who is writing?" in await me.press("tab", "right", "enter")
