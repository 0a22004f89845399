"""The scenes of a solo game: their kinds of trouble, and the traits that fit each."""

import re
from functools import cache

from msgspec import Struct

from matinee.games.bust.rules.lists import solo_things
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state.challenge import Challenge, Plan
from matinee.games.bust.state.characters import OUT
from matinee.games.bust.state.table import State
from matinee.games.core.adventure import SoloScene
from matinee.games.core.rulebook import shipped
from matinee.games.core.view import View
from matinee.text import fold

SPELL_STRENGTH = 2
JOKER_LEVELS = 2
OBSTACLE_SETBACKS, FOE_SETBACKS = 2, 3


class Telling(Struct, frozen=True, forbid_unknown_fields=True):
    """What the Buster says in the course of a scene."""

    # The obstacle is overcome, or given up.
    passed: tuple[str, ...] = ()
    bungled: tuple[str, ...] = ()
    # The villain is not beaten after all.
    tricks: tuple[str, ...] = ()


class Trouble(Telling, frozen=True):
    # How the words start in the name of a trait, of the player's own, that fits it.
    stems: str = ""


@cache
def solo_obstacles() -> dict[str, Telling]:
    return shipped("bust", "obstacles.toml", dict[str, Telling])


@cache
def solo_troubles() -> dict[str, Trouble]:
    return shipped("bust", "troubles.toml", dict[str, Trouble])


def solo_challenge(view: View[State]) -> Challenge | None:
    """The challenge that Matinee has set the hero of an adventure."""
    adventure = view.desk.adventure
    return (
        view.game.challenge_of(adventure.hero)
        if adventure and adventure.now and adventure.hero in view.me.characters
        else None
    )


# A scene's kind, such as "sneak (the searchlights) then fight".
KIND = re.compile(r"(\w+) \((.+)\) then (\w+)")


def steps_left(state: State, id: str) -> tuple[int, int]:
    """The degrees of success that would beat the threat in front of the hero, and of bust that would lose."""
    hero, threat = state.characters[id], state.standing[0]
    to_win = threat.endurance - threat.injury
    if threat.harm == "harmful":
        return to_win, OUT + hero.furious - hero.condition.injury
    limit = OBSTACLE_SETBACKS if len(state.standing) > 1 else FOE_SETBACKS
    return to_win, limit - threat.setbacks.get(hero.id, 0)


@cache
def _troubles_fitted(name: str) -> list[str]:
    """A trait or flaw that Matinee suggests is listed. Any other goes by the words of its name."""
    from matinee.games.bust.rules.random_sheets import ideas

    words = re.findall(r"\w+", fold(name))
    return [kind for kind, names in ideas().trouble.items() if name in names] or [
        kind
        for kind, trouble in solo_troubles().items()
        if any(word.startswith(tuple(trouble.stems.split())) for word in words)
    ]


def fitting_plan(sheet: Sheet, trouble: str) -> Plan:
    """The two best traits for a kind of trouble, or others at half, and a flaw that gets in the way."""
    ranked = sorted(sheet.traits, key=lambda trait: -trait.value)
    chosen = [trait for trait in ranked if trouble in _troubles_fitted(trait.name)][:2]
    spare = [trait for trait in (sheet.dominant_trait, *ranked) if trait and trait not in chosen]
    power = next((trait.name for trait in chosen if trait.power == "super"), "")
    return Plan(
        traits=tuple(trait.name for trait in chosen),
        halves=tuple(dict.fromkeys(trait.name for trait in spare))[: 2 - len(chosen)],
        flaws=tuple(flaw.name for flaw in sheet.flaws if trouble in _troubles_fitted(flaw.name))[:1],
        cast=power,
        strength=SPELL_STRENGTH if power else 0,
    )


def things_in(scene: SoloScene) -> tuple[bool, bool]:
    """Whether the obstacle is inanimate, and whether the foe is."""
    return troubles_of(scene.kind)[0] not in ("talk", "sneak"), scene.foe in solo_things()


def troubles_of(kind: str) -> tuple[str, str, str]:
    """The kind of trouble that a scene's obstacle gives, its name, and the kind that its foe gives."""
    found = KIND.fullmatch(kind)
    assert found is not None, "every prompt's kind is tested"
    return found[1], found[2][:1].upper() + found[2][1:], found[3]
