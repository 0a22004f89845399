"""A threat as its page keeps it."""

from msgspec.structs import replace

from matinee.games.core.npc_format import NpcFormat, check_range
from matinee.games.leftovers.rules.creation import checked
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET
from matinee.games.leftovers.state import Character
from matinee.games.leftovers.text.sheets import summary_words


def _checked(threat: Character) -> Character:
    check_range("target", 1 if threat.target is None else threat.target, 1, HIGHEST_TARGET)
    marked = checked(replace(threat.sheet, counters=threat.marks), creature=True)
    return replace(threat, sheet=checked(threat.sheet, creature=True), marks=marked.counters)


NPC_FORMAT = NpcFormat(Character, _checked, summary_words, passing=("fresh_graft",))
