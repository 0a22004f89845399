import random
import sqlite3
from contextlib import closing

import pytest

from matinee.engine.format import FORMAT_VERSION
from matinee.games.listing import GAMES
from matinee.storage.journal import Journal
from matinee.storage.manage import recoverable
from matinee.storage.new_table import create_table
from matinee.storage.table_list import listed_tables
from screens.base_app import GoHome
from screens.home.screen import HomeScreen
from tests.support.playing import sit

MARKUP = "[/][red]x[@click=app.quit]x[/]"


def names():
    return sorted(table.name for table in listed_tables())


def words(screen):
    return " ".join(screen.replace("│", "").split())


async def test_a_newcomer_has_a_hand_in_four_keys_and_finds_it_next_time():
    async with sit(None) as me:
        await me.press("enter", "enter", "c", "enter")
        state = me.state
        assert state.shown_play.results[0].hand.cards
        assert "› Bust night" in await me.press("q")
        assert "Mara Voss v Dock boss" in await me.press("enter")
        assert me.state == state


async def test_a_table_from_another_machine_shows_its_session_before_it_is_opened():
    create_table("bust", "Heist", ready=True)
    async with sit(None) as me:
        await me.app.workers.wait_for_complete()
        await me.settle()
        assert "› Heist  Session 1, Scene 1" in me.screen


@pytest.mark.slow
async def test_a_solo_game_starts_in_three_keys():
    async with sit(None) as me:
        for number, game in enumerate(GAMES, 1):
            screen = await me.press("a", str(number), "enter")
            assert me.table.about.game == game
            assert me.view.me.acting
            assert me.view.story.end
            adventure = me.view.desk.adventure
            assert (adventure is None) == (game == "bulletin")
            if adventure:
                told = (adventure.hero_name, adventure.goal.title, adventure.now.title)
                assert all(text in screen for text in told)
                await me.press("enter")
            await me.press("escape", "q")


async def test_a_table_is_renamed_copied_deleted_and_brought_back_with_its_name_as_typed():
    create_table("leftovers", "Old")
    async with sit(None) as me:
        await me.press("r", "ctrl+u")
        await me.paste(MARKUP)
        assert f"› {MARKUP} 2" in await me.press("enter", "c", "enter")
        assert names() == [MARKUP, f"{MARKUP} 2"]
        screen = await me.press("r", "backspace", "backspace", "enter")
        assert "already a table called" in screen and f"“{MARKUP}”." in screen
        assert f"Move “{MARKUP} 2”" in await me.press("escape", "x")
        await me.press("y")
        assert names() == [MARKUP]
        assert f"{MARKUP} 2  deleted" in await me.press("u")
        await me.press("enter")
        assert names() == [MARKUP, f"{MARKUP} 2"]
        assert f"{MARKUP} 2 Carry on" in await me.press("ctrl+p", "@")


async def test_a_damaged_table_offers_what_can_be_saved_and_its_backup():
    path = create_table("leftovers", "Pier")
    async with sit(None) as me:
        await me.press("enter")
        for line in ("Kept.", "Spoilt."):
            await me.line(line)
        await me.press("q")
        path.write_bytes(spoilt := path.read_bytes().replace(b"Spoilt", b"Spxilt"))
        assert "first 2 entries" in words(await me.press("enter"))
        screen = await me.press("y", "enter")
        assert "Kept." in screen
        assert "ilt." not in screen
        assert "Spoilt." in await me.press("q", "u", "enter", "enter")
    assert names() == ["Pier", "Pier (backup)", "Pier (saved)"]
    assert path.read_bytes() == spoilt


async def test_a_table_from_a_newer_matinee_is_refused_as_newer_with_no_offer_of_salvage():
    path = create_table("leftovers", "Pier")
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    async with sit(None) as me:
        assert "saved by a newer Matinee" in words(await me.press("enter"))
        assert me.dialog is None
        assert "Help" in await me.press("?")


async def test_a_long_list_unfolds_and_help_the_palette_and_the_mouse_work_in_a_small_window():
    for number in range(7):
        create_table("leftovers", f"Table {number}")
    newest, *_, oldest = (table.name for table in listed_tables())
    async with sit(None, (40, 16)) as me:
        assert oldest not in me.screen
        assert "› … 3 more" in await me.press("j", "down", "tab", "j")
        assert oldest in await me.press("enter")
        assert "A hero, a villain" in await me.press("end")
        await me.press("x")
        assert me.error == "Use the arrows to choose one of your tables first."
        assert "Carry on" in await me.press("down")
        assert "Every move" in words(await me.press("f1", "f1"))
        await me.press("escape", "ctrl+p")
        assert "A new table of Leftovers" in await me.write("left\n")
        await me.press("escape", "home")
        await me.click(newest)
        assert me.view.table_name == newest


@pytest.mark.slow
async def test_a_monkey_on_the_home_screen_loses_no_table():
    uuids = {uuid_of(create_table("leftovers", f"Table {number}")) for number in range(7)}
    rng = random.Random(1)
    async with sit(None) as me:
        for size in [(45, 20), (160, 50), (30, 10), (80, 24)]:
            await me.resize(*size)
            for _ in range(12):
                await me.press(rng.choice([*"rcxxuyyt?jk1a", "enter", "escape", "escape", "tab"]))
                if not isinstance(me.page, HomeScreen):
                    me.app.post_message(GoHome())
                    await me.settle()
    kept = [*listed_tables(), *(table for table, binned in recoverable() if binned)]
    assert uuids <= {uuid_of(table.path) for table in kept}


def uuid_of(path):
    with closing(Journal(path, write=False)) as journal:
        return journal.about.uuid


async def test_a_solo_game_takes_a_hero_from_a_file_and_a_typed_goal(tmp_path):
    sheet = tmp_path / "hero.toml"
    sheet.write_bytes('name = "Zoë Müller"\nhuman = "d10"\nhorrific = "d6"\n'.encode("cp1252"))
    async with sit(None) as me:
        await me.press("a", "4", "tab", "tab", "right", "right", "tab")
        await me.paste(str(sheet))
        await me.press("tab", "right", "tab")
        screen = await me.write("Bring my brother home\n")
        adventure = me.view.desk.adventure
        assert (adventure.hero_name, adventure.goal.title) == ("Zoë Müller", "Bring my brother home")
        assert "Windows-1252" in screen
