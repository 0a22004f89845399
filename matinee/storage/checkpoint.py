"""Checkpoints: a cache that lets a long table open as fast as a new one.

It lives in the state folder and never travels with a table, so it is as trusted as the program. It is used
only by the build that wrote it, and losing it costs one slow opening.
"""

import os
import pickle
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import matinee
from matinee.engine.ledger import Ledger
from matinee.engine.log import PAGE_LENGTH, Record, searchable
from matinee.games.listing import GAMES
from matinee.storage.journal import Journal, TableError
from matinee.storage.paths import state_folder
from matinee.storage.replay import Watch, catch_up, empty_ledger, with_whole_history

# A table shorter than this opens at once without help.
LEAST_ENTRIES = 300
_ENTRIES_BETWEEN_SAVES = 5000
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS checkpoint (build, entries, checksum, file_stamp, ledger)",
    "CREATE TABLE IF NOT EXISTS pages (number INTEGER PRIMARY KEY, records, folded)",
    "CREATE TABLE IF NOT EXISTS words (number INTEGER PRIMARY KEY, first_entry, last_entry, vocabulary)",
)
# Unpickling damaged bytes can raise anything.
_UNUSABLE = Exception


def _frozen(value: object) -> bytes:
    # Compressed for the sake of zlib's checksum, as much as for room.
    return zlib.compress(pickle.dumps(value), 1)


def _thawed(content: bytes) -> Any:
    return pickle.loads(zlib.decompress(content))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def build_stamp(root: Path, game: str) -> int:
    """Changes whenever the code or data that shapes a table of this game does, however deep it lies."""
    stamps = []
    skipped = {"__pycache__", *GAMES} - {game}
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(set(inner) - skipped)
        stamps += [f"{name} {_stamp(Path(folder, name))}" for name in sorted(names)]
    return zlib.crc32(" ".join(stamps).encode())


class Checkpoints:
    """Also the archive from which the log reads its older pages."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._path = state_folder() / "cache" / f"{journal.identity}.sqlite"
        self._db: sqlite3.Connection | None = None
        self._damaged = False

    def open_ledger(self, seed: int | None, watch: Watch | None) -> Ledger:
        journal = self._journal
        ledger = with_whole_history(empty_ledger(journal.about, journal.path, seed), journal.path)
        if journal.length() >= LEAST_ENTRIES:
            with suppress(_UNUSABLE):
                if (saved := self._saved()) is not None:
                    ledger.restore(saved, self)
        behind = journal.length() - ledger.entries

        def saving_as_we_go(bodies: Iterable[bytes], count: int) -> Iterator[bytes]:
            for body in watch(bodies, count) if watch else bodies:
                yield body
                # Each save moves the log out of memory.
                if ledger.entries % _ENTRIES_BETWEEN_SAVES == 0:
                    self.save(ledger)

        catch_up(ledger, journal, watch=saving_as_we_go)
        if behind >= LEAST_ENTRIES:
            self.save(ledger)
        return ledger

    def save(self, ledger: Ledger) -> None:
        if ledger.entries < LEAST_ENTRIES:
            return
        try:
            self._save(ledger)
        except _UNUSABLE:
            self._damaged = True

    def close(self) -> None:
        if self._db:
            self._db.close()
        if self._damaged:
            with suppress(OSError):
                self._path.unlink()

    def page(self, number: int) -> list[Record]:
        with self._cleared_if_damaged():
            records: list[Record] = _thawed(self._of_page("records", number))
            return records

    def positions_with(self, words: Sequence[str], entries: Sequence[int], pages: int) -> Iterator[int]:
        # A page's distinct words are far less to look through than its lines.
        holds_all = " AND ".join(["instr(vocabulary, ?)"] * len(words)) or "1"
        query = f"SELECT number, first_entry, last_entry, {holds_all} AS likely FROM words WHERE number < ?"
        query += "" if entries else " AND likely"
        with self._cleared_if_damaged():
            rows = self._connection().execute(query, (*words, pages)).fetchall()
        for number, first, last, likely in sorted(rows, reverse=True):
            start = number * PAGE_LENGTH
            if any(first <= entry <= last for entry in entries):
                yield from reversed(range(start, start + PAGE_LENGTH))
            elif likely:
                with self._cleared_if_damaged():
                    found = list(enumerate(self._of_page("folded", number).split("\n"), start))
                for word in words:
                    found = [(position, line) for position, line in found if word in line]
                yield from (position for position, _ in reversed(found))

    @cached_property
    def _build(self) -> int:
        return build_stamp(Path(matinee.__file__).parent, self._journal.about.game)

    def _of_page(self, column: str, number: int) -> Any:
        return (
            self._connection()
            .execute(f"SELECT {column} FROM pages WHERE number = ?", (number,))
            .fetchone()[0]
        )

    @contextmanager
    def _cleared_if_damaged(self) -> Iterator[None]:
        try:
            yield
        except _UNUSABLE:
            self._damaged = True
            raise TableError(
                "The table is sound, but its cache is damaged. Open it again to repair that."
            ) from None

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            for statement in _SCHEMA:
                self._db.execute(statement)
        return self._db

    def _saved(self) -> Any:
        row = self._connection().execute("SELECT * FROM checkpoint").fetchone()
        if row is None:
            return None
        build, entries, checksum, file_stamp, ledger = row
        if build != self._build or checksum != self._journal.checksum(entries):
            return None
        if file_stamp != _stamp(self._journal.path):
            # The file has changed since: reading it all verifies that it was only added to.
            self._journal.verify(entries)
        return _thawed(ledger)

    def _save(self, ledger: Ledger) -> None:
        pages = ledger.log.full_pages()
        with self._connection() as db:
            for number, records in pages.items():
                folded = "\n".join(searchable(record.line) for record in records)
                db.execute("REPLACE INTO pages VALUES (?, ?, ?)", (number, _frozen(records), folded))
                words = (number, records[0].entry, records[-1].entry, " ".join(set(folded.split())))
                db.execute("REPLACE INTO words VALUES (?, ?, ?, ?)", words)
            journal, state = self._journal, _frozen(ledger.saved())
            row = (self._build, ledger.entries, journal.checksum(ledger.entries), _stamp(journal.path), state)
            db.execute("DELETE FROM checkpoint")
            db.execute("INSERT INTO checkpoint VALUES (?, ?, ?, ?, ?)", row)
        ledger.log.archive_to(self)
