"""The Themes and the stock characters."""

from collections.abc import Collection
from functools import cache

from msgspec import Struct

from matinee.games.bulletin.state import Column
from matinee.games.core.rulebook import shipped
from matinee.text import fold


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    columns: tuple[Column, ...]
    about: str
    # What an author needs in order to write them.
    notes: str
    also_called: tuple[str, ...] = ()
    must_be_in_play: bool = False
    # Any one of these Themes will do.
    requires: tuple[str, ...] = ()


class Setting(Struct, frozen=True, forbid_unknown_fields=True):
    themes: dict[str, str]
    character: tuple[Stock, ...]


SETTING = shipped("bulletin", "setting.toml", Setting)
STOCK = {stock.name: stock for stock in SETTING.character}


@cache
def _stock_names() -> dict[str, str]:
    return {
        fold(name): stock.name for stock in SETTING.character for name in (stock.name, *stock.also_called)
    }


def proper_name(typed: str) -> str:
    """A stock character's own name for any that they go by, so that no spelling escapes their limits."""
    return _stock_names().get(fold(typed), typed)


def let_in_by(themes: Collection[str]) -> list[str]:
    """The stock characters who may appear only because of these Themes."""
    return [name for name, stock in STOCK.items() if any(theme in themes for theme in stock.requires)]
