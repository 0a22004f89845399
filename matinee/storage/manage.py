"""Renaming, copying, deleting and recovering tables."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from matinee.storage.backups import dated_path
from matinee.storage.journal import About, Journal, TableError, create_journal, explained
from matinee.storage.paths import backups_folder, bin_folder, tables_folder
from matinee.storage.table_list import (
    ListedTable,
    path_for_new,
    remarked_name,
    table_name,
    tables_in,
    unused_name,
)
from matinee.storage.writing import drafted, sync_folder

COPIED = "Copied, secrets and all, to {}"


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


def copy_to_file(path: Path, target: Path) -> Path:
    """A consistent copy, even of a table in play. In a folder, it takes the name of the table's own file."""
    with explained(f"The table could not be copied to {target}"):
        target = (target / path.name if target.is_dir() else target).absolute()
        if os.path.lexists(target):
            raise TableError(f"{target} is already there. Choose a new name.")
        if target.parent.resolve() == tables_folder().resolve():
            raise TableError("For a second table among your own, press c on the home screen.")
        with closing(Journal(path, write=False)) as journal, tempfile.TemporaryDirectory() as folder:
            journal.verify(journal.length())
            # Moves wait while SQLite copies, so it copies to this machine's own disk and not a slow stick.
            journal.copy_to(snapshot := Path(folder, "copy"))
            with snapshot.open("rb") as source, drafted(target, private=True, replacing=False) as file:
                shutil.copyfileobj(source, file)
        sync_folder(target.parent)
    return target


def bin_table(path: Path) -> None:
    """Move a table to the bin, from which `recover` brings it back."""
    try:
        Journal(path, write=False).close()
    except TableError:
        pass
    else:
        # An undamaged file may be open elsewhere, and this refuses it if so.
        Journal(path, write=True).close()
    with explained(f"{path} could not be moved to the bin"):
        shutil.move(path, dated_path(bin_folder(), path))


def recoverable() -> list[tuple[ListedTable, bool]]:
    """Tables in the bin and then backups, each with whether it is in the bin."""
    backups = tables_in(backups_folder(), "*/")
    return [(each, True) for each in tables_in(bin_folder())] + [(each, False) for each in backups]


def recover(table: ListedTable, *, from_bin: bool) -> Path:
    """Put a table back among the others. A backup comes back as a copy, so nothing newer is replaced."""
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
