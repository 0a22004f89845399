"""The exact odds of a check or a contest."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from matinee.games.core.adventure import Adventure
from matinee.games.core.dice import total_odds
from matinee.games.scattershot.rules.checks import Use, attempt_of, side_of
from matinee.games.scattershot.rules.mib import DICE, judged, resistor_lands_blow
from matinee.games.scattershot.rules.solo_scenes import resistance, suited_ratings
from matinee.games.scattershot.state import (
    DEFENDERS_BLOW,
    OUTCOMES,
    SUCCESS,
    TELLING_BLOW,
    Attempt,
    Character,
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


def approaches(state: State, adventure: Adventure, foe: Character) -> list[tuple[str, Fraction]]:
    """The hero's Ratings that suit the scene, best first, each with its chance."""
    hero = state.characters[adventure.hero]
    names = [rated.name for rated in hero.sheet.ratings if rated.name in suited_ratings(adventure)]

    def chance(name: str) -> Fraction:
        attempt = attempt_of(state, Use(hero.id, name), Use(foe.id))
        use = resistance(state, adventure, foe, name)
        resistor = side_of(state, use, hero.id) if use else None
        return success_in(odds_of(state, attempt, resistor))

    return sorted(((name, chance(name)) for name in names), key=lambda pair: -pair[1])
