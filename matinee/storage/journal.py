"""The journal, which is a table's file: one SQLite database of numbered, checksummed entries."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from matinee.engine.format import FORMAT_VERSION, format_of
from matinee.games.core.refusals import Refusal
from matinee.storage.writing import rename_without_replacing, sync_folder
from matinee.text import clean_line

_APPLICATION_ID = int.from_bytes(b"Mtne")
_SCHEMA = (
    "CREATE TABLE about (uuid TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
)
_SELECT_BETWEEN = "SELECT number, body, checksum FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"
_BATCH = 200
_LONGEST_ABOUT = 100


class TableError(Refusal):
    """A table's file could not be found, read or written."""


class Damaged(TableError):
    """The file is a table, but altered or cut short. Part of it may still be readable."""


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
        with explained(f"{path} cannot be opened"):
            self._db = _connect(path)
        try:
            with explained(f"{path} cannot be read"):
                self.version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
                self.about = self._read_about()
            if write:
                self._lock = _take_lock(path, self.about.name)
        except BaseException:
            self._db.close()
            raise

    @property
    def identity(self) -> str:
        """A short name for this file. A copy keeps its UUID, but must not share its cache or backups."""
        from hashlib import sha256

        return sha256(f"{self.about.uuid} {self.path.resolve()}".encode(errors="replace")).hexdigest()[:16]

    def length(self) -> int:
        with explained(f"{self.path} cannot be read"):
            length: int | None = self._db.execute("SELECT max(number) FROM entries").fetchone()[0]
        if not length:
            raise self.damaged(1)
        return length

    def checksum(self, number: int) -> int | None:
        row = self._db.execute("SELECT checksum FROM entries WHERE number = ?", (number,)).fetchone()
        return row[0] if row else None

    def bodies(self, after: int, upto: int) -> Iterator[bytes]:
        """Verified entries. They are fetched in batches, so that a reader never holds up the writer."""
        for start in range(after + 1, upto + 1, _BATCH):
            numbers = range(start, min(start + _BATCH, upto + 1))
            with explained(f"{self.path} cannot be read"):
                rows = self._db.execute(_SELECT_BETWEEN, (start, numbers[-1])).fetchall()
            whole = _whole_bodies(rows, start)
            yield from whole
            if len(whole) < len(numbers):
                raise self.damaged(start + len(whole))

    def verify(self, upto: int) -> None:
        for _ in self.bodies(0, upto):
            pass

    def rename(self, name: str) -> None:
        with explained("The table was not renamed"):
            self._db.execute("UPDATE about SET name = ?", (name,))

    def copy_to(self, path: Path) -> None:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def damaged(self, number: int) -> TableError:
        return Damaged(f"{self.path} is damaged: entry {number} is missing or altered. It is untouched.")

    def append(self, number: int, body: bytes) -> None:
        """Return only once the entry is on disk. An older file takes today's format in the same step."""
        with explained("That was not saved, and nothing changed"):
            try:
                self._db.execute("BEGIN IMMEDIATE")
                if self._db.execute("SELECT max(number) FROM entries").fetchone()[0] != number - 1:
                    raise TableError("That was not saved: another program changed the table. Open it again.")
                _insert(self._db, number, body)
                if self.version < FORMAT_VERSION:
                    self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                self._db.execute("COMMIT")
                self.version = FORMAT_VERSION
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.close()

    def _read_about(self) -> About:
        if self.version > FORMAT_VERSION:
            raise TableError(f"{self.path} was saved by a newer Matinee. Update Matinee to open it.")
        # A trigger or an endless view in a mailed file would run as we read and write.
        schema = _column(self._db, "SELECT sql FROM sqlite_master ORDER BY name")
        row = self._db.execute("SELECT * FROM about").fetchone() if schema == _SCHEMA else None
        if row is None or self.version < 1:
            raise Damaged(f"{self.path} is damaged: its layout has been altered. It is untouched.")
        return _about(row)


