"""Our own ideas for characters, and whole ones dealt at random."""

from collections.abc import Sequence
from functools import cache
from random import Random

from msgspec import Struct

from matinee.games.bsu.sheet import LEAD_STARS, Sheet, Tool
from matinee.games.core.characters import unused_names
from matinee.games.core.rulebook import shipped


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    first_names: tuple[str, ...]
    surnames: tuple[str, ...]
    roles: tuple[str, ...]
    cliches: tuple[str, ...]
    tools: tuple[Tool, ...]
    # Temporary Cliches for a solo hero who is doing well.
    edges: tuple[str, ...]


@cache
def ideas() -> Ideas:
    return shipped("bsu", "ideas.toml", Ideas)


def random_sheet(rng: Random, taken: Sequence[str] = ()) -> Sheet:
    stock = ideas()
    names = [f"{first} {last}" for first in stock.first_names for last in stock.surnames]
    name = rng.choice(list(unused_names(names, taken)))
    cliches, tools = rng.sample(stock.cliches, LEAD_STARS), rng.sample(stock.tools, 2)
    return Sheet(name, rng.choice(stock.roles), cliches=tuple(cliches), tools=tuple(tools))
