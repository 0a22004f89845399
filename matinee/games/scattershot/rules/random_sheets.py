"""Random heroes for playing alone, and which of their Ratings suit each kind of scene."""

from functools import cache, lru_cache
from random import Random

from msgspec import Struct

from matinee.games.core.rulebook import shipped
from matinee.games.scattershot.sheet import RANK_BASES, SUPERPOWER_BUY_IN, Ability, Rank, Script, Sheet, Stat
from matinee.text import fold

FIGHT = "fight"
_RANKS: tuple[Rank, ...] = ("easy", "intermediate", "difficult")


class Suited(Struct, frozen=True, forbid_unknown_fields=True):
    stat: str
    abilities: tuple[str, ...]
    # Names that a player might give their own Ratings.
    also: tuple[str, ...]


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    concepts: tuple[str, ...]
    free_skills: tuple[str, ...]
    superpowers: tuple[str, ...]
    kinds: dict[str, Suited]
    scripts: tuple[Script, ...]


@cache
def ideas() -> Ideas:
    return shipped("scattershot", "ideas.toml", Ideas)


@lru_cache(maxsize=256)
def kinds_suiting(name: str) -> frozenset[str]:
    names = {kind: (each.stat, *each.abilities, *each.also) for kind, each in ideas().kinds.items()}
    return frozenset(kind for kind in names if fold(name) in map(fold, names[kind]))


def random_sheet(rng: Random) -> Sheet:
    """An ability for each kind of scene, a superpower and a Free skill."""
    stock = ideas()
    stat_names = dict.fromkeys(suited.stat for suited in stock.kinds.values())
    stats = tuple(map(Stat, stat_names, rng.sample([11, 12, 12, 13], len(stat_names))))
    abilities = []
    for suited, rating in zip(
        stock.kinds.values(), rng.sample([12, 13, 13, 14, 14], len(stock.kinds)), strict=True
    ):
        rank = rng.choice(_RANKS)
        abilities.append(Ability(rng.choice(suited.abilities), rank, rating - RANK_BASES[rank]))
    abilities.append(Ability(rng.choice(stock.superpowers), "difficult", 5, SUPERPOWER_BUY_IN))
    abilities.append(Ability(rng.choice(stock.free_skills), "free", start=13))
    return Sheet(
        f"{rng.choice(stock.first_names)} {rng.choice(stock.last_names)}",
        rng.choice(stock.concepts),
        stats=stats,
        abilities=tuple(abilities),
        scripts=tuple(script for script in stock.scripts if script.art == abilities[0].name),
    )
