"""Everyone who has left the cast, kept as they were."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.seats import CastEntry, Viewer
from matinee.text import fold


class Departed(Struct, frozen=True):
    who: CastEntry
    # What `GameState.member` gave as they left. Only the GM's view holds it.
    member: object = None


class Departures(Struct, frozen=True):
    """Oldest first. Someone who has come back stays in here, and `absent` passes over them."""

    # By id.
    party: dict[str, Departed] = field(default_factory=dict)
    # By folded name, so that a campaign keeps only its newest Thug.
    npcs: dict[str, Departed] = field(default_factory=dict)

    def including(self, departed: Departed) -> "Departures":
        who = departed.who
        if who.playable:
            return replace(self, party=_ending_with(self.party, who.id, departed))
        return replace(self, npcs=_ending_with(self.npcs, fold(who.name), departed))

    def absent(self, cast: Iterable[CastEntry]) -> dict[str, Departed]:
        """Those who are not in this cast, by id: the party and then the NPCs, each newest first."""
        here = {each.id for each in cast}
        found: dict[str, Departed] = {}
        for each in (*reversed(self.party.values()), *reversed(self.npcs.values())):
            if each.who.id not in here:
                found.setdefault(each.who.id, each)
        return found

    def seen_by_player(self, viewer: Viewer) -> "Departures":
        seen = (each for each in self.party.values() if each.who.audience.includes(viewer))
        return Departures({each.who.id: Departed(each.who) for each in seen})


def _ending_with(kept: dict[str, Departed], key: str, departed: Departed) -> dict[str, Departed]:
    kept = kept.copy()
    kept.pop(key, None)
    kept[key] = departed
    return kept
