"""The box that help is shown in, and the glossary behind it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.commands.glossary import sections
from screens.dialogs.dialog import Reader
from screens.widgets.lines import Lines, joined, wrap

# An example, a command in a list, or an option or term before its meaning.
_TYPED = r"(?<=^Example: ).*|^/\w+|^  .+?(?=: )"


class Help(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        # Hidden, so that a narrow footer has room for the glossary.
        Binding("Y", "copy", "copy", show=False, id="reader.copy"),
        Binding("g", "glossary", "glossary", id="help.glossary"),
    ]

    def __init__(self, lines: Sequence[str] | Callable[[int], Lines]) -> None:
        super().__init__("Help", lines)

    def action_glossary(self) -> None:
        self.app.push_screen(Reader("Glossary", _glossary_lines))


def _glossary_lines(width: int) -> Lines:
    lines: Lines = []
    for heading, terms in sections().items():
        lines += [Text(), Text(heading, "title")]
        for term, meaning in terms.items():
            lines += wrap(joined((term, "key"), f": {meaning}"), width, 2)
    return lines[1:]


def answer_lines(answer: Sequence[str], width: int) -> Lines:
    """An answer of /help, with its headings and whatever can be typed picked out."""
    lines: Lines = []
    for line in answer:
        text = Text(line, "title" if line.endswith(":") else "")
        text.highlight_regex(_TYPED, "key")
        lines += wrap(text, width, 4 if line.startswith((" ", "/", "Example")) else 0)
    return lines
