import errno
import os
import random
import sqlite3

import pytest

from matinee.games.core.refusals import Refusal
from matinee.session import Session
from matinee.storage.journal import TableError
from matinee.storage.new_table import create_table
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import listed_tables
from matinee.storage.writing import save_file
from tests.support.paths import EXAMPLES

EXAMPLE = EXAMPLES / "bust.txt"


@pytest.mark.parametrize("way", ["kill_plain", "kill_on_screen", "kill_hosted"])
async def test_kill_9_loses_no_line_that_was_shown(way):
    kill = getattr(pytest.importorskip("tests.support.killing", reason="needs a POSIX pty"), way)
    for number in range(2):
        shown, lost = await kill(random.Random(number), "x", number)
        assert shown
        assert not lost


class FailingAt:
    """A database on which one kind of statement fails."""

    def __init__(self, db, verb):
        self._db, self._verb = db, verb

    def __getattr__(self, name):
        return getattr(self._db, name)

    def execute(self, statement, *values):
        if statement.startswith(self._verb):
            raise sqlite3.OperationalError("disk I/O error")
        return self._db.execute(statement, *values)


async def test_a_failure_at_every_write_of_a_game_changes_nothing_and_can_be_retried(home):
    table = Table(path := create_table("bust", "x"))
    session, journal, db = Session(table), table._journal, table._journal._db
    lines = [line for line in EXAMPLE.read_text(encoding="utf-8").split("\n") if line and line[0] != "#"]
    for line in (*lines, "/undo", "/redo"):
        request = session.commands.read(line)
        if session.commands.answer(request) is not None:
            continue
        for verb in ("BEGIN", "INSERT", "COMMIT"):
            before = (table.ledger.state, table.ledger.entries, len(table.ledger.log))
            journal._db = FailingAt(db, verb)
            with pytest.raises(TableError, match="not saved"):
                await session.send(request)
            assert (table.ledger.state, journal.length(), len(table.ledger.log)) == before
        journal._db = db
        await session.send(request)
    await table.close()
    assert table.ledger.entries > len(lines) // 2
    assert read_table(path).state == table.ledger.state
    assert "disk I/O error" in (home / "matinee.log").read_text(encoding="utf-8")
    (home / "matinee.log").unlink()


def outcome_of(write):
    try:
        write()
    except Refusal as refusal:
        assert "no space left" in str(refusal).lower()
        return "refused"
    return "done"


@pytest.mark.parametrize(
    ("failing", "saving", "text", "creating", "tables"),
    [
        # A table's folder is synced last, when the table is already whole and in place.
        ("os.fsync", "refused", "Old", "done", ["x", "y"]),
        ("pathlib.Path.replace", "refused", "Old", "done", ["x", "y"]),
        ("pathlib.Path.touch", "done", "New", "refused", ["x"]),
        ("os.open", "refused", "Old", "refused", ["x"]),
    ],
)
async def test_a_failure_of_any_other_write_spoils_no_file(
    failing, saving, text, creating, tables, tmp_path, monkeypatch, home
):
    def full_disk(*args, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    table = Table(path := create_table("bust", "x"))
    session = Session(table)
    (story := tmp_path / "story.md").write_text("Old")
    with monkeypatch.context() as patch:
        patch.setattr(failing, full_disk)
        session.drafts["line"] = "Unsent"
        await session.send(session.commands.read("Kept."))
        trouble = await table.close()
        assert outcome_of(lambda: save_file(story, b"New")) == saving
        assert outcome_of(lambda: create_table("bust", "y")) == creating
    assert next(read_table(path).view("host").story.backward()).line.text == "Kept."
    assert story.read_text() == text
    assert sorted(each.path.stem for each in listed_tables()) == tables
    assert not any(each.trouble for each in listed_tables())
    assert not list(tmp_path.rglob("*.new"))
    assert ("could not be backed up" in trouble) == (failing != "os.fsync")
    (home / "matinee.log").unlink(missing_ok=True)
