"""A ready-made cast and an opening scene, from a game's `data/ready.toml`."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from matinee.games.core.game_state import BaseSheet
from matinee.games.core.turn import Turn

T = TypeVar("T", bound=BaseSheet)


class ReadyMade(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    """A game's subclass adds the keys for its opposition, and puts that on the table in `open`."""

    scene: str
    opening: str
    character: tuple[T, ...]

    def open(self, turn: Turn[Any]) -> None:
        """Called once the characters have joined."""
        turn.open_scene(self.scene, self.opening)
