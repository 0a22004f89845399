"""What ships with the game: its Themes, its stock characters, and ideas for a table that wants some."""

from collections.abc import Sequence
from functools import cache
from random import Random

from msgspec import Struct

from matinee.games.bulletin.state import Column
from matinee.games.core.rulebook import shipped
from matinee.text import fold


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    columns: tuple[Column, ...]
    about: str
    also_called: tuple[str, ...] = ()
    must_be_in_play: bool = False
    # Any one of these Themes will do.
    requires: tuple[str, ...] = ()


class Lore(Struct, frozen=True, forbid_unknown_fields=True):
    themes: dict[str, str]
    character: tuple[Stock, ...]


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    pen_names: tuple[str, ...]
    titles: tuple[str, ...]
    locations: tuple[str, ...]
    characters: tuple[str, ...]


LORE = shipped("bulletin", "lore.toml", Lore)
STOCK = {stock.name: stock for stock in LORE.character}


@cache
def ideas() -> Ideas:
    return shipped("bulletin", "ideas.toml", Ideas)


@cache
def _stock_names() -> dict[str, str]:
    return {fold(name): stock.name for stock in LORE.character for name in (stock.name, *stock.also_called)}


def proper_name(typed: str) -> str:
    """A stock character's own name for any that they go by, so that no spelling escapes their limits."""
    return _stock_names().get(fold(typed), typed)


def shuffled_for(key: str, texts: Sequence[str]) -> list[str]:
    """Ideas in an order that differs from key to key, and holds still while someone reads them."""
    return Random(key).sample(texts, len(texts))
