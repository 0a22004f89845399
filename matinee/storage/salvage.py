"""Saving what a damaged table still holds."""

import shutil
import sqlite3
import tempfile
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

from matinee.storage.journal import About, TableError, create_journal, scavenge
from matinee.storage.replay import empty_ledger, follow_bodies
from matinee.storage.table_list import (
    path_for_new,
    remarked_name,
)


def salvageable(path: Path) -> tuple[About, list[bytes]] | None:
    """The entries of a damaged table, up to the first that cannot be read, if it has any."""
    with suppress(OSError, sqlite3.Error, ValueError, TableError), tempfile.TemporaryDirectory() as folder:
        about, bodies = scavenge(Path(shutil.copyfile(path, Path(folder, "copy"))))
        ledger = empty_ledger(about, path)
        saved = list(takewhile(lambda body: follow_bodies(ledger, [body]), bodies))
        return (about, saved) if saved else None
    return None


def save_salvage(about: About, bodies: list[bytes]) -> Path:
    name = remarked_name(about.name, "saved")
    path = path_for_new(name)
    create_journal(path, About(str(uuid4()), about.game, name), bodies)
    return path
