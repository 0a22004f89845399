import asyncio
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from matinee.commands.moves.looks import plain_line
from matinee.commands.moves.talk import Say
from matinee.games.core.moves import Request
from matinee.storage.journal import TableError
from matinee.storage.new_table import create_table
from matinee.storage.paths import log_file
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import find_table, listed_tables


@pytest.fixture
def path():
    return create_table("bust", "Pier Nine")


@pytest.fixture
async def table(path):
    table = Table(path)
    yield table
    await table.close()


async def say(table, text):
    await table.submit("host", Request(Say(text)))


def story(ledger):
    return [plain_line(shown) for shown in ledger.view("host").story.forward()]


def logged():
    text = log_file().read_text(encoding="utf-8")
    log_file().unlink()
    return text


def tamper(path, *statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(*statement)


async def test_a_move_is_on_disk_before_it_is_published(table, path):
    on_disk = []
    table.subscribe(lambda change: on_disk.append(story(read_table(path))))
    await say(table, "Rain.")
    assert on_disk == [["Buster: Rain."]]


async def test_a_copy_of_an_open_table_holds_every_move(table, path, tmp_path):
    await asyncio.gather(*(say(table, f"Line {number}") for number in range(5)))
    copy = shutil.copy(path, tmp_path / "mailed #1%20.matinee")
    assert story(read_table(copy)) == [f"Buster: Line {number}" for number in range(5)]


async def test_a_move_outlives_the_seat_that_made_it(table):
    moving = asyncio.create_task(say(table, "Going"))
    await asyncio.sleep(0)
    moving.cancel()
    await say(table, "Gone")
    assert story(table.ledger) == ["Buster: Going", "Buster: Gone"]


async def test_a_full_disk_changes_nothing_and_play_goes_on_afterwards(table, path):
    table._journal._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TableError, match="not saved, and nothing changed: the disk is full"):
        await say(table, "x" * 10_000)
    assert story(table.ledger) == story(read_table(path)) == []
    assert "the disk is full" in logged() and table.failing == {"not saving"}
    table._journal._db.execute("PRAGMA max_page_count = 1000")
    await say(table, "Room again.")
    assert story(read_table(path)) == ["Buster: Room again."] and not table.failing


async def test_a_table_has_one_writer_at_a_time(path):
    first = Table(path)
    with pytest.raises(TableError, match="“Pier Nine” is already open"):
        Table(path)
    await first.close()
    await Table(path).close()


async def test_a_write_by_another_program_is_noticed(table, path):
    tamper(path, "INSERT INTO entries VALUES (2, x'00', 0)")
    with pytest.raises(TableError, match="another program changed the table"):
        await say(table, "Rain.")
    assert "another program" in logged()


def other_database(path):
    path.unlink()
    tamper(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "is not a Matinee table"),
        (lambda path: path.write_text("Dear diary"), "is not a Matinee table"),
        (other_database, "is not a Matinee table"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b"Buster", b"Bustor")),
            "entry 1 is missing or altered",
        ),
        (lambda path: tamper(path, "PRAGMA user_version = 999"), "saved by a newer Matinee"),
        (lambda path: tamper(path, "CREATE VIEW extra AS SELECT 1"), "layout has been altered"),
        (lambda path: tamper(path, "UPDATE about SET game = 'chess'"), "a game that this Matinee lacks"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_as_such_and_left_alone(path, spoil, reason):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(TableError, match=reason):
        Table(path)
    assert path.read_bytes() == before
    assert len(listed_tables()) == 1


async def test_text_in_a_mailed_file_is_cleaned_as_it_is_read(path):
    table = Table(path)
    await say(table, "aXb")
    await table.close()
    with closing(sqlite3.connect(path)) as db:
        body = db.execute("SELECT body FROM entries WHERE number = 2").fetchone()[0]
    body = body.replace(b"aXb", b"a\\u001b[2J\xe2\x80\xaeb")
    tamper(path, "UPDATE entries SET body = ?, checksum = ? WHERE number = 2", (body, zlib.crc32(body)))
    assert story(read_table(path)) == ["Buster: ab"]


@pytest.mark.parametrize("name", ["[/]", "../up", "李雷", "O’Neil", "con"])
def test_any_name_makes_a_table_in_the_tables_folder(name, home):
    path = create_table("bust", name)
    assert path.parent == home / "tables"
    assert find_table(name.upper()) == find_table(str(path)) == path


def test_a_name_is_used_once_but_like_names_may_share_a_stem(path):
    with pytest.raises(TableError, match="already a table called"):
        create_table("bust", "pier nine")
    assert create_table("bust", "Pier-Nine!") != path
