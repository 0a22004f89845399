"""The guest book: invites, guests' keys and addresses for notices, and this installation's own key.

They are kept apart from the tables, which people copy and mail. SQLite lets `matinee invite` write while
another process is hosting.
"""

import hashlib
import os
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.core.seats import Role
from matinee.storage.paths import data_folder
from matinee.text import fold

# Consonants spell nothing, look unlike each other and need no second keyboard on a phone. 51 bits in all.
CODE_LETTERS, CODE_LENGTH = "bcdfghjkmnpqrstvwxyz", 12
MOST_INVITES = 200
MOST_KEYS = 10
_AS_PRINTED = re.compile(rf"(?<![\w-])(?:[{CODE_LETTERS}]{{4}}-){{2}}[{CODE_LETTERS}]{{4}}(?![\w-])", re.I)
_HASH_ROUNDS = 5_000
_VERSION = 1
_SCHEMA = (
    "CREATE TABLE installation (host_key BLOB NOT NULL, salt BLOB NOT NULL)",
    """CREATE TABLE invites (table_uuid TEXT, person TEXT, name TEXT, role TEXT, character TEXT,
        login TEXT UNIQUE, code_hash BLOB UNIQUE, PRIMARY KEY (table_uuid, person))""",
    "CREATE TABLE keys (fingerprint TEXT, login TEXT, code_hash BLOB, PRIMARY KEY (fingerprint, login))",
)
# Made when it is first needed, so that a guest book of this version may lack it.
_ADDRESSES = (
    "CREATE TABLE IF NOT EXISTS addresses (table_uuid TEXT, person TEXT, url TEXT, "
    "PRIMARY KEY (table_uuid, person))"
)


class Invite(NamedTuple):
    table_uuid: str
    person: str
    # The name, role and character are for a guest who holds no seat yet.
    name: str
    role: Role
    character: str | None = None
    # The user name in the ssh line. It chooses among one key's seats, and is not a credential.
    login: str = ""
    code_hash: bytes = b""


def guest_book_file() -> Path:
    return data_folder() / "guests.sqlite"


def code_letters(typed: str) -> str | None:
    """The letters of something shaped like a code, whatever its case, spaces and dashes."""
    letters = re.sub(r"[\W_]", "", fold(typed[:100]).removeprefix("code"))
    return letters if len(letters) == CODE_LENGTH and set(letters) <= set(CODE_LETTERS) else None


def printed_code_in(text: str) -> str | None:
    """A code as an invite prints it, which may have been pasted with the words around it."""
    found = _AS_PRINTED.search(text)
    return found[0] if found else None


def issue(invite: Invite) -> tuple[Invite, str]:
    """Record an invite and return its code. The seat's older code, and the keys that used it, lapse."""
    letters = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    with _book(write=True) as db:
        older = _select(db, "table_uuid = ? AND person = ?", invite.table_uuid, invite.person)
        _revoke(db, invite.table_uuid, invite.person)
        if len(_select(db, "table_uuid = ?", invite.table_uuid)) >= MOST_INVITES:
            raise Illegal(f"A table can have {MOST_INVITES} invites. /remove someone first.")
        login = older[0].login if older else _unused_login(db, invite.name)
        invite = invite._replace(login=login, code_hash=_hashed(db, letters))
        db.execute("INSERT INTO invites VALUES (?, ?, ?, ?, ?, ?, ?)", invite)
    return invite, "-".join(letters[at : at + 4] for at in range(0, CODE_LENGTH, 4))


def revoke(table_uuid: str, person: str) -> None:
    with _book(write=True) as db:
        _revoke(db, table_uuid, person)
        _forget_address(db, table_uuid, person)


def invites_to(table_uuid: str) -> list[Invite]:
    if not guest_book_file().exists():
        return []
    with _book() as db:
        return _select(db, "table_uuid = ?", table_uuid)


def invite_with_code(typed: str) -> Invite | None:
    if (letters := code_letters(typed)) is None:
        return None
    with _book() as db:
        return next(iter(_select(db, "code_hash = ?", _hashed(db, letters))), None)


