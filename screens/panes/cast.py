"""The cast with its cursor, and the sheet of whoever is under it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVarTuple

from rich.text import Text
from textual.geometry import Region

from matinee.games.core.adventure import CLOCK_SIZE, Adventure
from matinee.games.core.desk import Counter
from matinee.games.core.view import View
from screens.controller import Controller
from screens.panes.pane import Pane, PaneContent, S
from screens.panes.reading_time import is_reading_time
from screens.widgets.lines import Frozen, Lines, fit, frozen, joined, spread, thawed, wrap

Inputs = TypeVarTuple("Inputs")


class CastRow(NamedTuple):
    """Lines of the cast pane. With an id the cursor can rest on them, and the sheet pane follows."""

    lines: Sequence[Text]
    id: str | None = None


def counter_face(counter: Counter, most_pips: int = 8) -> Text:
    if counter.size and counter.size <= most_pips:
        return Text("●" * counter.value + "○" * (counter.size - counter.value), "accent")
    return Text(f"{counter.value}/{counter.size}" if counter.size else str(counter.value), "accent")


class CastPane(Pane[S]):
    """A game gives `rows`."""

    number = 1
    heading = "Cast"

    def __init__(self, table: Controller[S]) -> None:
        super().__init__(table)
        self._ids: tuple[View[S], list[str]] | None = None
        self._cursor_rows = Region()
        self._laid_out: tuple[View[S], tuple[int, int]] | None = None
        self._unmarked: Lines = []
        self._places: dict[str | None, Region] = {}
        self._kept: dict[str, tuple[object, CastRow]] = {}

    def rows(self, view: View[S], width: int) -> Sequence[CastRow]:
        raise NotImplementedError

    def row(self, id: str, draw: Callable[[*Inputs], Lines], *inputs: *Inputs) -> CastRow:
        """Drawn again only when an input has changed, since a move leaves most of a cast as it was."""
        if id not in self._kept or self._kept[id][0] != inputs:
            self._kept[id] = inputs, CastRow(draw(*inputs), id)
        return self._kept[id][1]

    @property
    def ids(self) -> list[str]:
        if self._ids is None or self._ids[0] is not self.view:
            self._ids = self.view, [row.id for row in self.rows(self.view, 24) if row.id]
        return self._ids[1]

    @property
    def cursor(self) -> str | None:
        wanted = (self.table.selected, self.view.me.acting, *self.ids)
        return next((each for each in wanted if each in self.ids), None)

    def scroll_by(self, rows: int) -> None:
        """Moves the cursor. Past either end, the pane scrolls to the rows that have none."""
        ids, cursor = self.ids, self.cursor
        at = ids.index(cursor) + rows if cursor else -1
        if ids:
            self.table.selected = ids[max(0, min(at, len(ids) - 1))]
        if self.cursor == cursor:
            super().scroll_by(rows)
        else:
            self.redraw()
            self.table.refresh()
            self.scroll_to_region(self._cursor_rows, animate=False, immediate=True, force=True)

    def content(self, view: View[S], width: int, height: int) -> PaneContent:
        size = width, self.size.height
        if self._laid_out is None or self._laid_out[0] is not view or self._laid_out[1] != size:
            self._laid_out = view, size
            self._lay_out(view, width)
        lines = list(self._unmarked)
        if (cursor := self.cursor) in self._places:
            self._cursor_rows = rows = self._places[cursor]
            first = lines[rows.y]
            lines[rows.y] = Text(f"›{first.plain[1:]}", spans=list(first.spans))
        return PaneContent(self.heading, lines)

    def _lay_out(self, view: View[S], width: int) -> None:
        """Kept apart from the cursor, so that moving it draws no row again."""
        rows = [
            *self.rows(view, width - 1),
            *_adventure_rows(None if is_reading_time(view) else view.desk.adventure, width - 1),
            *_counter_rows(view.desk.counters, width - 1),
        ]
        self._ids = view, [row.id for row in rows if row.id]
        self._unmarked, self._places = [], {}
        for row in rows:
            if row.id:
                self._places[row.id] = Region(0, len(self._unmarked), 1, len(row.lines))
            self._unmarked += [_indented(frozen(line), row.id, width) for line in row.lines]


@lru_cache(maxsize=1024)
def _indented(line: Frozen, id: str | None, width: int) -> Text:
    """With room for the cursor."""
    indented = joined((" ", "title"), thawed(line))
    return fit(indented, width, f"@cast:{id}") if id else indented


class SheetPane(Pane[S]):
    """A game gives `sheet`."""

    number = 4
    cast: CastPane[S]

    def sheet(self, view: View[S], character: str | None, width: int) -> PaneContent:
        raise NotImplementedError

    def content(self, view: View[S], width: int, height: int) -> PaneContent:
        return self.sheet(view, self.cast.cursor, width)


def _counter_rows(counters: Sequence[Counter], width: int) -> list[CastRow]:
    lines = [
        spread(Text(each.name, "" if each.public else "dim italic"), counter_face(each), width)
        for each in counters
    ]
    return [CastRow([Text("Counters", "dim"), *lines])] if lines else []


def _adventure_rows(adventure: Adventure | None, width: int) -> list[CastRow]:
    if adventure is None:
        return []
    clocks = []
    if adventure.clocked and adventure.now:
        clocks += [("Progress", adventure.progress, CLOCK_SIZE), ("Trouble", adventure.trouble, CLOCK_SIZE)]
    if adventure.clock_size:
        clocks += [("Leads", adventure.leads, adventure.leads_needed)]
        clocks += [("Clock", adventure.clock, adventure.clock_size)]
    faces = [spread(name, counter_face(Counter("", name, at, size)), width) for name, at, size in clocks]
    return [CastRow([*faces, *wrap(joined(("Goal: ", "dim"), adventure.goal.title), width)])]
