"""Making a solo table that is unlike the last few."""

from pathlib import Path

from matinee.files.remembered import recall, remember
from matinee.games.core.solo import prompts_of
from matinee.table.moves.solo import ODDS, FoundSolo
from matinee.table.replay import read_table
from matinee.table.store import create_table

_TALES_REMEMBERED = 10


def create_solo_table(game: str, name: str, odds: str = "fair") -> Path:
    tales = [titles for titles in recall(f"tales-{game}").values() if isinstance(titles, list)]
    seen = tuple(title for titles in tales for title in titles if isinstance(title, str))
    path = create_table(game, name, solo=FoundSolo(ODDS[odds], seen))
    ledger = read_table(path)
    if tale := ledger.state.desk.tale:
        titles = [tale.goal.title, *(episode.title for episode in (tale.now, *tale.to_come) if episode)]
    else:
        story = " ".join(shown.line.text for shown in ledger.view("").story.forward())
        titles = [goal.title for goal in prompts_of(game).goal if goal.title in story]
    remember(
        f"tales-{game}", {str(at): each for at, each in enumerate([*tales, titles][-_TALES_REMEMBERED:])}
    )
    return path