def invite_with_key(fingerprint: str, login: str) -> Invite | None:
    known = "code_hash = (SELECT code_hash FROM keys WHERE fingerprint = ? AND login = ?)"
    with _book() as db:
        return next(iter(_select(db, known, fingerprint, login)), None)


def remember_key(fingerprint: str, login: str, invite: Invite) -> None:
    """Accept this verified SSH key in place of the invite's code from now on."""
    with _book(write=True) as db:
        db.execute("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", (fingerprint, login, invite.code_hash))
        oldest = "SELECT rowid FROM keys WHERE code_hash = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM keys WHERE rowid IN ({oldest})", (invite.code_hash, MOST_KEYS))


def set_notice_address(invite: Invite, url: str | None) -> None:
    with _book(write=True) as db:
        _forget_address(db, invite.table_uuid, invite.person)
        if url:
            db.execute("INSERT INTO addresses VALUES (?, ?, ?)", (invite.table_uuid, invite.person, url))


def notice_addresses(table_uuid: str) -> list[tuple[Invite, str]]:
    with _book() as db:
        db.execute(_ADDRESSES)
        urls = dict(db.execute("SELECT person, url FROM addresses WHERE table_uuid = ?", (table_uuid,)))
        invites = _select(db, "table_uuid = ?", table_uuid)
    return [(invite, urls[invite.person]) for invite in invites if invite.person in urls]


def host_key_seed() -> bytes:
    with _book() as db:
        return bytes(db.execute("SELECT host_key FROM installation").fetchone()[0])


def _hashed(db: sqlite3.Connection, letters: str) -> bytes:
    salt = db.execute("SELECT salt FROM installation").fetchone()[0]
    return hashlib.pbkdf2_hmac("sha256", letters.encode(), salt, _HASH_ROUNDS)


def _select(db: sqlite3.Connection, condition: str, *values: object) -> list[Invite]:
    return [Invite(*row) for row in db.execute(f"SELECT * FROM invites WHERE {condition}", values)]


def _revoke(db: sqlite3.Connection, table_uuid: str, person: str) -> None:
    for invite in _select(db, "table_uuid = ? AND person = ?", table_uuid, person):
        db.execute("DELETE FROM keys WHERE code_hash = ?", (invite.code_hash,))
        db.execute("DELETE FROM invites WHERE code_hash = ?", (invite.code_hash,))


def _forget_address(db: sqlite3.Connection, table_uuid: str, person: str) -> None:
    db.execute(_ADDRESSES)
    db.execute("PRAGMA secure_delete = ON")
    db.execute("DELETE FROM addresses WHERE table_uuid = ? AND person = ?", (table_uuid, person))


def _unused_login(db: sqlite3.Connection, name: str) -> str:
    stem = re.sub("[^a-z0-9]", "", fold(name))[:16] or "guest"
    logins = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(login for login in logins if not _select(db, "login = ?", login))


@contextmanager
def _book(*, write: bool = False) -> Iterator[sqlite3.Connection]:
    path = guest_book_file()
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            if _version(db) == 0:
                _set_up(db)
            if _version(db) != _VERSION:
                raise Refusal(f"{path} was saved by a newer Matinee. Update Matinee to host.")
            if write:
                db.execute("BEGIN IMMEDIATE")
            yield db
            db.commit()
    except (sqlite3.Error, OSError) as error:
        raise Refusal(f"The list of invites, {path}, cannot be used: {error}.") from None


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _set_up(db: sqlite3.Connection) -> None:
    db.execute("BEGIN IMMEDIATE")
    # Another process may have got there first.
    if _version(db) == 0:
        for statement in _SCHEMA:
            db.execute(statement)
        db.execute("INSERT INTO installation VALUES (?, ?)", (os.urandom(32), os.urandom(16)))
        db.execute(f"PRAGMA user_version = {_VERSION}")
    db.commit()
