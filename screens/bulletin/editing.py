"""The boxes of the editing pass: a line's words, where a paragraph starts, and a Chapter's title."""

import re
from collections.abc import Sequence

from rich.text import Text

from matinee.games.bulletin.moves.editing import EditLine, Join, Split, TitleChapter
from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.book_lines import BookLine, book_lines, chapter_headings
from matinee.games.bulletin.text.edits import on_one_line
from matinee.games.bulletin.text.marks import PARAGRAPH_BREAK, Mark
from matinee.games.core.kinds import Option
from screens.controller import Controller
from screens.dialogs.form import AnyField, Ask
from screens.fields.text import ProseField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap

# Enough of what follows a place to tell it from any other in the line.
_PLACE_LENGTH = 150
_AFTER_A_SENTENCE = re.compile(r"""[.!?…:]["'”’*_)]*\s+""")


class LineForm(MoveForm[State]):
    verb = "mend"

    def __init__(self, table: Controller[State], line: BookLine) -> None:
        super().__init__(table)
        self.heading, self._entry, self._seen = f"{line.name}'s line {line.number}", line.entry, line.text
        self._text = ProseField("", line.text, "*Stars* make italics.")

    def fields(self) -> Sequence[AnyField]:
        return [self._text]

    def summary(self, width: int, height: int) -> Lines:
        line = book_lines(self.table.view).get(self._entry)
        if line is None or not line.edits:
            return []
        return wrap(Text(f"As written: {on_one_line(line.edits[0].was.text)}", "dim"), width)

    def move(self) -> EditLine:
        # The refusal shows what someone else has made of it, and a second Enter writes over that.
        line, seen = book_lines(self.table.view).get(self._entry), self._seen
        self._seen = line.text if line else seen
        return EditLine(self._entry, self._text.value, seen)


def _starts(line: BookLine) -> list[int]:
    """Where each part of the line starts."""
    return [0, *(gap.end() for gap in PARAGRAPH_BREAK.finditer(line.text))]


def _place(line: BookLine, at: int) -> str:
    return line.text[at : at + _PLACE_LENGTH] if at else ""


def joining(line: BookLine, part: int) -> Join:
    return Join(line.entry, _place(line, _starts(line)[part]))


def splits(line: BookLine, part: int, *, starts_a_paragraph: bool) -> list[Option[Split]]:
    """A split at each sentence of one part of a line that does not start a paragraph yet."""
    start, text = _starts(line)[part], PARAGRAPH_BREAK.split(line.text)[part]
    places = [0] * (not starts_a_paragraph) + [gap.end() for gap in _AFTER_A_SENTENCE.finditer(text)]
    return [Option(Split(line.entry, _place(line, start + at)), on_one_line(text[at:])) for at in places]


def title_form(table: Controller[State], chapter: int) -> Ask:
    async def give(box: Ask, title: str) -> None:
        await table.send(TitleChapter(chapter, title.strip()), box.close)

    mark = Mark.read(chapter_headings(table.view)[chapter].line.tag)
    return Ask(f"Chapter {chapter}: {mark.caption}", "Its title, or nothing for none:", give, mark.title)
