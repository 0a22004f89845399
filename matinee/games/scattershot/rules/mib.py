"""The MIB: a modified Rating less 2d10, and what it comes to."""

from msgspec.structs import replace

from matinee.games.core.chance import Chance
from matinee.games.scattershot.state import (
    CATASTROPHE,
    FAILURE,
    SUCCESS,
    TELLING_BLOW,
    Attempt,
    House,
    Result,
    Side,
)

DICE = (10, 10)
HIGHEST_THRESHOLD = 99
MODIFIER_KINDS = ("range", "size", "opportunity", "Residual", "Scope", "Duration")
LARGEST_MODIFIER, MOST_MODIFIERS = 99, 12


def totalled(side: Side) -> Side:
    return replace(side, modified=side.rating + sum(modifier.amount for modifier in side.all_modifiers))


def thrown(side: Side, chance: Chance, why: str) -> Side:
    side, faces = totalled(side), chance.dice(DICE, why)
    return replace(side, faces=faces, mib=side.modified - sum(faces))


def judged(mib: int, resisted: int, threshold: int, *, own_mib: bool = False) -> str:
    """The actor's outcome. `resisted` is the resistor's MIB, or 0 when nobody resists.

    The RMIB alone decides who wins, so even a catastrophe beats a worse one.
    """
    if mib < resisted or (own_mib and mib < 0):
        return CATASTROPHE if mib <= -threshold else FAILURE
    return TELLING_BLOW if mib - resisted >= threshold else SUCCESS


def resistor_lands_blow(mib: int, resisted: int, threshold: int) -> bool:
    return resisted - mib >= threshold


def with_outcome(result: Result, outcome: str) -> Result:
    return replace(result, outcome=outcome, succeeded=outcome in (TELLING_BLOW, SUCCESS))


def result_of(attempt: Attempt, resistor: Side | None, house: House) -> Result:
    """What the dice come to, once both sides have thrown."""
    mib, result = attempt.actor.mib, Result(attempt, resistor, house.threshold, "", None)
    outcome = judged(mib, result.resisted, house.threshold, own_mib=house.own_mib)
    may_land = house.defender_blow and resistor is not None
    blow = may_land and resistor_lands_blow(mib, result.resisted, house.threshold)
    return with_outcome(replace(result, margin=mib - result.resisted, defender_blow=blow), outcome)


def lost_by_own_mib(result: Result) -> bool:
    return not (result.succeeded or result.bought) and result.resisted <= result.actor.mib < 0
