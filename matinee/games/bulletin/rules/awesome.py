"""Who may be awarded the Awesome, and for which line."""

from matinee.games.bulletin.state import MOST_AWESOME, State
from matinee.games.core.view import View


def why_no_award(view: View[State], author_id: str) -> str | None:
    author = view.game.author(author_id)
    if all(line.author != author_id for line in view.game.spoken):
        return "Awesome goes to the speaker, or to whoever has just finished."
    if view.me.characters == {author_id}:
        return "Awesome is for other players to award: you cannot give it to yourself."
    return (
        f"{author.name} holds {MOST_AWESOME} Awesome, the limit." if author.awesome >= MOST_AWESOME else None
    )


def line_to_award(view: View[State]) -> int | None:
    """The entry of the newest breath that I may reward."""
    lines = reversed(view.game.spoken)
    return next((line.entry for line in lines if not why_no_award(view, line.author)), None)
