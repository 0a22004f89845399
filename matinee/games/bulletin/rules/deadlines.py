"""Who misses a deadline, once the table has waited that long."""

from collections.abc import Collection

from matinee.games.bulletin.state import Author, State

# So many in a row mark an author away, or their cards would keep the Chapter from ever ending.
MISSES_UNTIL_AWAY = 2


def overdue(state: State, connected: Collection[str]) -> list[Author]:
    """The awaited authors who are not connected, if the table has anyone left to go on for."""
    absent = [author for author in state.awaited if author.id not in connected]
    others = (author for author in state.present if author not in absent)
    return absent if any(author.id in connected or not author.missed for author in others) else []
