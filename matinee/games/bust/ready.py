"""A ready-made cast and an opening scene, so that a first hand can be dealt at once."""

from msgspec import Struct

from matinee.games.bust.events import save_sheet
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state import State
from matinee.games.bust.threats import AddThreat
from matinee.games.core.rulebook import shipped
from matinee.games.core.turn import Turn


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    scene: str
    opening: str
    threat: tuple[AddThreat, ...]
    character: tuple[Sheet, ...]


def ready_made() -> Ready:
    return shipped("bust", "ready.toml", Ready)


def set_up(turn: Turn[State]) -> None:
    ready = ready_made()
    for sheet in ready.character:
        save_sheet(turn, None, sheet)
    turn.open_scene(ready.scene, ready.opening)
    for threat in ready.threat:
        turn.play(threat)
