"""An extra as its page keeps it."""

from msgspec.structs import replace

from matinee.games.bsu.rules.creation import checked, distinct
from matinee.games.bsu.sheet import MOST_STARS
from matinee.games.bsu.state import Character
from matinee.games.bsu.text.sheets import condition, karma_words
from matinee.games.core.npc_format import NpcFormat, check_range
from matinee.text import counted


def _checked(extra: Character) -> Character:
    # A blow may go past the Karma that kills.
    check_range("karma", extra.karma, 0, 10 * MOST_STARS)
    return replace(extra, sheet=checked(extra.sheet), temporary=distinct(extra.temporary, "Cliche"))


def _summary(extra: Character) -> str:
    stars = counted(extra.stars, "star") if extra.stars else "no stars"
    role = [] if extra.name.startswith(extra.sheet.role) else [extra.sheet.role]
    return ", ".join([*role, stars, karma_words(extra), *condition(extra)])


NPC_FORMAT = NpcFormat(Character, _checked, _summary)
