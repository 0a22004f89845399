"""A row of the console as a Textual Visual."""

from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from matinee.games.core.pages.page import Page
from screens.base_app import BaseApp
from screens.console.rows import Cursor, Row, draw_row, note_height
from screens.widgets.lines import Lines, fit


class Face(Visual):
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
        return self.height(width)

    def height(self, width: int) -> int:
        if width not in self._heights:
            row, cursor, _ = self.shows
            note = row.item if isinstance(row.item, Page) and not cursor else None
            self._heights = {width: note_height(note, width) if note else len(self.lines(width))}
        return self._heights[width]

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self.strips(width, style)

    def strips(self, width: int, style: Style) -> list[Strip]:
        look = (width, style, self._app.inks)
        if look != self._strips[0]:
            segments = (self._app.inks.segments(fit(line, width)) for line in self.lines(width))
            self._strips = look, [Strip(each, width).apply_style(style.rich_style) for each in segments]
        return self._strips[1]
