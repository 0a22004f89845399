"""Who may be awarded the Awesome, and for which line."""

from collections.abc import Iterator
from itertools import takewhile

from matinee.games.bulletin.state import MOST_AWESOME, Spoken, State
from matinee.games.core.view import View

TOO_LATE = "Awesome goes to a line of this Chapter, or of the one before."


def open_to_awards(state: State) -> Iterator[Spoken]:
    """Newest first.

    The previous Chapter counts too, since in a slow game it may end while people are away.
    """
    return takewhile(lambda line: line.chapter >= state.chapter - 1, reversed(state.spoken))


def why_no_award(view: View[State], author_id: str) -> str | None:
    author = view.game.author(author_id)
    if view.me.characters == {author_id}:
        return "Awesome is for other players to award: you cannot give it to yourself."
    if all(line.author != author_id for line in open_to_awards(view.game)):
        return f"{author.name} has no line to reward. {TOO_LATE}"
    return (
        f"{author.name} holds {MOST_AWESOME} Awesome, the limit." if author.awesome >= MOST_AWESOME else None
    )


def line_to_award(view: View[State], author_id: str = "") -> int | None:
    """The entry of the newest breath that I may reward, by this author or by any."""
    lines = (line for line in open_to_awards(view.game) if author_id in ("", line.author))
    return next((line.entry for line in lines if not why_no_award(view, line.author)), None)
