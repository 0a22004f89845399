import pytest

from matinee.games.core.refusals import Refusal
from matinee.storage.new_table import create_table
from matinee.storage.paths import settings_file, themes_folder
from screens.preferences import keep_preferences, load_preferences
from tests.support.playing import sit
from themes import load_colours


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


async def test_the_later_of_the_settings_file_and_the_app_chooses_the_theme():
    write(settings_file(), 'Theme = "Dark"\n')
    async with sit(None, **load_preferences()) as me:
        await me.press("t", "right", "enter")
    keep_preferences(me.app.preferences)
    assert load_preferences()["theme"] == "light"
    write(settings_file(), 'theme = "contrast"\n')
    assert load_preferences()["theme"] == "contrast"
    keep_preferences(load_preferences())
    settings_file().unlink()
    assert "theme" not in load_preferences()


def test_a_theme_of_ones_own_changes_only_what_it_names():
    write(themes_folder() / "Ink.toml", 'based_on = "Light"\n[colours]\nAccent = "#000080"\n')
    assert load_colours("ink").named == load_colours("light").named | {"accent": "#000080"}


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


async def test_keys_can_be_moved_and_are_checked_each_time_a_table_opens():
    create_table("bust", "Pier")
    shown = {'console = "G"': "G console", 'console = "z"': "z is the key for undo", 'consol = "G"': "line 2"}
    async with sit(None, (120, 24)) as me:
        for binding, words in shown.items():
            write(settings_file(), f"[keys.table]\n{binding}\n")
            assert words in " ".join((await me.press("enter")).split())
            await me.press("q")
