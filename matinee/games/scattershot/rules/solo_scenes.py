"""In a solo scene: what the hero can try, and how Matinee's side meets it. These rules are ours."""

from matinee.games.core.adventure import Adventure
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.random_sheets import ideas
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Character, Modifier, State

# The Residual modifier that each concession costs the hero.
STRAIN = "Strain"
_POOR_FIT = 2


def foe_in(state: State) -> Character | None:
    return next(iter(state.npcs), None)


def suited_ratings(adventure: Adventure) -> tuple[str, ...]:
    return ideas().suited_to(adventure.now.kind) if adventure.now else ()


def resistance(state: State, adventure: Adventure, foe: Character, ability: str) -> Use | None:
    """A foe does better against what does not suit the scene, and against what it has just seen.

    In a fight it keeps its last action to attack with, and so does not resist.
    """
    if state.fight and state.fight.actions_of(foe.id).left < ACTIONS_A_ROUND:
        return None
    tried = [result.actor.ability for result in state.results if result.attempt.target == foe.id]
    modifiers = [] if ability in suited_ratings(adventure) else [Modifier("poor fit", _POOR_FIT)]
    modifiers += [Modifier("seen it", 1)] if tried[-1:] == [ability] else []
    return Use(foe.id, rating=foe.sheet.rating, modifiers=tuple(modifiers))
