"""Renaming, copying, deleting and recovering tables."""

import shutil
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from matinee.storage.backups import dated_path
from matinee.storage.journal import About, Journal, TableError, create_journal, explained
from matinee.storage.paths import backups_folder, bin_folder
from matinee.storage.table_list import (
    ListedTable,
    path_for_new,
    remarked_name,
    table_name,
    tables_in,
    unused_name,
)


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
        shutil.move(path, dated_path(bin_folder(), path))


def recoverable() -> list[tuple[ListedTable, bool]]:
    """Tables in the bin and then backups, each with whether it is in the bin."""
    backups = tables_in(backups_folder(), "*/")
    return [(each, True) for each in tables_in(bin_folder())] + [(each, False) for each in backups]


def recover(table: ListedTable, *, from_bin: bool) -> Path:
    """Put a table back on the shelf. A backup comes back as a copy, so nothing newer is replaced."""
    if not from_bin:
        return copy_table(table.path, remarked_name(table.name, "backup"))
    name = unused_name(table.name)
    path = path_for_new(name)
    with explained(f"{table.path} could not be moved back"):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(table.path, path)
    if name != table.name and not table.trouble:
        rename_table(path, name)
    return path
