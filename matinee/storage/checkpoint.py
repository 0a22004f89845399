"""Checkpoints: a cache that lets a long table open as fast as a new one.

It lives in the state folder and never travels with a table, so it is as trusted as the program. It is used
only by the build that wrote it, and losing it costs one slow opening.
"""

import os
import pickle
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

import matinee
from matinee.engine.ledger import Ledger
from matinee.engine.log import PAGE_LENGTH, Record, searchable_lines, vocabulary_of
from matinee.games.listing import GAMES
from matinee.storage.journal import Journal, TableError, uri_of
from matinee.storage.paths import state_folder
from matinee.storage.replay import Watch, catch_up, empty_ledger, with_whole_history

# A table shorter than this opens at once without help.
LEAST_ENTRIES = 300
_ENTRIES_BETWEEN_SAVES = 10_000
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS checkpoint (build, entries, checksum, file_stamp, ledger)",
    "CREATE TABLE IF NOT EXISTS pages (number INTEGER PRIMARY KEY, records)",
    "CREATE TABLE IF NOT EXISTS words (number INTEGER PRIMARY KEY, first_entry, last_entry, vocabulary)",
)
# Unpickling damaged bytes can raise anything.
_UNUSABLE = Exception


def _frozen(value: object) -> bytes:
    # Compressed for the sake of zlib's checksum, as much as for room.
    return zlib.compress(pickle.dumps(value), 1)


def _thawed(content: bytes) -> Any:
    return pickle.loads(zlib.decompress(content))


def _packed(records: list[Record]) -> bytes:
    content = msgspec.msgpack.encode(records)
    return zlib.crc32(content).to_bytes(4) + content


def _checked(packed: bytes) -> bytes:
    if zlib.crc32(content := packed[4:]).to_bytes(4) != packed[:4]:
        raise ValueError("A page of the log has been altered.")
    return content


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
        ledger, length = self._restored(seed), journal.length()
        behind = length - ledger.entries

        def save_now_and_then(before: int) -> None:
            # Each save moves the log out of memory.
            if before // _ENTRIES_BETWEEN_SAVES < ledger.entries // _ENTRIES_BETWEEN_SAVES:
                self.save(ledger)

        catch_up(ledger, journal, watch=watch, after_batch=save_now_and_then)
        if behind >= LEAST_ENTRIES:
            self.save(ledger)
        return ledger

    def read_ledger(self, watch: Watch | None) -> Ledger:
        """For a reader, who works on a copy of the cache, since someone may be playing."""
        self._db = sqlite3.connect(":memory:")
        uri = uri_of(self._path.absolute(), "mode=ro")
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as cache:
            cache.backup(self._db)
        ledger = self._restored(None, check_pages=True)
        self._journal.verify(ledger.entries)
        return catch_up(ledger, self._journal, watch=watch)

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
            query = "SELECT records FROM pages WHERE number = ?"
            (packed,) = self._connection().execute(query, (number,)).fetchone()
            return msgspec.msgpack.decode(_checked(packed), type=list[Record])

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
                found = list(enumerate(searchable_lines(self.page(number)), start))
                for word in words:
                    found = [(position, line) for position, line in found if word in line]
                yield from (position for position, _ in reversed(found))

    @cached_property
    def _build(self) -> int:
        return build_stamp(Path(matinee.__file__).parent, self._journal.about.game)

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
            self._db.execute("PRAGMA page_size = 32768")
            for statement in _SCHEMA:
                self._db.execute(statement)
        return self._db

    def _restored(self, seed: int | None, *, check_pages: bool = False) -> Ledger:
        """As far as a usable checkpoint goes, which may be nowhere."""
        journal = self._journal
        ledger = with_whole_history(empty_ledger(journal.about, journal.path, seed), journal.path)
        if journal.length() >= LEAST_ENTRIES:
            with suppress(_UNUSABLE):
                for (packed,) in (
                    self._connection().execute("SELECT records FROM pages") if check_pages else ()
                ):
                    _checked(packed)
                if (saved := self._saved()) is not None:
                    ledger.restore(saved, self)
        return ledger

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
                db.execute("REPLACE INTO pages (number, records) VALUES (?, ?)", (number, _packed(records)))
                words = (number, records[0].entry, records[-1].entry, vocabulary_of(records))
                db.execute("REPLACE INTO words VALUES (?, ?, ?, ?)", words)
            journal, state = self._journal, _frozen(ledger.saved())
            row = (self._build, ledger.entries, journal.checksum(ledger.entries), _stamp(journal.path), state)
            db.execute("DELETE FROM checkpoint")
            db.execute("INSERT INTO checkpoint VALUES (?, ?, ?, ?, ?)", row)
        ledger.log.archive_to(self)


def read_story(path: Path, watch: Watch | None = None) -> Ledger:
    """As `read_table`, but the entries that a checkpoint covers are only checked against their checksums."""
    with closing(Journal(path, write=False)) as journal:
        return Checkpoints(journal).read_ledger(watch)
