"""The most that a table holds of each thing. Every move is checked here, whatever route it took."""

from collections import Counter
from collections.abc import Callable

from matinee.games.core.desk import MOST_COUNTERS, MOST_NOTES, MOST_PREPARED, Desk
from matinee.games.core.pages.page import MOST_PAGES
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import Viewer
from matinee.games.core.state import TableState
from matinee.games.core.turn import LARGEST_CAST


def _notes_in_one_scene(desk: Desk) -> int:
    """The notes that show in every scene, with those of the scene that has most of its own."""
    by_scene = Counter(note.scene for note in desk.notes)
    always = by_scene.pop(0, 0)
    return always + max((*by_scene.values(), *(len(scene.notes) for scene in desk.prepared)), default=0)


def _pages(desk: Desk) -> int:
    return len(desk.pages.by_id) + sum(len(scene.notes) for scene in desk.prepared)


_ON_THE_DESK: tuple[tuple[str, Callable[[Desk], int], int], ...] = (
    ("notes in one scene", _notes_in_one_scene, MOST_NOTES),
    ("pages and notes", _pages, MOST_PAGES),
    ("counters", lambda desk: len(desk.counters), MOST_COUNTERS),
    ("prepared scenes", lambda desk: len(desk.prepared), MOST_PREPARED),
)


def check_limits(before: TableState, after: TableState, mover: Viewer) -> None:
    """Only growth is refused, so that a table which is over a limit already can still be played."""
    if after.desk is not before.desk:
        for what, count, most in _ON_THE_DESK:
            if (now := count(after.desk)) > most and now > count(before.desk):
                raise Illegal(f"That would make {now:,} {what}, and the limit is {most:,}. /erase some.")
    cast = 0 if after.game is before.game else _cast_seen(after, mover)
    if cast > LARGEST_CAST and cast > _cast_seen(before, mover):
        raise Illegal(f"The cast is full: the limit is {LARGEST_CAST}. Remove someone first.")


def _cast_seen(table: TableState, viewer: Viewer) -> int:
    return sum(each.audience.includes(viewer) for each in table.game.cast())
