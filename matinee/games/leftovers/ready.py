"""A ready-made cast and an opening scene, so that dice can be rolled at once."""

from msgspec import Struct

from matinee.games.core.rulebook import shipped
from matinee.games.core.turn import Turn
from matinee.games.leftovers.creation import add_survivor
from matinee.games.leftovers.sheet import Sheet
from matinee.games.leftovers.state import State
from matinee.games.leftovers.threats import AddThreat


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    scene: str
    opening: str
    threat: tuple[AddThreat, ...]
    survivor: tuple[Sheet, ...]


def ready_made() -> Ready:
    return shipped("leftovers", "ready.toml", Ready)


def set_up(turn: Turn[State]) -> None:
    ready = ready_made()
    for sheet in ready.survivor:
        add_survivor(turn, sheet)
    for threat in ready.threat:
        turn.play(threat)
    # Last, so that the opening is what a newcomer reads first.
    turn.open_scene(ready.scene, ready.opening)
