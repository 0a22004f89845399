"""The scenes of a solo game: their kinds of trouble, and the traits that fit each."""

import re

from matinee.games.bust.rules.lists import solo_things
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state.challenge import Challenge, Plan
from matinee.games.bust.state.table import State
from matinee.games.core.adventure import SoloScene
from matinee.games.core.view import View

SPELL_STRENGTH = 2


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


def fitting_plan(sheet: Sheet, trouble: str) -> Plan:
    """The two best traits for a kind of trouble, or others at half, and a flaw that gets in the way."""
    from matinee.games.bust.rules.random_sheets import ideas

    fitting = ideas().trouble[trouble]
    ranked = sorted(sheet.traits, key=lambda trait: -trait.value)
    chosen = [trait for trait in ranked if trait.name in fitting][:2]
    spare = [trait for trait in (sheet.dominant_trait, *ranked) if trait and trait not in chosen]
    power = next((trait.name for trait in chosen if trait.power == "super"), "")
    return Plan(
        traits=tuple(trait.name for trait in chosen),
        halves=tuple(dict.fromkeys(trait.name for trait in spare))[: 2 - len(chosen)],
        flaws=tuple(flaw.name for flaw in sheet.flaws if flaw.name in fitting)[:1],
        cast=power,
        strength=SPELL_STRENGTH if power else 0,
    )


def things_in(scene: SoloScene) -> tuple[bool, bool]:
    """Whether the obstacle is inanimate, and whether the foe is."""
    return troubles_of(scene)[0] not in ("talk", "sneak"), scene.foe in solo_things()


def troubles_of(scene: SoloScene) -> tuple[str, str, str]:
    """The kind of trouble that a scene's obstacle gives, its name, and the kind that its foe gives."""
    found = KIND.fullmatch(scene.kind)
    assert found is not None, "every prompt's kind is tested"
    return found[1], found[2][:1].upper() + found[2][1:], found[3]
