"""A newcomer's choice among the free characters, with each one's sheet."""

from collections.abc import Sequence

from rich.text import Text

from matinee.commands.moves.people import Take, free_characters
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.forms.move_form import MoveForm
from screens.panes.cast import SheetPane
from screens.widgets.lines import Lines


class CharacterPicker(MoveForm):
    heading = "Who will you be?"
    verb = "play them"

    def __init__(self, table: Controller) -> None:
        super().__init__(table)
        self._sheets = next(pane for screen in table.app.screen_stack for pane in screen.query(SheetPane))
        # Fixed, so that another newcomer's choice never moves the cursor to someone else.
        options = [Option(each.id, each.name) for each in free_characters(table.view)]
        self._character = ChoiceField(table.view.rules.character_noun.capitalize(), options)

    def fields(self) -> Sequence[AnyField]:
        return [self._character]

    def summary(self, width: int, height: int) -> Lines:
        if reason := self._gone():
            return [Text(reason, "warn")]
        lines = self._sheets.sheet(self.table.view, self._character.value, width).lines
        return (
            lines
            if len(lines) <= height
            else [*lines[: height - 1], Text("… and more, on their sheet", "dim")]
        )

    def move(self) -> Move:
        if reason := self._gone():
            raise Illegal(reason)
        return Take(self._character.chosen)

    def _gone(self) -> str:
        free = any(each.id == self._character.value for each in free_characters(self.table.view))
        return "" if free else "They have just been taken. Choose another."
