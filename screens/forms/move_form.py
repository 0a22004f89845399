"""The base of every form that sends a move."""

from collections.abc import Callable
from typing import Any, Generic

from textual.screen import Screen
from typing_extensions import TypeVar

from matinee.games.core.game_state import GameState
from matinee.games.core.moves import Move
from screens.controller import Controller, Given
from screens.dialogs.form import Form

S = TypeVar("S", bound=GameState, default=GameState)
# Makes a move's form, starting from any fields that were typed or given.
FormMaker = Callable[[Controller[Any], Given], Screen[None]]


class MoveForm(Form, Generic[S]):
    """A subclass gives `fields` and `move`. It reads `table.view` afresh, as other seats may have moved."""

    def __init__(self, table: Controller[S]) -> None:
        super().__init__()
        self.table = table

    def move(self) -> Move:
        """The move that the fields make now, or a Refusal."""
        raise NotImplementedError

    def drawn(self) -> str:
        """Real cards or dice, if the form has a field for them."""
        return ""

    async def submit(self) -> None:
        await self.table.send(self.move(), self.finish, drawn=self.drawn())
