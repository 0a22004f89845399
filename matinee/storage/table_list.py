"""The tables on this machine: listing them, and finding one by name or path."""

import os
import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from matinee.games.listing import GAMES
from matinee.storage.bookmarks import bookmark_key, recall_bookmarks
from matinee.storage.journal import Journal, TableError
from matinee.storage.paths import tables_folder
from matinee.text import LONGEST_NAME, clean_line, fold, listed, ranked, shortened

SUFFIX = ".matinee"


class ListedTable(NamedTuple):
    path: Path
    name: str
    game_title: str
    played: float
    # Why the file cannot be opened, if it cannot.
    trouble: str = ""
    # Its session and last scene, once it has been read on this machine.
    bookmark: str = ""
    bookmark_key: str = ""


def listed_tables() -> list[ListedTable]:
    return tables_in(tables_folder())


def tables_in(folder: Path, within: str = "") -> list[ListedTable]:
    """Most recently played first."""
    paths = [path for path in folder.glob(f"{within}*{SUFFIX}") if path.is_file()]
    bookmarks = recall_bookmarks()
    return sorted((_listed(path, bookmarks) for path in paths), key=lambda table: -table.played)


def _listed(path: Path, bookmarks: dict[str, str]) -> ListedTable:
    played = path.stat().st_mtime
    try:
        with closing(Journal(path, write=False)) as journal:
            about = journal.about
    except TableError as error:
        return ListedTable(path, clean_line(path.stem), "", played, clean_line(str(error)))
    title = GAMES[about.game].title if about.game in GAMES else about.game
    key = bookmark_key(path, about.uuid)
    return ListedTable(path, about.name, title, played, "", bookmarks.get(key, ""), key)


def find_table(name_or_path: str) -> Path:
    tables = listed_tables()
    wanted = fold(clean_line(name_or_path))
    named = [table.path for table in tables if fold(table.name) == wanted]
    if len(named) == 1:
        return named[0]
    if named:
        paths = listed(map(str, named), "or")
        raise TableError(f"Several tables are called “{shortened(name_or_path)}”. Give the path: {paths}.")
    path = os.path.expanduser(name_or_path)  # noqa: PTH111  (Path.expanduser raises on an unknown user)
    if wanted and os.path.exists(path):  # noqa: PTH110  (Path.exists raises on an overlong name)
        return Path(path)
    close = ranked(wanted, [table.name for table in tables])[:3] if wanted else []
    hint = f"Did you mean {listed(close, 'or')}?" if close else "`matinee tables` lists them."
    raise TableError(f"There is no table or file called “{shortened(name_or_path, 200)}”. {hint}")


def table_name(typed: str) -> str:
    name = clean_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise TableError(f"A table's name needs from 1 to {LONGEST_NAME} characters.")
    return name


def unused_name(wanted: str, besides: Path | None = None) -> str:
    taken = {fold(table.name) for table in listed_tables() if table.path != besides}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in taken)


def path_for_new(name: str) -> Path:
    if unused_name(name) != name:
        raise TableError(f"There is already a table called “{name}”.")
    words = "".join(letter if letter.isalnum() else " " for letter in fold(name)).split()
    stem = "-".join(words)[:48] or "table"
    # Windows keeps these names for devices.
    stem += "-table" * bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", stem))
    path, number = tables_folder() / f"{stem}{SUFFIX}", 1
    while path.exists():
        number += 1
        path = path.with_name(f"{stem}-{number}{SUFFIX}")
    return path


def remarked_name(name: str, remark: str) -> str:
    return unused_name(f"{name[: LONGEST_NAME - 16].strip()} ({remark})")
