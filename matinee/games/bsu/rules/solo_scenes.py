"""A scene played alone: when damage or a bonus is due, and the stock that Matinee directs with."""

from functools import cache

from msgspec import Struct

from matinee.games.bsu.rules.matching import TRIPS, succeeds
from matinee.games.bsu.rules.sides import leading_set
from matinee.games.bsu.state import Action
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


def damage_is_due(action: Action | None, hero: str) -> bool:
    """After a Failure, or being beaten by a success."""
    roller = action.roller(hero) if action and action.settled and action.kind != "damage" else None
    if action is None or roller is None:
        return False
    best = leading_set(action)
    return best.outcome == "failure" or (roller.fate == "beaten" and succeeds(best))


def earned_a_bonus(action: Action, hero: str) -> bool:
    roller = action.roller(hero)
    return bool(roller and roller.fate == "chart" and roller.match.size > TRIPS)
