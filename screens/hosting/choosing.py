"""A newcomer's choice among the free characters, with each one's sheet."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from matinee.commands.moves.people import Take, free_characters
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from screens.game import load_screen
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field
from screens.widgets.lines import Lines


class CharacterPicker(MoveForm[Any]):
    title = "Who will you be?"
    verb = "play them"

    def __init__(self, chair: Chair[Any]) -> None:
        super().__init__(chair)
        self._screen = load_screen(chair.session.table.about.game)(chair)
        # Fixed, so that another newcomer's choice never moves the cursor to someone else.
        options = [Option(each.id, each.name) for each in free_characters(chair.view)]
        self._character = ChoiceField(chair.view.rules.character_noun.capitalize(), options)

    def fields(self) -> Sequence[Field]:
        return [self._character]

    def summary(self, width: int, height: int) -> Lines:
        if reason := self._gone():
            return [Text(reason, "warn")]
        lines = self._screen.sheet(self.chair.view, self._character.value, width).lines
        return (
            lines
            if len(lines) <= height
            else [*lines[: height - 1], Text("… and more, on their sheet", "dim")]
        )

    def move(self) -> Move:
        if reason := self._gone():
            raise Illegal(reason)
        return Take(self._character.value)

    def _gone(self) -> str:
        free = any(each.id == self._character.value for each in free_characters(self.chair.view))
        return "" if free else "They have just been taken. Choose another."
