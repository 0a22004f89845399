"""The console's list, which has a second cursor among the numbers of its lit row."""

from typing import ClassVar

from rich.cells import cell_len
from textual import events, getters
from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from matinee.games.core.desk import Note
from matinee.games.core.numbers import ConsoleNumber
from screens.base_app import BaseApp
from screens.console.rows import Cursor, Row, draw_row, note_height
from screens.widgets.lines import Lines, fit, index_at

_MOST_DIGITS = 9


class _Face(Visual):
    """A row as the list shows it. The list measures every row at each change, so this keeps what it drew."""

    def __init__(self, app: BaseApp, row: Row, cursor: Cursor | None, longest_name: int) -> None:
        self._app, self.shows = app, (row, cursor, longest_name)
        self._lines: dict[int, Lines] = {}
        self._heights: dict[int, int] = {}
        self._strips: tuple[object, list[Strip]] = (None, [])

    def lines(self, width: int) -> Lines:
        if width not in self._lines:
            row, cursor, longest_name = self.shows
            self._lines = {width: draw_row(row, cursor, width, longest_name)}
        return self._lines[width]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        if width not in self._heights:
            row, cursor, _ = self.shows
            note = row.item if isinstance(row.item, Note) and not cursor else None
            self._heights = {width: note_height(note, width) if note else len(self.lines(width))}
        return self._heights[width]

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        look = (width, style, self._app.inks)
        if look != self._strips[0]:
            strips = [
                Strip(self._app.inks.segments(fit(line, width)), width)
                .apply_style(style.rich_style)
                .apply_meta({"line": number})
                for number, line in enumerate(self.lines(width))
            ]
            self._strips = look, strips
        return self._strips[1]


class Board(OptionList):
    app = getters.app(BaseApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "cursor_up", "up", show=False, id="board.up"),
        Binding("j", "cursor_down", "down", show=False, id="board.down"),
        Binding("left,shift+tab", "step(-1)", "previous number", show=False, id="board.previous"),
        Binding("right,tab", "step(1)", "next number", show=False, id="board.next"),
        Binding("backspace", "rub_out", "rub out", show=False, id="board.rub_out"),
        *(Binding(n, f"digit('{n}')", "set", show=False, id=f"board.digit_{n}") for n in "0123456789"),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.rows: list[Row] = []
        self.digits = ""
        self._cell = self._longest_name = 0
        self._faces: list[_Face] = []
        self._lit_at: int | None = None

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    @property
    def number(self) -> ConsoleNumber | None:
        row = self.row
        return row.numbers[min(self._cell, len(row.numbers) - 1)] if row and row.numbers else None

    def show(self, rows: list[Row]) -> None:
        """The cursor follows its row, so that another seat's move does not shift it."""
        before, places = self.rows, [row[:2] for row in rows]
        self._longest_name = max(
            (cell_len(row.numbers[0].owner_name) for row in rows if row.numbers), default=0
        )
        if places == [row[:2] for row in before]:
            self.rows = rows
            for index in range(len(rows)):
                self._redraw(index)
            return
        lit, at, digits, top = self.row, self.highlighted or 0, self.digits, self.scroll_y
        kept = {row[:2]: face for row, face in zip(before, self._faces, strict=True)}
        self.rows, self._lit_at = rows, None
        self._faces = [self._face(row, None, kept.get(row[:2])) for row in rows]
        self.set_options(
            Option(face, disabled=not row.id) for row, face in zip(rows, self._faces, strict=True)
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
        if self.highlighted is not None:
            self._redraw(self.highlighted)
            self.post_message(self.OptionHighlighted(self, self.options[self.highlighted], self.highlighted))

    def watch_highlighted(self, highlighted: int | None) -> None:
        was, self._lit_at, self.digits = self._lit_at, highlighted, ""
        for index in (was, highlighted):
            if index is not None:
                self._redraw(index)
        super().watch_highlighted(highlighted)
        if highlighted == 1:
            # The cursor never rests on the first heading, so nothing else would bring it back into sight.
            self.scroll_home(animate=False, immediate=True)

    def on_resize(self) -> None:
        self.call_later(self.scroll_to_highlight)

    def on_click(self, event: events.Click) -> None:
        """A click moves the cursor, and is no Enter."""
        event.prevent_default()
        meta, offset = event.style.meta, event.get_content_offset(self)
        if offset is None or "line" not in meta or not self.rows[meta["option"]].id:
            return
        line = self._faces[meta["option"]].lines(self.scrollable_content_region.width)[meta["line"]]
        at = index_at(line, offset.x)
        for start, end, style in line.spans:
            if start <= at < end and str(style).startswith("@cell:"):
                self._cell = int(str(style).removeprefix("@cell:"))
        self.highlighted = meta["option"]
        self.type_digits("")

    def action_step(self, step: int) -> None:
        if self.row and self.number:
            self._cell = (self.row.numbers.index(self.number) + step) % len(self.row.numbers)
            self.type_digits("")

    def action_digit(self, digit: str) -> None:
        self.type_digits(self.digits + digit)

    def action_rub_out(self) -> None:
        self.type_digits(self.digits[:-1])

    def _face(self, row: Row, cursor: Cursor | None, kept: _Face | None) -> _Face:
        shows = (row, cursor, self._longest_name if row.numbers else 0)
        return kept if kept and kept.shows == shows else _Face(self.app, *shows)

    def _redraw(self, index: int) -> None:
        row = self.rows[index]
        cursor = Cursor(min(self._cell, len(row.numbers) - 1), self.digits) if index == self._lit_at else None
        face = self._face(row, cursor, self._faces[index])
        if face is not self._faces[index]:
            self._faces[index] = face
            self.replace_option_prompt_at_index(index, face)
