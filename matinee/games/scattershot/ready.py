"""A ready-made cast and an opening scene, so that a first check can be rolled at once."""

from msgspec import Struct

from matinee.games.core.rulebook import shipped
from matinee.games.core.turn import Turn
from matinee.games.scattershot.creation import save_sheet
from matinee.games.scattershot.extras import add_extra
from matinee.games.scattershot.sheet import Sheet
from matinee.games.scattershot.state import State


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    scene: str
    opening: str
    character: tuple[Sheet, ...]
    extra: tuple[Sheet, ...]
    hidden: tuple[Sheet, ...]


def ready_made() -> Ready:
    return shipped("scattershot", "ready.toml", Ready)


def set_up(turn: Turn[State]) -> None:
    ready = ready_made()
    for sheet in ready.character:
        save_sheet(turn, None, sheet)
    for sheet in (*ready.extra, *ready.hidden):
        add_extra(turn, sheet, hidden=sheet in ready.hidden)
    turn.open_scene(ready.scene, ready.opening)
