"""Mending a typo in one of my recent lines."""

from collections.abc import Sequence

from matinee.commands.moves.talk import Mend, my_lines
from matinee.games.core.kinds import Option
from matinee.text import shortened
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.text import ProseField
from screens.forms.move_form import MoveForm


class MendForm(MoveForm):
    heading, verb = "Mend a line", "mend"

    def __init__(self, table: Controller) -> None:
        super().__init__(table)
        lines = my_lines(table.view)
        self._texts = {shown.entry: shown.line.text for shown in lines}
        self._which = ChoiceField[int](
            "Line", [Option(entry, shortened(text)) for entry, text in self._texts.items()]
        )
        self.current = self._text = ProseField("Text", lines[0].line.text)

    def fields(self) -> Sequence[AnyField]:
        return [self._which, self._text]

    def changed(self, field: AnyField) -> None:
        if field is self._which:
            self._text.value = self._texts[self._which.value or 0]

    def move(self) -> Mend:
        return Mend(self._text.value, self._which.value)
