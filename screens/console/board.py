"""The console's list. A second cursor moves among the numbers of the highlighted row."""

from bisect import bisect_right
from itertools import accumulate
from typing import ClassVar

from rich.cells import cell_len
from textual import events, getters
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from matinee.games.core.numbers import ConsoleNumber
from screens.base_app import BaseApp
from screens.console.face import Face
from screens.console.rows import Cursor, Row
from screens.widgets.lines import index_at

_MOST_DIGITS = 9


class Board(OptionList):
    """Replacing an option makes the list measure and draw them all, so the cursor is painted on top."""

    app = getters.app(BaseApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "cursor_up", "up", show=False, id="board.up"),
        Binding("j", "cursor_down", "down", show=False, id="board.down"),
        Binding("left,shift+tab", "step(-1)", "previous number", show=False, id="board.previous"),
        Binding("right,tab", "step(1)", "next number", show=False, id="board.next"),
        Binding("backspace", "rub_out", "rub out", show=False, id="board.rub_out"),
        *(Binding(n, f"digit('{n}')", "set", show=False, id=f"board.digit_{n}") for n in "0123456789"),
    ]

    class Moved(Message):
        """The cursor is on another row or number, or has other digits."""

    def __init__(self, width: int) -> None:
        """`width` is what the rows are expected to have, until the list is laid out."""
        super().__init__(markup=False)
        self._width = width
        self.rows: list[Row] = []
        self.digits = ""
        self._cell = self._longest_name = 0
        # Each row's face without the cursor, and the face that the list has for it.
        self._faces: list[Face] = []
        self._listed: list[Face] = []
        # The highlighted row's index and face, and the line on which it starts.
        self._lit: tuple[int, Face] | None = None
        self._lit_top = 0
        self.auto_links = False

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    @property
    def number(self) -> ConsoleNumber | None:
        row = self.row
        return row.numbers[min(self._cell, len(row.numbers) - 1)] if row and row.numbers else None

    def show(self, rows: list[Row]) -> None:
        """The cursor follows its row, so that another seat's move does not shift it."""
        lit, places, before = self.row, [row[:2] for row in rows], [row[:2] for row in self.rows]
        names = (cell_len(row.numbers[0].owner_name) for row in rows if row.numbers)
        self.rows, self._longest_name = rows, max(names, default=0)
        kept = dict(zip(before, self._faces, strict=True))
        self._faces = [self._face(row, None, kept.get(row[:2])) for row in rows]
        if places == before:
            for index, face in enumerate(self._faces):
                if index != self.highlighted:
                    self._list(index, face)
            self._light()
            return
        at, digits, top = self.highlighted or 0, self.digits, self.scroll_y
        self._listed, self._lit = list(self._faces), None
        self.set_options(
            Option(face, disabled=not id) for (_, id), face in zip(places, self._faces, strict=True)
        )
        self.scroll_to(y=top, animate=False, immediate=True)
        if lit and lit[:2] in places:
            self.highlighted = places.index(lit[:2])
            self.type_digits(digits)
        elif rows:
            at = min(at, len(rows) - 1)
            self.highlighted = at if rows[at].id else at + 1

    def go_to(self, id: str | None) -> None:
        self.highlighted = next((at for at, row in enumerate(self.rows) if row.id == id), self.highlighted)

    def type_digits(self, digits: str) -> None:
        self.digits = digits[-_MOST_DIGITS:] if self.number else ""
        self._light()

    def validate_highlighted(self, highlighted: int | None) -> int | None:
        # Paging up onto the first heading would leave no row lit.
        return super().validate_highlighted(highlighted or 1)

    def watch_highlighted(self, highlighted: int | None) -> None:
        if self._lit:
            self._list(self._lit[0], self._faces[self._lit[0]])
        self.type_digits("")
        super().watch_highlighted(highlighted)
        if highlighted == 1:
            # The cursor never rests on the first heading, so nothing else would bring it back into sight.
            self.scroll_home(animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        line = self.scroll_offset.y + y - self._lit_top
        if self._lit and 0 <= line < self._lit[1].height(self._width):
            style = self.get_visual_style("option-list--option", "option-list--option-highlighted")
            return self._lit[1].strips(self._width, style)[line]
        return super().render_line(y)

    def on_resize(self) -> None:
        self._width = self.scrollable_content_region.width or self._width
        self._light()
        self.call_later(self.scroll_to_highlight)

    def on_click(self, event: events.Click) -> None:
        """A click only moves the cursor, and does not act as Enter."""
        event.prevent_default()
        offset = event.get_content_offset(self)
        if offset is None:
            return
        y = offset.y + self.scroll_offset.y
        tops = [0, *accumulate(face.height(self._width) for face in self._listed)]
        index = bisect_right(tops, y) - 1
        if index >= len(self.rows) or not self.rows[index].id:
            return
        line = self._listed[index].lines(self._width)[y - tops[index]]
        at = index_at(line, offset.x)
        for start, end, style in line.spans:
            if start <= at < end and str(style).startswith("@cell:"):
                self._cell = int(str(style).removeprefix("@cell:"))
        self.highlighted = index
        self.type_digits("")

    def action_step(self, step: int) -> None:
        if self.row and self.number:
            self._cell = (self.row.numbers.index(self.number) + step) % len(self.row.numbers)
            self.type_digits("")

    def action_digit(self, digit: str) -> None:
        self.type_digits(self.digits + digit)

    def action_rub_out(self) -> None:
        self.type_digits(self.digits[:-1])

    def _face(self, row: Row, cursor: Cursor | None, kept: Face | None) -> Face:
        shows = (row, cursor, self._longest_name if row.numbers else 0)
        return kept if kept and kept.shows == shows else Face(self.app, *shows)

    def _list(self, index: int, face: Face) -> None:
        if face is not self._listed[index]:
            self._listed[index] = face
            self.replace_option_prompt_at_index(index, face)

    def _light(self) -> None:
        index, width, self._lit = self.highlighted, self._width, None
        if index is not None:
            row, unlit = self.rows[index], self._faces[index]
            face = self._face(row, Cursor(min(self._cell, len(row.numbers) - 1), self.digits), None)
            if face.height(width) != self._listed[index].height(width):
                self._list(index, unlit if face.height(width) == unlit.height(width) else face)
            self._lit, self._lit_top = (index, face), sum(each.height(width) for each in self._listed[:index])
            self.refresh_lines(self._lit_top, face.height(width))
        self.post_message(self.Moved())
