"""Making a new table: empty, ready-made, or for playing alone."""

import time
from pathlib import Path
from uuid import uuid4

from matinee.commands.moves.solo import ODDS, FoundSolo
from matinee.engine.ledger import Ledger
from matinee.games.core.game import load_game
from matinee.games.core.solo import story_tables
from matinee.storage.journal import About, create_journal
from matinee.storage.remembered import recall, remember
from matinee.storage.replay import read_table
from matinee.storage.table_list import path_for_new, table_name

_TALES_REMEMBERED = 10


def create_solo_table(game: str, name: str, odds: str = "fair") -> Path:
    tales = [titles for titles in recall(f"tales-{game}").values() if isinstance(titles, list)]
    seen = tuple(title for titles in tales for title in titles if isinstance(title, str))
    path = create_table(game, name, solo=FoundSolo(ODDS[odds], seen))
    ledger = read_table(path)
    if adventure := ledger.state.desk.adventure:
        titles = [
            adventure.goal.title,
            *(episode.title for episode in (adventure.now, *adventure.to_come) if episode),
        ]
    else:
        story = " ".join(shown.line.text for shown in ledger.view("").story.forward())
        titles = [goal.title for goal in story_tables(game).goal if goal.title in story]
    remember(
        f"tales-{game}", {str(at): each for at, each in enumerate([*tales, titles][-_TALES_REMEMBERED:])}
    )
    return path


def create_table(
    game: str, name: str, *, ready: bool = False, solo: FoundSolo | None = None, seed: int | None = None
) -> Path:
    name = table_name(name)
    path = path_for_new(name)
    first = Ledger(load_game(game), name, seed).found(int(time.time()), ready=ready, solo=solo)
    create_journal(path, About(str(uuid4()), game, name), [first.body])
    return path
