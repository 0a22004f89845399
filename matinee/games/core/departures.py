"""Everyone who has left the cast, kept as they were."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.seats import CastEntry, Viewer
from matinee.text import fold

_BATCH = 50


class Departed(Struct, frozen=True):
    who: CastEntry
    # What `GameState.member` gave as they left. Only the GM's view holds it.
    member: object = None
    # The number of the scene that they left.
    scene: int = 0


class Departures(Struct, frozen=True):
    """Oldest first. Someone who has come back stays in here, and `absent` passes over them."""

    # By id.
    party: dict[str, Departed] = field(default_factory=dict)
    # The last of each name to leave, by folded name.
    npcs: dict[str, Departed] = field(default_factory=dict)
    # Those who left before another of their name. In batches, so that adding one does not copy them all.
    namesakes: tuple[tuple[Departed, ...], ...] = ((),)

    def including(self, departed: Departed) -> "Departures":
        who = departed.who
        if who.playable:
            return replace(self, party=_ending_with(self.party, who.id, departed))
        before = self.npcs.get(name := fold(who.name))
        namesakes = self.namesakes
        if before and before.who.id != who.id:
            batch = (*namesakes[-1], before)
            namesakes = (*namesakes[:-1], batch, ()) if len(batch) == _BATCH else (*namesakes[:-1], batch)
        return replace(self, npcs=_ending_with(self.npcs, name, departed), namesakes=namesakes)

    def absent(self, cast: Iterable[CastEntry]) -> Iterator[Departed]:
        """Those who are not in this cast: the party and then the NPCs, each newest first."""
        passed = {each.id for each in cast}
        for each in reversed([*chain(*self.namesakes), *self.npcs.values(), *self.party.values()]):
            if each.who.id not in passed:
                passed.add(each.who.id)
                yield each

    def seen_by_player(self, viewer: Viewer) -> "Departures":
        seen = (each for each in self.party.values() if each.who.audience.includes(viewer))
        return Departures({each.who.id: Departed(each.who) for each in seen})


def _ending_with(kept: dict[str, Departed], key: str, departed: Departed) -> dict[str, Departed]:
    kept = kept.copy()
    kept.pop(key, None)
    kept[key] = departed
    return kept
