"""The four panes of a table, laid out for the window's size."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import Any

from rich.text import Text

from matinee.games.core.adventure import CLOCK_SIZE, Adventure
from matinee.games.core.desk import Counter
from matinee.games.core.view import View
from screens.game import CastRow, GameScreen, Pane
from screens.widgets.layout import (
    Abutted,
    Frozen,
    Lines,
    box_row,
    boxed,
    frozen,
    joined,
    spread,
    thawed,
    window_on,
    wrap,
)
from screens.widgets.story import StoryPane

CAST, STAGE, STORY, SHEET = 1, 2, 3, 4
PANE_NAMES = {CAST: "Cast", STAGE: "Stage", STORY: "Story", SHEET: "Sheet"}
NARROW_BELOW, WIDE_FROM = 80, 120
_SHORT_BELOW = 16
_TALLEST_STAGE = 26


def counter_face(counter: Counter) -> Text:
    if counter.size and counter.size <= 8:
        return Text("●" * counter.value + "○" * (counter.size - counter.value), "accent")
    return Text(f"{counter.value}/{counter.size}" if counter.size else str(counter.value), "accent")


class Panes:
    def __init__(self, screen: GameScreen[Any]) -> None:
        self._screen = screen
        self.current = STAGE
        self.enlarged = False
        self.story = StoryPane()
        # Whether there was room for one pane only, when last drawn.
        self.single = False
        self._tops = dict.fromkeys(PANE_NAMES, 0)
        # The rows last drawn, by the ids of their parts, which they keep alive.
        self._abutted: dict[tuple[int, ...], Text] = {}
        self._ids: tuple[View[Any], int, list[str | None]] | None = None

    def scroll(self, pane: int, view: View[Any], rows: int) -> None:
        if pane == STORY:
            self.story.scroll(view.story, rows)
        elif pane == CAST and (ids := self._cast_ids(view)):
            at = ids.index(self.selected(view)) + rows
            self._screen.chair.selected, self._tops[SHEET] = ids[max(0, min(at, len(ids) - 1))], 0
            # Past either end, the pane itself scrolls to the rows that have no cursor.
            self._tops[CAST] += 0 if 0 <= at < len(ids) else rows
        else:
            self._tops[pane] = max(0, self._tops[pane] + rows)

    def rewind_stage(self) -> None:
        self._tops[STAGE] = 0

    def selected(self, view: View[Any]) -> str | None:
        ids = self._cast_ids(view)
        return next(
            (each for each in (self._screen.chair.selected, view.me.acting, *ids) if each in ids), None
        )

    def draw(self, view: View[Any], width: int, height: int, *, focused: bool) -> Lines:
        def pane(number: int, pane_width: int, pane_height: int) -> Lines:
            return self._pane(number, view, pane_width, pane_height, lit=focused and number == self.current)

        self.single = width < NARROW_BELOW or height < _SHORT_BELOW - 2
        if self.single or self.enlarged:
            return pane(self.current, width, height)
        cast_width = min(30, width // 5 + 8)
        sheet_width = min(48, width // 3 - 4) if width >= WIDE_FROM else 0
        left = width - sheet_width
        top = min(self._screen.stage_height(view, left - cast_width - 4, height), _TALLEST_STAGE, height - 3)
        middle = SHEET if self.current == SHEET and not sheet_width else STAGE
        upper = zip(pane(CAST, cast_width, top), pane(middle, left - cast_width, top), strict=True)
        rows = [*map(list, upper), *([line] for line in pane(STORY, left, height - top))]
        for row, line in zip(rows, pane(SHEET, sheet_width, height) if sheet_width else (), strict=False):
            row.append(line)
        kept, self._abutted = self._abutted, {}
        for row in rows:
            key = tuple(map(id, row))
            self._abutted[key] = kept.get(key) or (Abutted(row) if len(row) > 1 else row[0])
        return [self._abutted[tuple(map(id, row))] for row in rows]

    def _cast_ids(self, view: View[Any]) -> list[str | None]:
        moment = self._screen.chair.refreshes
        if self._ids is None or self._ids[0] is not view or self._ids[1] != moment:
            self._ids = view, moment, [row.id for row in self._screen.cast(view, 24) if row.id]
        return self._ids[2]

    def _pane(self, number: int, view: View[Any], width: int, height: int, *, lit: bool) -> Lines:
        inner = (width - 4, height - 2)
        if number == STORY:
            lines = self.story.draw(view.story, *inner)
            lines = lines or wrap(Text("The story starts here. Type what happens.", "dim"), inner[0])
            pane = Pane("Story", lines, "↓ newer lines" if self.story.anchor else "")
        elif number == CAST:
            pane = self._cast(view, *inner)
        elif number == STAGE:
            pane = self._scrolled(STAGE, self._screen.stage(view, *inner), inner[1])
        else:
            pane = self._scrolled(SHEET, self._screen.sheet(view, self.selected(view), inner[0]), inner[1])
        foot = _single_foot(number, pane.foot, view.desk.adventure, width) if self.single else pane.foot
        top, bottom = _pane_edges(pane.title, foot, width, lit, number)
        inside = islice(chain(map(frozen, pane.lines), repeat(("", ()))), max(0, height - 2))
        return [top, *(_pane_row(line, width, lit, number) for line in inside), bottom]

    def _scrolled(self, number: int, pane: Pane, height: int) -> Pane:
        top = self._tops[number] = max(0, min(self._tops[number], len(pane.lines) - height))
        foot = "↓ more" if top + height < len(pane.lines) else pane.foot
        return Pane(pane.title, pane.lines[top:], foot)

    def _cast(self, view: View[Any], width: int, height: int) -> Pane:
        rows = [
            *self._screen.cast(view, width - 1),
            *_tale_rows(view.desk.adventure, width - 1),
            *_counter_rows(view.desk.counters, width - 1),
        ]
        self._ids = view, self._screen.chair.refreshes, [row.id for row in rows if row.id]
        selected = self.selected(view)
        lines: Lines = []
        first = last = 0
        for row in rows:
            chosen = row.id is not None and row.id == selected
            if chosen:
                first, last = len(lines), len(lines) + len(row.lines) - 1
            for index, line in enumerate(row.lines):
                lines.append(joined(("›" if chosen and not index else " ", "title"), line))
                if row.id:
                    lines[-1].stylize(f"@cast:{row.id}")
        ids = self._cast_ids(view)
        if not ids or selected == ids[-1]:
            first = max(first, self._tops[CAST])
        shown, top = window_on(lines, first, last, height, self._tops[CAST])
        self._tops[CAST] = top
        return Pane(self._screen.cast_title, shown, "↓ more" if top + height < len(lines) else "")


def _single_foot(number: int, own: str, adventure: Adventure | None, width: int) -> str:
    """With one pane in sight, its foot also holds the way to the next, and a solo game's clocks."""
    if number == STAGE and adventure and adventure.clocked and adventure.now:
        own = f"Progress {adventure.progress}/{CLOCK_SIZE} · Trouble {adventure.trouble}/{CLOCK_SIZE}"
    way_on = f"tab: {PANE_NAMES[number % 4 + 1]}"
    both = f"{own} · {way_on}" if own else way_on
    return both if len(both) <= width - 6 else own


