"""Magic traits, and the strength of a spell."""

from matinee.games.bust.sheet import Trait
from matinee.games.bust.state.challenge import STRONGEST_SPELL
from matinee.games.bust.state.characters import Character

STRENGTHS = ("standard", "strong", "intense", "overwhelming")


def magic_traits(character: Character) -> list[Trait]:
    return [trait for trait in character.sheet.traits if trait.power == "magic"]


def usual_strength(trait: Trait) -> int:
    """A super power costs no charges, so it is used at full strength."""
    return STRONGEST_SPELL if trait.power == "super" else 1
