"""Copies of a table that are kept as it is played."""

import os
import time
from pathlib import Path

from matinee.storage.journal import Journal, explained
from matinee.storage.paths import backups_folder
from matinee.storage.table_list import SUFFIX

BACKUPS_KEPT = 5
_OF_FORMAT = "-format-"


def dated_path(folder: Path, path: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{path.stem}.{time.time_ns()}{SUFFIX}"


def back_up(journal: Journal) -> None:
    """Keep a copy, and drop the oldest past the limit."""
    with explained(f"“{journal.about.name}” is saved, but could not be backed up"):
        folder = backups_folder() / journal.identity
        _copy_into(folder, journal)
        for old in sorted(folder.glob(f"*{SUFFIX}"), key=os.path.getmtime)[:-BACKUPS_KEPT]:
            old.unlink()


def back_up_before_upgrade(journal: Journal) -> None:
    """Keep the last copy that an earlier Matinee can open. Later backups never push it out."""
    with explained("Nothing changed, since the table could not be backed up before its upgrade"):
        _copy_into(backups_folder() / f"{journal.identity}{_OF_FORMAT}{journal.version}", journal)


def is_from_before_upgrade(backup: Path) -> bool:
    return _OF_FORMAT in backup.parent.name


def _copy_into(folder: Path, journal: Journal) -> None:
    backup, draft = dated_path(folder, journal.path), folder / "copy.new"
    try:
        journal.copy_to(draft)
        draft.replace(backup)
    finally:
        draft.unlink(missing_ok=True)
