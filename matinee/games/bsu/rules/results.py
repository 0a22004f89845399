"""How an action ends for each character in it."""

from msgspec.structs import replace

from matinee.games.bsu.rules.damage import resists
from matinee.games.bsu.rules.matching import DOUBLE, NO_MATCH, allows_set_piece, match_named, succeeds
from matinee.games.bsu.rules.sides import is_tied, leaders_of, standing_of
from matinee.games.bsu.state import (
    SIDES,
    Action,
    Fate,
    Match,
    Roller,
)


def _fate(action: Action, roller: Roller, tie: str) -> Fate:
    if action.kind == "damage":
        return "unharmed" if resists(roller.match) else "hurt"
    if not action.opposed:
        return "chart"
    if roller not in leaders_of(action):
        return "beaten"
    match = standing_of(action, roller)
    level = match.size == DOUBLE or (succeeds(match) and tie == "neither")
    return "stalemate" if is_tied(action) and level else "chart"


def fated(action: Action, tie: str = "") -> Action:
    """The action, resolved with the dice as they are."""
    rollers = tuple(replace(roller, fate=_fate(action, roller, tie)) for roller in action.rollers)
    return replace(action, rollers=rollers, settled=True)


def overruled_to(roller: Roller, outcome: str) -> Roller:
    size = match_named(outcome).size
    if size == roller.match.size:
        return roller
    # An overruled set has no face. One that was raised wins ties, and one that was lowered loses them.
    ruled = Match(size, SIDES + 1 if size > roller.match.size else 0)
    return replace(roller, match=ruled if size >= DOUBLE else NO_MATCH)


def set_piece_earners(action: Action) -> tuple[str, ...]:
    """The winners of a settled action, if its Drama Dice offer a set piece."""
    if action.secret or not allows_set_piece(action.drama):
        return ()
    return tuple(
        each.id for each in action.rollers if each.fate == "chart" and succeeds(standing_of(action, each))
    )
