"""A scene played alone: what an action comes to, which Cliches rest, and the stock that Matinee uses."""

from functools import cache

from msgspec import Struct

from matinee.games.bsu.rules.cliches import Cliche, cliches_of, resting_cliches
from matinee.games.bsu.rules.matching import FULL_SET, QUADS, succeeds
from matinee.games.bsu.rules.sides import leading_set
from matinee.games.bsu.state import Action, Character, Spent, State
from matinee.games.core.rulebook import shipped


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    """What the opposition is made of in one kind of action."""

    role: str
    cliches: tuple[str, ...]
    # The Cliches of good luck, and of bad.
    scenery: tuple[str, ...]
    hazards: tuple[str, ...]
    wounds: tuple[str, ...]
    set_pieces: tuple[str, ...]
    # Told after an action that leaves the scene undecided.
    gains: tuple[str, ...]
    setbacks: tuple[str, ...]


@cache
def stock_for(kind: str) -> Stock:
    return shipped("bsu", "opposition.toml", dict[str, Stock])[kind or "fight"]


def damage_is_due(action: Action | None, hero: str) -> bool:
    """After a Failure, or being beaten by Quads or better."""
    if action is None or not action.settled or action.kind == "damage":
        return False
    return leading_set(action).outcome == "failure" or _routed(action, hero)


def progress_of(action: Action, hero: str) -> int:
    """What a settled action marks."""
    roller = action.roller(hero)
    if roller is None or roller.fate != "chart" or not succeeds(roller.match):
        return 0
    return 2 if roller.match.size >= QUADS else 1


def trouble_of(action: Action, hero: str) -> int:
    if progress_of(action, hero):
        return 0
    return 2 if _routed(action, hero) else 1


def _routed(action: Action, hero: str) -> bool:
    roller = action.roller(hero)
    return bool(roller and roller.fate == "beaten" and leading_set(action).size >= QUADS)


def earned_a_bonus(action: Action, hero: str) -> bool:
    roller = action.roller(hero)
    return bool(roller and roller.fate == "chart" and roller.match.size == FULL_SET)


def lucky_cliches(state: State, hero: Character) -> list[Cliche]:
    """Those of the place, which are fresh in every action."""
    return [each for each in cliches_of(state, hero) if not (each.personal or each.needs_use)]


def still_spent(state: State, hero: Character) -> tuple[Spent, ...]:
    """What the next roll begins without: the hero's played Cliches, and any that have hindered."""
    lucky = {each.spending(hindering=False) for each in lucky_cliches(state, hero)}
    renewed = state.action and earned_a_bonus(state.action, hero.id)
    return tuple(
        each
        for each in resting_cliches(state)
        if each.hindering or (each.holder == hero.id and each not in lucky and not renewed)
    )


def fresh_cliches(state: State, hero: Character) -> list[Cliche]:
    """Those that the hero has in hand, with the temporary ones last, since they do not come back."""
    spent = state.open_action.spent if state.open_action else still_spent(state, hero)
    held = (each for each in cliches_of(state, hero) if each.personal or each.needs_use)
    fresh = (each for each in held if each.spending(hindering=False) not in spent)
    return sorted(fresh, key=lambda each: each.source == "temporary")
