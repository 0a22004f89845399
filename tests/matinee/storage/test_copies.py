"""Copies and backups, and what the host hears when they fail."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner

from matinee.commands.moves.talk import Say
from matinee.games.core.moves import Request
from matinee.hosting.commands import session_commands
from matinee.storage import store
from matinee.storage.journal import Damaged, TableError, uri_of
from matinee.storage.manage import copy_to_file
from matinee.storage.new_table import create_table
from matinee.storage.paths import backups_folder
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import listed_tables
from tests.matinee.storage.test_store import logged, say, story
from tests.matinee.test_two_at_once import three_seats
from tests.support.playing import playing
from tui.cli.main import matinee


@pytest.fixture
def path():
    return create_table("bust", "Pier Nine")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


async def test_a_slow_copy_is_sound_and_holds_up_no_move(path, stick, monkeypatch):
    table, loop = Table(path), asyncio.get_running_loop()
    await say(table, "Before.")

    def slowly(source, target):
        while page := source.read(4096):
            target.write(page)
            asyncio.run_coroutine_threadsafe(say(table, "x" * 5000), loop).result()

    monkeypatch.setattr(shutil, "copyfileobj", slowly)
    copy = await asyncio.to_thread(copy_to_file, path, stick)
    await table.close()
    assert table.ledger.entries > 4
    assert list(stick.iterdir()) == [copy] and story(read_table(copy)) == ["Buster: Before."]


def test_a_copy_never_replaces_a_file_or_leaves_half_of_one(path, stick, monkeypatch):
    target = stick / "mine.matinee"
    assert str(target) in CliRunner().invoke(matinee, ["copy", "pier nine", str(target)]).output
    assert read_table(target).state == read_table(path).state
    for taken, reason in (
        (target, "already there"),
        (path, "already there"),
        (path.with_name("twin.matinee"), "press c on the home screen"),
        (stick / "none" / "x", "no such file or directory"),
    ):
        with pytest.raises(TableError, match=reason):
            copy_to_file(path, taken)

    def fills_up(source, file):
        file.write(source.read(100))
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fills_up)
    with pytest.raises(TableError, match="no space left"):
        copy_to_file(path, stick / "other")
    monkeypatch.setattr(shutil, "copyfileobj", lambda *_: (stick / "late").write_text("theirs"))
    with pytest.raises(TableError, match="exists"):
        copy_to_file(path, stick / "late")
    assert sorted(stick.iterdir()) == [stick / "late", target] and (stick / "late").read_text() == "theirs"

    path.write_bytes(path.read_bytes().replace(b"Buster", b"Bustor"))
    with pytest.raises(Damaged):
        copy_to_file(path, stick / "other")


def test_guests_cannot_copy(path):
    assert "copy" not in [move.word for move in session_commands(read_table(path).rules, local=False)]


def test_listing_and_copying_keep_the_locks_of_a_write_in_progress(path, stick):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        listed_tables()
        copy_to_file(path, stick)
        other = subprocess.run([sys.executable, "-c", write, path], capture_output=True, text=True)
    assert "database is locked" in other.stderr


@pytest.mark.parametrize(
    "place",
    [
        PureWindowsPath(r"\\server\share\my tables\a.matinee"),
        PureWindowsPath(r"C:\Users\Иван\50% #1.matinee"),
        PurePosixPath("//net/what?.matinee"),
    ],
)
def test_a_path_reaches_sqlite_whole_and_with_no_authority(place):
    uri = urlsplit(uri_of(place, "mode=rw"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", str(place), "mode=rw")


def test_a_table_is_made_on_a_disk_that_cannot_sync_a_folder(monkeypatch):
    def refuses(descriptor):
        raise OSError(22, "Invalid argument")

    monkeypatch.setattr(os, "fsync", refuses)
    assert read_table(create_table("bust", "Shared")).entries == 1


async def test_the_host_alone_hears_of_a_full_disk_and_a_failed_backup(monkeypatch):
    monkeypatch.setattr(store, "_ENTRIES_BETWEEN_BACKUPS", 4)
    async with three_seats("bust") as (gm, ana, ben):
        table, unseated = gm.table, []
        table.on_trouble(unseated.append)
        backups_folder().touch()
        table._journal._db.execute("PRAGMA max_page_count = 1")
        assert "the disk is full" in await ana.type("x" * 10_000)
        table._journal._db.execute("PRAGMA max_page_count = 1000")
        await ana.type("One.", "Two.", "Three.")
        assert table.failing == {"no backup"}
        assert "“Test” is saved, but could not be backed up" in await table.close()
    log = logged()
    for told in ("\n".join(gm.heard), "\n".join(unseated), log):
        assert "the disk is full" in told and "could not be backed up" in told
    assert not any("disk" in each or "backed up" in each for each in ben.heard)


@pytest.mark.slow
async def test_in_the_app_the_host_copies_and_hears_of_trouble(stick):
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await gm.line(f"/copy {stick}")
        assert read_table(stick / "test.matinee").state == gm.table.ledger.state

        gm.table._journal._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(TableError):
            await gm.table.submit("Ana", Request(Say("x" * 10_000)))
        await gm.settle()
        assert "the disk is full" in gm.error and "not saving" not in ana.screen
        assert "not saving" in await gm.press("down")

        backups_folder().touch()
        await gm.press("q", "y")
        assert "could not be backed up" in gm.error and "could not be backed up" in logged()

        gm.page.menu.reload(listed_tables()[0].path)
        await gm.press("f", "ctrl+u")
        await gm.paste(str(stick))
        await gm.press("enter")
        assert "already there" in gm.error
        await gm.write("/again\n")
        assert "Copied" in gm.message.text and read_table(stick / "again").entries == 2