def _counter_rows(counters: Sequence[Counter], width: int) -> list[CastRow]:
    lines = [
        spread(Text(each.name, "" if each.public else "dim italic"), counter_face(each), width)
        for each in counters
    ]
    return [CastRow([Text("Counters", "dim"), *lines])] if lines else []


def _tale_rows(adventure: Adventure | None, width: int) -> list[CastRow]:
    if adventure is None:
        return []
    clocks = (
        {"Progress": adventure.progress, "Trouble": adventure.trouble}
        if adventure.clocked and adventure.now
        else {}
    )
    faces = [
        spread(name, counter_face(Counter("", name, value, CLOCK_SIZE)), width)
        for name, value in clocks.items()
    ]
    return [CastRow([*faces, *wrap(joined(("Goal: ", "dim"), adventure.goal.title), width)])]


@lru_cache(maxsize=128)
def _pane_edges(title: str, foot: str, width: int, lit: bool, number: int) -> Lines:
    edges = boxed(joined((f"{number} ", "dim not-bold"), title), [], width, 2, lit=lit, foot=foot)
    for line in edges:
        line.stylize(f"@pane:{number}")
    return edges


@lru_cache(maxsize=1024)
def _pane_row(line: Frozen, width: int, lit: bool, number: int) -> Text:
    """Most rows outlive a move, and seats share many. So the result is shared too, and never changed."""
    row = box_row(thawed(line), width, lit=lit)
    row.stylize(f"@pane:{number}")
    return row
