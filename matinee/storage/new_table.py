"""Making a new table: empty, ready-made, or for playing alone."""

import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace

from matinee.commands.moves.solo import FoundSolo
from matinee.engine.ledger import Ledger
from matinee.games.core.game import load_game
from matinee.storage.checkpoint import read_story
from matinee.storage.journal import About, TableError, create_journal
from matinee.storage.remembered import recall, remember
from matinee.storage.table_list import path_for_new, table_name


def create_solo_table(game: str, name: str, start: FoundSolo | None = None) -> Path:
    seen = _seen_lately(game)
    path = create_table(game, name, solo=replace(start or FoundSolo(), seen=seen))
    remember(
        f"tales-{game}", {"table": str(path)} | {str(at): keys for at, keys in enumerate(_seen_at(path))}
    )
    return path


def _seen_lately(game: str) -> tuple[tuple[str, ...], ...]:
    """The newest solo table knows of those before it. If it is gone, what it knew when new will do."""
    noted = recall(f"tales-{game}")
    with suppress(TableError):
        if isinstance(path := noted.get("table"), str) and (seen := _seen_at(Path(path))):
            return seen
    lists = (each for each in noted.values() if isinstance(each, list))
    return tuple(tuple(key for key in keys if isinstance(key, str)) for keys in lists)


def _seen_at(path: Path) -> tuple[tuple[str, ...], ...]:
    return tuple(filter(None, read_story(path).state.desk.career.seen))


def create_table(
    game: str, name: str, *, ready: bool = False, solo: FoundSolo | None = None, seed: int | None = None
) -> Path:
    name = table_name(name)
    path = path_for_new(name)
    first = Ledger(load_game(game), name, seed).found(int(time.time()), ready=ready, solo=solo)
    create_journal(path, About(str(uuid4()), game, name), [first.body])
    return path
