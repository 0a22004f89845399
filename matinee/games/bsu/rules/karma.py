"""Karma: how much of it kills, and when a weakness sheds it."""

from msgspec.structs import replace

from matinee.games.bsu.rules.cliches import Cliche
from matinee.games.bsu.state import Action, Character, State
from matinee.games.core.refusals import Illegal


def fatal_karma(stars: int) -> int:
    return max(1, stars)


def on_last_chance(character: Character) -> bool:
    return character.karma + 1 >= fatal_karma(character.stars)


def with_karma(character: Character, karma: int) -> Character:
    return replace(character, karma=karma, dead=karma >= fatal_karma(character.stars))


def living(character: Character) -> Character:
    if character.dead:
        raise Illegal(f"{character.name} is dead.")
    return character


def deaths_at_stake(characters: list[Character]) -> list[Character]:
    """Those of the party whom one more Karma would kill.

    Extras are left out, since their deaths need no confirming.
    """
    return [each for each in characters if on_last_chance(each) and not each.npc]


def sheds_karma(state: State, action: Action, character: Character, cliche: Cliche) -> bool:
    capped = state.house.relief_cap and character.id in action.relieved
    # Karma is public, so a change in it would give a secret roll away.
    telling = action.secret and not character.hidden
    return cliche.personal and character.karma > 0 and not capped and not telling
