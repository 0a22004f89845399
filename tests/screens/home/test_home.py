import random
from contextlib import closing

import pytest

from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from matinee.storage.journal import Journal
from matinee.storage.manage import recoverable
from matinee.storage.new_table import create_table
from matinee.storage.paths import settings_file, themes_folder
from matinee.storage.table_list import listed_tables
from screens.home import HomePage
from screens.preferences import keep_preferences, load_preferences
from screens.window import Window
from tests.support.playing import Player
from themes import Theme


@pytest.fixture
async def launch():
    windows = []

    async def launch():
        windows.append(Window(load_preferences() | {"animation": False}, local=True))
        await windows[-1].show(HomePage())
        return Player(windows[-1])

    yield launch
    for window in windows:
        await window.show(None)


def names():
    return sorted(table.name for table in listed_tables())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


async def test_a_newcomer_has_a_hand_in_four_keys_and_finds_it_next_time(launch):
    me = await launch()
    await me.press("enter", "enter", "c", "enter")
    state = me.state
    assert state.shown_play.results[0].hand.cards
    await me.window.show(None)
    me = await launch()
    assert "Bust night" in me.screen
    assert "Mara Voss v Dock boss" in await me.press("enter")
    assert me.state == state


@pytest.mark.parametrize("number", range(1, len(GAMES) + 1))
async def test_a_solo_game_starts_in_three_keys(launch, number):
    me = await launch()
    await me.press("a", str(number), "enter")
    assert me.table.about.game == list(GAMES)[number - 1]
    assert me.chair.view.me.acting
    assert me.chair.view.story.end
    adventure = me.chair.view.desk.adventure
    assert (adventure is None) == (me.table.about.game == "bulletin")
    if adventure:
        assert all(
            text in me.screen for text in (adventure.hero_name, adventure.goal.title, adventure.now.title)
        )


async def test_a_table_is_renamed_copied_deleted_and_brought_back(launch):
    create_table("bust", "Old")
    me = await launch()
    await me.press("r", "ctrl+u", *"New", "enter", "c", "enter")
    assert names() == ["New", "New 2"]
    await me.press("r", "backspace", "backspace", "enter")
    assert "already a table called “New”" in me.error
    await me.press("escape", "x", "y")
    assert names() == ["New"]
    await me.press("u", "enter")
    assert names() == ["New", "New 2"]


async def test_a_damaged_table_offers_what_can_be_saved_and_its_backup(launch):
    path = create_table("bust", "Pier")
    me = await launch()
    await me.press("enter")
    for line in ("Kept.", "Spoilt."):
        await me.line(line)
    await me.press("q")
    path.write_bytes(spoilt := path.read_bytes().replace(b"Spoilt", b"Spxilt"))
    assert "first 2 entries" in " ".join((await me.press("enter")).replace("│", "").split())
    screen = await me.press("y", "enter")
    assert "Kept." in screen
    assert "ilt." not in screen
    assert "Spoilt." in await me.press("q", "u", "enter", "enter")
    assert names() == ["Pier", "Pier (backup)", "Pier (saved)"]
    assert path.read_bytes() == spoilt


async def test_the_later_of_the_settings_file_and_the_app_chooses_the_theme(launch):
    write(settings_file(), 'Theme = "Dark"\n')
    me = await launch()
    await me.press("t", "right", "enter")
    keep_preferences(me.window.preferences)
    assert load_preferences()["theme"] == "light"
    write(settings_file(), 'theme = "contrast"\n')
    assert load_preferences()["theme"] == "contrast"
    keep_preferences(load_preferences())
    settings_file().unlink()
    assert "theme" not in load_preferences()


def test_a_theme_of_ones_own_changes_only_what_it_names():
    write(themes_folder() / "Ink.toml", 'based_on = "Light"\n[colours]\nAccent = "#000080"\n')
    assert Theme("ink").colours == Theme("light").colours | {"accent": "#000080"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("settings.toml", 'theme = "neon"', "line 1: there is no such theme"),
        (
            "settings.toml",
            "\nanimaton = false",
            "line 2: “animaton” is not a key here. Did you mean animation?",
        ),
        ("settings.toml", '[keys.table]\nundo = "ctrl+m"', "line 2: “ctrl+m” cannot be bound"),
        ("themes/mine.toml", '[colours]\naccent = "gold-ish"', "line 2: “gold-ish” is not a colour"),
        ("themes/mine.toml", '[colours]\nacent = "red"', "Did you mean accent?"),
    ],
)
def test_a_faulty_settings_or_theme_file_is_refused_with_its_line(home, name, text, message):
    write(settings_file(), 'theme = "mine"')
    write(home / name, text)
    with pytest.raises(Refusal) as refused:
        load_preferences()
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("binding", "shown"),
    [('console = "G"', "G console"), ('console = "z"', "z is the key for undo"), ('consol = "G"', "line 2")],
)
async def test_keys_can_be_moved_and_are_checked(launch, binding, shown):
    write(settings_file(), f"[keys.table]\n{binding}\n")
    me = await launch()
    screen = await me.press("enter", "enter")
    assert shown in " ".join(screen.split())


@pytest.mark.parametrize("seed", range(3))
async def test_a_monkey_on_the_home_screen_loses_no_table(launch, seed):
    uuids = {uuid_of(create_table("bust", f"Table {number}")) for number in range(7)}
    me, rng = await launch(), random.Random(seed)
    for _ in range(200):
        me.size = rng.choice([(80, 24), (45, 20), (160, 50), (30, 10)])
        assert "hit a bug" not in await me.press(
            rng.choice([*"rcxuyt?jk1a", "enter", "escape", "escape", "tab"])
        )
        if not isinstance(me.window.page, HomePage):
            await me.window.show(HomePage())
    kept = [*listed_tables(), *(table for table, binned in recoverable() if binned)]
    assert uuids <= {uuid_of(table.path) for table in kept}


def uuid_of(path):
    with closing(Journal(path, write=False)) as journal:
        return journal.about.uuid
