"""Looking after table files: renaming, copying, the bin, backups, and saving what a damaged one holds."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

from matinee.files.paths import backups_folder, bin_folder
from matinee.table.journal import About, Journal, TableError, create_journal, explained, scavenge
from matinee.table.replay import empty_ledger, follow_body
from matinee.table.shelf import SUFFIX, Shelved, path_for_new, shelved_in, table_name, unused_name
from matinee.text import LONGEST_NAME

BACKUPS_KEPT = 5


def rename_table(path: Path, name: str) -> None:
    name = table_name(name)
    with closing(Journal(path, write=True)) as journal:
        if unused_name(name, besides=path) != name:
            raise TableError(f"There is already a table called “{name}”.")
        journal.rename(name)


def copy_table(path: Path, name: str) -> Path:
    """A new table with the same story. Invites to the original do not open it."""
    name = table_name(name)
    copy = path_for_new(name)
    with closing(Journal(path, write=False)) as journal:
        create_journal(
            copy, About(str(uuid4()), journal.about.game, name), journal.bodies(0, journal.length())
        )
    return copy


def _dated(folder: Path, path: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{path.stem}.{time.time_ns()}{SUFFIX}"


def bin_table(path: Path) -> None:
    """Move a table to the bin, from which `recover` brings it back."""
    try:
        Journal(path, write=False).close()
    except TableError:
        pass
    else:
        # A file that is whole may be in play, and this refuses it if so.
        Journal(path, write=True).close()
    with explained(f"{path} could not be moved to the bin"):
        shutil.move(path, _dated(bin_folder(), path))


def back_up(journal: Journal) -> None:
    """Keep a copy, and drop the oldest past the limit. Failing to is no reason to stop a game."""
    with suppress(OSError, sqlite3.Error):
        folder = backups_folder() / journal.identity
        backup = _dated(folder, journal.path)
        draft = folder / "copy.new"
        try:
            journal.copy_to(draft)
            draft.replace(backup)
        finally:
            draft.unlink(missing_ok=True)
        for old in sorted(folder.glob(f"*{SUFFIX}"), key=os.path.getmtime)[:-BACKUPS_KEPT]:
            old.unlink()


def recoverable() -> list[tuple[Shelved, bool]]:
    """Tables in the bin and then backups, each with whether it is in the bin."""
    backups = shelved_in(backups_folder(), "*/")
    return [(each, True) for each in shelved_in(bin_folder())] + [(each, False) for each in backups]


def recover(table: Shelved, *, from_bin: bool) -> Path:
    """Put a table back on the shelf. A backup comes back as a copy, so nothing newer is replaced."""
    if not from_bin:
        return copy_table(table.path, _another_name(table.name, "backup"))
    name = unused_name(table.name)
    path = path_for_new(name)
    with explained(f"{table.path} could not be moved back"):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(table.path, path)
    if name != table.name and not table.trouble:
        rename_table(path, name)
    return path


def _another_name(name: str, remark: str) -> str:
    return unused_name(f"{name[: LONGEST_NAME - 16].strip()} ({remark})")


def salvageable(path: Path) -> tuple[About, list[bytes]] | None:
    """The entries of a damaged or newer table, up to the first that cannot be read, if it has any."""
    with suppress(OSError, sqlite3.Error, ValueError, TableError), tempfile.TemporaryDirectory() as folder:
        about, bodies = scavenge(Path(shutil.copyfile(path, Path(folder, "copy"))))
        ledger = empty_ledger(about, path)
        saved = list(takewhile(lambda body: follow_body(ledger, body), bodies))
        return (about, saved) if saved else None
    return None


def save_salvage(about: About, bodies: list[bytes]) -> Path:
    name = _another_name(about.name, "saved")
    path = path_for_new(name)
    create_journal(path, About(str(uuid4()), about.game, name), bodies)
    return path
