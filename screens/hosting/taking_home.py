"""The line with which a guest saves the story on their own computer."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.hosting.commands import ExportLines
from screens.dialogs.dialog import Reader
from screens.widgets.lines import wrap_all


class ExportBox(Reader):
    CSS_PATH = "hosting.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "copy", id="export.copy"),
        Binding("w", "copy_for_windows", "copy for Windows", id="export.copy_for_windows"),
        Binding("Y", "copy", "copy", show=False, id="reader.copy"),
    ]

    def __init__(self, lines: ExportLines) -> None:
        message = Text("\n".join(lines.message))
        message.highlight_words((lines.for_windows, lines.line), "key")
        super().__init__("Take the story home", lambda width: wrap_all([message], width))
        self._export = lines

    def action_copy(self) -> None:
        self.app.copy_text(self._export.line)

    def action_copy_for_windows(self) -> None:
        self.app.copy_text(self._export.for_windows)
