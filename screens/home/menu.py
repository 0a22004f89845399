"""The home screen's list: recent tables, then the games."""

import time
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.visual import Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option
from textual.worker import get_current_worker

from matinee.games.listing import GAMES, Listing
from matinee.storage.bookmarks import keep_bookmark
from matinee.storage.journal import TableError
from matinee.storage.table_list import ListedTable, listed_tables
from matinee.text import counted

ALONE = Listing("", "Play alone", "A hero, a villain and a clock, in twenty minutes.", "")
SHOWING = (*GAMES.values(), ALONE)
PITCHES_FROM = 74

_LEAST_RECENT = 4
_TIMES_FROM = 54
# The row that stands for the tables that are not listed.
_MORE = "more"

# Any string but `_MORE` is a heading.
Row = ListedTable | Listing | str


def ago(moment: float) -> str:
    seconds = time.time() - moment
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{counted(count, unit)} ago"
    return "just now"


class HomeMenu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+j", "select", "open", id="home.open"),
        Binding("up,k,shift+tab", "cursor_up", "up", show=False, id="home.up"),
        Binding("down,j,tab", "cursor_down", "down", show=False, id="home.down"),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.tables = listed_tables()
        self._rows: list[Row] = []
        self._recent, self._width = _LEAST_RECENT, 0

    @property
    def chosen(self) -> Row:
        return self._rows[self.highlighted] if self.highlighted is not None else ""

    def fit(self, width: int, recent: int) -> None:
        """The number of tables listed never shrinks, or the cursor could lose its row."""
        if width != self._width or recent > self._recent:
            self._width, self._recent = width, max(self._recent, recent)
            self._fill(self.chosen)

    def go_to(self, row: Row) -> None:
        self.highlighted = self._rows.index(row)

    def reload(self, wanted: Path | None) -> None:
        """Read the folder again, and put the cursor on this table."""
        self.tables = listed_tables()
        table = next((each for each in self.tables if each.path == wanted), None)
        if table in self.tables[self._recent :]:
            self._recent = len(self.tables)
        self._fill(table or "")
        self._read_unmarked()

    def show_all(self) -> None:
        first_hidden, self._recent = self.tables[self._recent], len(self.tables)
        self._fill(first_hidden)

    def on_mount(self) -> None:
        self.call_after_refresh(self._read_unmarked)

    def _read_unmarked(self) -> None:
        if unmarked := [each for each in self.tables if not (each.bookmark or each.trouble)]:
            self.run_worker(partial(self._find_bookmarks, unmarked), thread=True, exclusive=True)

    def _find_bookmarks(self, tables: list[ListedTable]) -> None:
        """A table that has not been played on this machine is read through once, while the list is up."""
        from matinee.storage.replay import read_table

        worker, screen = get_current_worker(), self.screen

        def wanted(_: object = None) -> bool:
            return not worker.is_cancelled and screen.is_current

        for table in takewhile(wanted, tables):
            with suppress(TableError):
                bookmark = read_table(table.path, lambda bodies, _: takewhile(wanted, bodies)).bookmark
                if wanted():
                    keep_bookmark(table.bookmark_key, bookmark)
                    self.call_later(self._mark, table, bookmark)

    def _mark(self, table: ListedTable, bookmark: str) -> None:
        marked, chosen = table._replace(bookmark=bookmark), self.chosen
        self.tables = [marked if each == table else each for each in self.tables]
        self._fill(marked if chosen == table else chosen)

    def on_option_list_option_highlighted(self) -> None:
        if self.highlighted == 1:
            # The cursor cannot rest on the first heading, so nothing else brings it back into sight.
            self.scroll_home(animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        """Replacing an option makes the list measure and draw them all, so the cursor is painted on top."""
        if self.highlighted != self.scroll_offset.y + y:
            return super().render_line(y)
        index, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        style = self.get_visual_style("option-list--option", "option-list--option-highlighted")
        strip = Visual.to_strips(self, self._prompt(index, marked=True), width, 1, style)[0]
        return strip.extend_cell_length(width, style.rich_style).apply_meta({"option": index})

    def _fill(self, wanted: Row) -> None:
        folded = len(self.tables) > self._recent + 1
        tables: list[Row] = [*self.tables[: self._recent], _MORE] if folded else [*self.tables]
        self._rows = [*(["Carry on", *tables, ""] if tables else []), "Now showing", *SHOWING]
        self.set_options(
            Option(self._prompt(index), disabled=isinstance(row, str) and row != _MORE)
            for index, row in enumerate(self._rows)
        )
        self.highlighted = self._rows.index(wanted) if wanted and wanted in self._rows else 1

    def _prompt(self, index: int, *, marked: bool = False) -> Content:
        row = self._rows[index]
        mark, faint = ("› ", "") if marked else ("  ", "$dim")
        if isinstance(row, Listing):
            pitch = row.pitch * (self._width >= PITCHES_FROM)
            return Content.assemble(
                mark, (f"{SHOWING.index(row) + 1} ", faint), f"{row.title:<18}", (pitch, faint)
            )
        if isinstance(row, ListedTable):
            about = f"{row.game_title} · {ago(row.played)}" if self._width >= _TIMES_FROM else row.game_title
            if row.bookmark and cell_len(f"{row.name}{row.bookmark}{about}") + 7 > self._width:
                about = row.game_title
            about = "cannot be opened" if row.trouble else about
            # The last cell is left for a scrollbar.
            room = max(self._width - cell_len(about) - 5, self._width // 3)
            name = Content.assemble(row.name, (row.bookmark and f"  {row.bookmark}", faint))
            name = name.truncate(room, ellipsis=True, pad=True)
            return Content.assemble(mark, name, "  ", (about, faint))
        if row == _MORE:
            return Content.assemble(mark, (f"… {len(self.tables) - self._recent} more", faint))
        return Content(row)
