"""The stock foes, scenery, wounds and set pieces that Matinee directs with."""

from functools import cache

from msgspec import Struct

from matinee.games.core.rulebook import shipped


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    """What the opposition is made of in one kind of action."""

    role: str
    backup: str
    cliches: tuple[str, ...]
    scenery: tuple[str, ...]
    wounds: tuple[str, ...]
    set_pieces: tuple[str, ...]


@cache
def stock_for(kind: str) -> Stock:
    return shipped("bsu", "opposition.toml", dict[str, Stock])[kind or "fight"]