def create_journal(path: Path, about: About, bodies: Iterable[bytes]) -> None:
    """Make the file under another name, so that it appears whole or not at all."""
    draft = path.with_name(f".{about.uuid}.new")
    with explained(f"The table could not be made in {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600)
            with closing(_connect(draft)) as db:
                db.execute("BEGIN")
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                for statement in _SCHEMA:
                    db.execute(statement)
                db.execute("INSERT INTO about VALUES (?, ?, ?)", about)
                version = 1
                for number, body in enumerate(bodies, start=1):
                    _insert(db, number, body)
                    version = max(version, format_of(body))
                db.execute(f"PRAGMA user_version = {version}")
                db.execute("COMMIT")
            rename_without_replacing(draft, path)
            sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def scavenge(scratch_copy: Path) -> tuple[About, list[bytes]]:
    """What can be read from a copy of a damaged file, up to its first bad entry."""
    _check_header(scratch_copy)
    with scratch_copy.open("r+b") as file:
        # SQLite reads nothing from a file that is cut short, until the header agrees with its length.
        page_size = max(int.from_bytes(file.read(18)[16:]), 512)
        pages = scratch_copy.stat().st_size // page_size
        file.truncate(pages * page_size)
        file.seek(28)
        file.write(pages.to_bytes(4))
    with closing(_connect(scratch_copy)) as db:
        query = "SELECT sql FROM sqlite_master WHERE name IN ('about', 'entries') ORDER BY name"
        row = db.execute("SELECT * FROM about").fetchone() if _column(db, query) == _SCHEMA else None
        if row is None:
            raise TableError("Its layout has been altered.")
        bodies: list[bytes] = []
        with suppress(sqlite3.Error):
            for number in count(1):
                if not (whole := _whole_bodies(db.execute(_SELECT_BETWEEN, (number, number)), number)):
                    break
                bodies += whole
        return _about(row), bodies


def _about(row: Iterable[object]) -> About:
    return About(*(clean_line(str(value))[:_LONGEST_ABOUT] for value in row))


def _column(db: sqlite3.Connection, query: str) -> tuple[object, ...]:
    return tuple(value for (value,) in db.execute(query))


def _whole_bodies(rows: Iterable[tuple[object, object, object]], first: int) -> list[bytes]:
    """Up to any entry that is missing or altered."""
    bodies = []
    for expected, (number, body, checksum) in enumerate(rows, first):
        if number != expected or not isinstance(body, bytes) or zlib.crc32(body) != checksum:
            break
        bodies.append(body)
    return bodies


def _insert(db: sqlite3.Connection, number: int, body: bytes) -> None:
    db.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, body, zlib.crc32(body)))


def _check_header(path: Path) -> None:
    """Opened as immutable, since SQLite would otherwise repair another program's database.

    Never open a table except through SQLite: closing any other handle drops this process's locks on it.
    """
    application = 0
    with explained(f"{path} cannot be opened"):
        if path.is_file():
            if not os.access(path, os.R_OK):
                raise TableError(f"{path} cannot be opened: permission denied.")
            uri = uri_of(path.absolute(), "mode=ro&immutable=1")
            with closing(sqlite3.connect(uri, uri=True)) as db, suppress(sqlite3.DatabaseError):
                # With this, the header is read even from a file that is cut short.
                db.execute("PRAGMA writable_schema = ON")
                application = db.execute("PRAGMA application_id").fetchone()[0]
    if application != _APPLICATION_ID:
        raise TableError(f"{path} is not a Matinee table.")


def uri_of(path: PurePath, query: str) -> str:
    """Not `Path.as_uri`, which gives a Windows network path an authority that SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


def _connect(path: Path) -> sqlite3.Connection:
    uri = uri_of(path.absolute(), "mode=rw")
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
    with explained(f"{path} cannot be opened for play"):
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
def explained(what_failed: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        kind = Damaged if family in ("SQLITE_CORRUPT", "SQLITE_NOTADB") else TableError
        raise kind(f"{what_failed}: {_CAUSES.get(family, clean_line(str(error)))}.") from None
    except UnicodeDecodeError:
        raise Damaged(f"{what_failed}: the file is damaged.") from None
    except OSError as error:
        raise TableError(f"{what_failed}: {(error.strerror or str(error)).lower()}.") from None
