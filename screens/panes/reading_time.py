"""When a solo adventure shows its progress in place of the last roll."""

from itertools import islice

from matinee.games.core.view import View

_LINES_SEARCHED = 30


def is_reading_time(view: View) -> bool:
    """Whether the story has just had its say, and so needs the room more than the last roll does."""
    adventure, move = view.desk.adventure, view.last_move
    if adventure is None or not adventure.clock_size or adventure.aftermath_due:
        return False
    newest = (each for each in islice(view.story.backward(), _LINES_SEARCHED) if each.line.kind != "system")
    last = next((each for each in newest if each.line.kind in ("heading", "result")), None)
    if adventure.now is None:
        # A challenge of the player's own is told in the story, and free dice lie over the stage.
        return True
    return bool(move and last and last.line.kind == "heading" and last.entry == move.entry)
