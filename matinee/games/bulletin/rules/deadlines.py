"""Who misses a deadline, once the table has waited that long."""

from collections.abc import Collection

from matinee.games.bulletin.state import Author, State

# After this many missed deadlines in a row an author is marked away, or their cards would block the Chapter.
MISSES_UNTIL_AWAY = 2


def overdue(state: State, connected: Collection[str]) -> list[Author]:
    """The awaited authors who are not connected, provided that someone else is left to play."""
    absent = [author for author in state.awaited if author.id not in connected]
    others = (author for author in state.present if author not in absent)
    return absent if any(author.id in connected or not author.missed for author in others) else []
