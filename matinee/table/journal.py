"""A table's file: one SQLite database of numbered, checksummed entries."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from matinee.files.writing import sync_folder
from matinee.games.core.refusals import Refusal
from matinee.text import clean_line

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Mtne")
_SQLITE_MAGIC = b"SQLite format 3\0"
_SCHEMA = (
    "CREATE TABLE about (uuid TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
)


class TableError(Refusal):
    """A table's file could not be found, read or written."""


class About(NamedTuple):
    uuid: str
    game: str
    name: str


class Journal:
    """An open table file. Only one writer can hold it at a time; readers come and go."""

    def __init__(self, path: Path, *, write: bool) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        _check_header(path)
        with _explained(f"{path} cannot be opened"):
            self._db = _connect(path)
        try:
            with _explained(f"{path} cannot be read"):
                self.about = self._read_about()
            if write:
                self._lock = _take_lock(path, self.about.name)
        except BaseException:
            self._db.close()
            raise

    def bodies(self) -> Iterator[bytes]:
        with _explained(f"{self.path} cannot be read"):
            # Fetched at once, so that a reader never holds up the writer for long.
            rows = self._db.execute("SELECT number, body, checksum FROM entries ORDER BY number").fetchall()
        if not rows:
            raise self.damaged(1)
        for expected, (number, body, checksum) in enumerate(rows, start=1):
            if number != expected or not isinstance(body, bytes) or zlib.crc32(body) != checksum:
                raise self.damaged(expected)
            yield body

    def damaged(self, number: int) -> TableError:
        return TableError(f"{self.path} is damaged: entry {number} is missing or altered. It is untouched.")

    def append(self, number: int, body: bytes) -> None:
        """Return only once the entry is on disk."""
        with _explained("That was not saved, and nothing changed"):
            try:
                self._db.execute("BEGIN IMMEDIATE")
                if self._db.execute("SELECT max(number) FROM entries").fetchone()[0] != number - 1:
                    raise TableError("That was not saved: another program changed the table. Open it again.")
                _insert(self._db, number, body)
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.close()

    def _read_about(self) -> About:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise TableError(f"{self.path} was saved by a newer Matinee. Update Matinee to open it.")
        # A trigger or an endless view in a mailed file would run as we read and write.
        schema = tuple(sql for (sql,) in self._db.execute("SELECT sql FROM sqlite_master ORDER BY name"))
        row = self._db.execute("SELECT * FROM about").fetchone() if schema == _SCHEMA else None
        if row is None or version != FORMAT_VERSION:
            raise TableError(f"{self.path} is damaged: its layout has been altered. It is untouched.")
        return About(*(clean_line(str(value)) for value in row))


def create_journal(path: Path, about: About, first_entry: bytes) -> None:
    """Make the file under another name, so that it appears whole or not at all."""
    draft = path.with_name(f".{about.uuid}.new")
    with _explained(f"The table could not be made in {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600)
            with closing(_connect(draft)) as db:
                db.execute("BEGIN")
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                for statement in _SCHEMA:
                    db.execute(statement)
                db.execute("INSERT INTO about VALUES (?, ?, ?)", about)
                _insert(db, 1, first_entry)
                db.execute("COMMIT")
            _rename_without_replacing(draft, path)
            sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def _rename_without_replacing(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        if target.exists():
            raise
        # Memory sticks have no hard links.
        source.rename(target)


def _insert(db: sqlite3.Connection, number: int, body: bytes) -> None:
    db.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, body, zlib.crc32(body)))


def _check_header(path: Path) -> None:
    """Look before SQLite does, since it would take an empty file for a database and may repair another's."""
    with _explained(f"{path} cannot be opened"):
        header = b""
        if path.is_file():
            with path.open("rb") as file:
                header = file.read(72)
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:]) != _APPLICATION_ID:
        raise TableError(f"{path} is not a Matinee table.")


def _connect(path: Path) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    try:
        # The default rollback journal stays: a copy of an open WAL database lacks its newest moves.
        for setting in ("trusted_schema = OFF", "synchronous = EXTRA", "fullfsync = ON"):
            db.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _take_lock(path: Path, name: str) -> sqlite3.Connection:
    """Lock a file beside the table. SQLite does it on every platform, and a killed process lets go."""
    path = path.resolve()
    with _explained(f"{path} cannot be opened for play"):
        lock = sqlite3.connect(path.with_name(f".{path.name}.lock"), timeout=0, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise TableError(
                    f"“{name}” is already open in another Matinee. Close it there first."
                ) from None
            raise
    return lock


_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "the file is read-only, or has been moved",
    "SQLITE_CANTOPEN": "its folder is read-only or full",
    "SQLITE_BUSY": "another program is using the file",
    "SQLITE_CORRUPT": "the file is damaged or cut short",
    "SQLITE_NOTADB": "the file is damaged",
}


@contextmanager
def _explained(what_failed: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        raise TableError(f"{what_failed}: {_CAUSES.get(family, clean_line(str(error)))}.") from None
    except UnicodeDecodeError:
        raise TableError(f"{what_failed}: the file is damaged.") from None
    except OSError as error:
        raise TableError(f"{what_failed}: {(error.strerror or str(error)).lower()}.") from None
