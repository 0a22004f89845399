"""Names, titles and Locations for a table that wants some."""

from collections.abc import Sequence
from functools import cache
from random import Random

from msgspec import Struct

from matinee.games.bulletin.state import State
from matinee.games.core.rulebook import shipped
from matinee.games.core.view import View


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    pen_names: tuple[str, ...]
    titles: tuple[str, ...]
    locations: tuple[str, ...]
    characters: tuple[str, ...]


@cache
def ideas() -> Ideas:
    return shipped("bulletin", "ideas.toml", Ideas)


def shuffled_for(key: str, texts: Sequence[str]) -> list[str]:
    """Ideas shuffled by a key, so that the order stays the same while someone reads them."""
    return Random(key).sample(texts, len(texts))


def full_title(state: State, idea: str) -> str:
    hero = next(iter(state.column("pro")), "Admiral Bulletin")
    return f"{hero} and {idea}"


def title_ideas(view: View[State]) -> list[str]:
    return [full_title(view.game, idea) for idea in shuffled_for(view.table_name, ideas().titles)]
