"""Whatever a release saved must open whole in every later one."""

import json
import shutil

import msgspec
import pytest
import tomli_w

from matinee.engine.format import FORMAT_VERSION
from matinee.files.sheets import read_sheet
from matinee.files.toml_text import Document
from matinee.games.listing import GAMES
from matinee.storage.paths import settings_file, themes_folder
from matinee.storage.store import Table
from screens.preferences import load_preferences
from tests.formats.keep import FORMATS, facts
from tests.formats.shape import PARTS, shape_of
from tests.support.playing import playing, sit
from themes import check_theme, load_colours


def kept(pattern):
    return pytest.mark.parametrize("path", sorted(FORMATS.glob(f"*/{pattern}")), ids=lambda path: path.name)


def holds(found, path):
    """Later releases may add keys."""
    expected = json.loads((path.parent / "expected.json").read_text(encoding="utf-8"))[path.name]
    found = json.loads(json.dumps(found))
    return {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize("part", PARTS)
def test_a_change_to_an_event_or_a_move_is_a_change_of_format(part):
    assert shape_of(part) == (FORMATS / str(FORMAT_VERSION) / f"{part}-shape.txt").read_text(encoding="utf-8")


@kept("*.matinee")
async def test_a_kept_table_opens_whole_and_plays_on(path, tmp_path):
    table = Table(tmp_path / shutil.copy(path, tmp_path))
    assert holds(facts(table.ledger), path)
    async with sit(table) as host:
        if host.dialog:
            await host.press("escape")
        await host.line("/ooc Where were we?")
        assert next(host.view.story.backward()).line.text == "Where were we?"


@kept("*-sheet.toml")
def test_a_kept_sheet_reads_the_same(path):
    assert holds(msgspec.to_builtins(read_sheet(Document.from_path(path)).sheet), path)


@kept("*-settings.toml")
async def test_kept_settings_still_hold(path):
    game = path.name.partition("-")[0]
    settings_file().parent.mkdir(parents=True)
    shutil.copy(path, settings_file())
    assert load_preferences()["theme"] == game
    async with playing(game) as host:
        await host.line("/dice d6")
        await host.press("escape")
        assert "history" in type(await opened_by(host, "f12")).__name__.lower()
        assert "search" in type(await opened_by(host, "#")).__name__.lower()


async def opened_by(player, key):
    await player.press(key)
    opened = player.dialog
    await player.press("escape")
    return opened


@pytest.mark.parametrize("base", ["dark", "light", "contrast", *GAMES])
def test_a_theme_with_every_key_of_format_1_still_reads(base):
    names = "background panel well text dim faded border accent curtain good bad warn"
    colours = dict.fromkeys(f"{names} card card_edge card_black card_red".split(), "#123456")
    themes_folder().mkdir(parents=True)
    theme = {"based_on": base, "voices": ["#14608a"], "colours": colours}
    (themes_folder() / f"old_{base}.toml").write_text(tomli_w.dumps(theme))
    assert check_theme(f"old_{base}") == []
    assert colours.items() <= load_colours(f"old_{base}").named.items()
