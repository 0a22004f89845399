"""The exact odds of a check or a contest."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from matinee.games.core.dice import total_odds
from matinee.games.scattershot.rules.mib import DICE, judged, resistor_lands_blow
from matinee.games.scattershot.state import (
    DEFENDERS_BLOW,
    FAILURE,
    OUTCOMES,
    SUCCESS,
    TELLING_BLOW,
    Attempt,
    House,
    Side,
    State,
)

_TOTALS = total_odds(DICE)


@lru_cache(maxsize=512)
def odds(
    rating: int,
    threshold: int,
    against: int | None = None,
    *,
    standing: int = 0,
    own_mib: bool = False,
    defender_blow: bool = False,
) -> Mapping[str, Fraction]:
    """Every outcome's chance for a modified Rating: against another, or else against a standing MIB."""
    resistance = {standing: Fraction(1)}
    if against is not None:
        resistance = {against - total: chance for total, chance in _TOTALS.items()}
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    if defender_blow and against is not None:
        chances[DEFENDERS_BLOW] = Fraction(0)
    for (total, mine), (resisted, theirs) in product(_TOTALS.items(), resistance.items()):
        chances[judged(rating - total, resisted, threshold, own_mib=own_mib)] += mine * theirs
        if DEFENDERS_BLOW in chances and resistor_lands_blow(rating - total, resisted, threshold):
            chances[DEFENDERS_BLOW] += mine * theirs
    return chances


def success_in(chances: Mapping[str, Fraction]) -> Fraction:
    return chances[TELLING_BLOW] + chances[SUCCESS]


def chance_at(rating: int) -> Fraction:
    """Of making an unmodified check that nobody resists."""
    return sum((chance for total, chance in _TOTALS.items() if total <= rating), Fraction(0))


def odds_of(state: State, attempt: Attempt, resistor: Side | None) -> Mapping[str, Fraction]:
    house, against = state.house, resistor.modified if resistor else None
    standing = attempt.standing or 0
    return odds(
        attempt.actor.modified,
        house.threshold,
        against,
        standing=standing,
        own_mib=house.own_mib,
        defender_blow=house.defender_blow,
    )


@lru_cache(maxsize=128)
def flurry_chance(rating: int, against: int, parts: int, house: House) -> Fraction:
    """That some part hits, when each is rolled only if the last was fended off and no more."""
    hit = success_in(odds(rating, house.threshold, against, own_mib=house.own_mib))
    goes_on = Fraction(0)
    for (mine, my_chance), (theirs, their_chance) in product(_TOTALS.items(), repeat=2):
        mib, resisted = rating - mine, against - theirs
        countered = house.defender_blow and resistor_lands_blow(mib, resisted, house.threshold)
        if judged(mib, resisted, house.threshold, own_mib=house.own_mib) == FAILURE and not countered:
            goes_on += my_chance * their_chance
    return sum((hit * goes_on**part for part in range(parts)), Fraction(0))
