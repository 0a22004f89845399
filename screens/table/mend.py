"""Mending a typo in one of my recent lines."""

from collections.abc import Sequence
from typing import Any

from matinee.commands.moves.talk import Mend
from matinee.games.core.kinds import Option
from matinee.games.core.story import Shown
from matinee.text import shortened
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, TextField


class MendForm(MoveForm[Any]):
    title = "Mend a line"
    verb = "mend"

    def __init__(self, chair: Chair[Any], lines: Sequence[Shown]) -> None:
        super().__init__(chair)
        self._texts = {shown.entry: shown.line.text for shown in lines}
        self._which = ChoiceField(
            "Line", [Option(entry, shortened(text)) for entry, text in self._texts.items()]
        )
        self._text = self.focus = TextField("Text", lines[0].line.text, rows=8)

    def fields(self) -> Sequence[Field]:
        return [self._which, self._text]

    def changed(self, field: Field) -> None:
        if field is self._which:
            self._text.value = self._texts[self._which.value]

    def move(self) -> Mend:
        return Mend(self._text.value, self._which.value)
