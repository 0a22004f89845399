"""In a solo scene: what the hero can try, and how Matinee's side meets it. These rules are ours."""

from fractions import Fraction

from matinee.games.core.tale import Tale
from matinee.games.scattershot.ideas import ideas
from matinee.games.scattershot.mib import Modifier, success_in
from matinee.games.scattershot.resolving import attempt_of, odds_of, side_of
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Member, State
from matinee.games.scattershot.uses import Use

# The Residual modifier that each concession costs the hero.
STRAIN = "Strain"
_POOR_FIT = 2


def foe_in(state: State) -> Member | None:
    return next((member for member in state.members.values() if member.extra), None)


def _suited(tale: Tale) -> tuple[str, ...]:
    return ideas().suited_to(tale.now.kind) if tale.now else ()


def resistance(state: State, tale: Tale, foe: Member, ability: str) -> Use | None:
    """A foe does better against what does not suit the scene, and against what it has just seen.

    In a fight it keeps its last action to attack with, and so does not resist.
    """
    if state.fight and state.fight.actions_of(foe.id).left < ACTIONS_A_ROUND:
        return None
    tried = [result.actor.ability for result in state.results if result.attempt.target == foe.id]
    modifiers = [] if ability in _suited(tale) else [Modifier("poor fit", _POOR_FIT)]
    modifiers += [Modifier("seen it", 1)] if tried[-1:] == [ability] else []
    return Use(foe.id, rating=foe.sheet.rating, modifiers=tuple(modifiers))


def approaches(state: State, tale: Tale, foe: Member) -> list[tuple[str, Fraction]]:
    """The hero's Ratings that suit the scene, best first, each with its chance."""
    hero = state.members[tale.hero]
    names = [rated.name for rated in hero.sheet.ratings if rated.name in _suited(tale)]

    def chance(name: str) -> Fraction:
        attempt = attempt_of(state, Use(hero.id, name), Use(foe.id))
        use = resistance(state, tale, foe, name)
        resistor = side_of(state, use, hero.id) if use else None
        return success_in(odds_of(state, attempt, resistor))

    return sorted(((name, chance(name)) for name in names), key=lambda pair: -pair[1])
