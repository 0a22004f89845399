"""The console: every number, note and prepared scene on one screen, each changed in place."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from matinee.commands.moves.console import Erase, MakeCounter, SetNumber, WriteNote, all_numbers
from matinee.commands.moves.scenes import NextScene
from matinee.games.core.desk import Counter, Note, PreparedScene
from matinee.games.core.numbers import ConsoleNumber
from matinee.text import counted
from screens.console.prep import SceneForm
from screens.table.panes import counter_face
from screens.widgets.dialog import Dialog
from screens.widgets.lines import Hint, Lines, fit, flowed, joined, window_on, wrap

if TYPE_CHECKING:
    from screens.table.page import TablePage

_ROW_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_CELL_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_CHANGES = {"+": "+1", "=": "+1", "-": "-1"}


class Row(NamedTuple):
    id: str
    group: str
    figures: Sequence[ConsoleNumber] = ()
    item: Counter | Note | PreparedScene | None = None


class Board(Dialog):
    title = "Console"
    width = 120

    def __init__(self, page: "TablePage") -> None:
        self._page, self._chair = page, page.chair
        # The cursor follows its row, so that another seat's move does not shift it.
        self._place: tuple[str | None, str] = (page.chair.selected, "")
        self._index = self._cell = self._top = 0
        self._digits = ""

    def draw(self, width: int, height: int) -> Lines:
        rows, here = self._rows(), self._here()
        if here is None:
            return wrap(
                Text("Nothing here yet. n writes a note, c makes a counter or a clock.", "dim"), width
            )
        names = [cell_len(row.figures[0].owner_name) for row in rows if row.figures]
        column = min(max(names, default=0) + 4, width // 3)
        lines: Lines = []
        first = last = 0
        for group, members in groupby(enumerate(rows), lambda pair: pair[1].group):
            lines.append(joined((f"{group} ", "title"), ("─" * width, "border"))[:width])
            for place, (index, row) in enumerate(members):
                drawn = self._draw_row(row, index, width, column)
                if index == self._index:
                    first, last = len(lines) - (not place), len(lines) + len(drawn) - 1
                lines += [fit(line, width, f"@row:{index}") for line in drawn]
        shown, self._top = window_on(lines, first, last, height, self._top)
        self.foot = "↓ more" if self._top + height < len(lines) else ""
        return shown

    def hints(self) -> Sequence[Hint]:
        here = self._here()
        if self._digits:
            return [("enter", f"set to {self._digits}"), ("escape", "cancel")]
        numbers = [("+", "more"), ("-", "less"), ("0-9", "set")] if here and here.figures else []
        items = [("enter", "edit"), ("x", "erase")] if here and here.item else []
        reveal = [("N", "reveal")] if here and isinstance(here.item, PreparedScene) else []
        making = [
            ("n", "note"),
            ("c", "counter"),
            ("p", "prep"),
            ("l", "load"),
            (self._page.key_for("undo"), "undo"),
        ]
        return [*numbers, *reveal, *items, *making, ("escape", "close")]

    async def press(self, key: str) -> None:
        here = self._here()
        if here and here.figures and await self._press_number(here, key):
            return
        self._digits = ""
        if key in _ROW_STEPS and here:
            self._go_to(self._index + _ROW_STEPS[key])
        elif key in ("x", "delete") and here and here.item:
            await self._chair.send(Erase(here.id))
        elif key == "enter" and here:
            self._edit(here.item)
        elif key == "N" and here and isinstance(here.item, PreparedScene):
            await self._chair.send(NextScene(here.id), self.close)
        elif key in ("n", "c", "p", "l"):
            word = {"n": "note", "c": "counter", "p": "prep", "l": "load"}[key]
            self._chair.open_form(self._chair.session.commands.named(word))
        elif key in ("escape", self._page.key_for("console")):
            self.close()
        elif key in ("/", self._page.key_for("players’ view")):
            self.close()
            self._page.typing = False
            await self._page.press(key)
        elif key != "x":
            self._chair.selected = here.id if here and not here.item else self._chair.selected
            await self._page.act(key)

    async def click(self, tag: str, value: str) -> None:
        if tag == "row":
            self._go_to(int(value))
        elif tag == "cell":
            row, self._cell = map(int, value.split(","))
            self._go_to(row)
        else:
            await super().click(tag, value)

    async def _press_number(self, here: Row, key: str) -> bool:
        self._cell = min(self._cell, len(here.figures) - 1)
        figure = here.figures[self._cell]
        if key in _CELL_STEPS:
            self._cell, self._digits = (self._cell + _CELL_STEPS[key]) % len(here.figures), ""
        elif len(key) == 1 and key in "0123456789":
            self._digits = (self._digits + key)[-9:]
        elif self._digits and key in ("backspace", "escape"):
            self._digits = self._digits[:-1] if key == "backspace" else ""
        elif key in _CHANGES or (key == "enter" and self._digits):
            await self._chair.send(SetNumber((figure.owner, figure.label), _CHANGES.get(key, self._digits)))
            self._digits = ""
        else:
            return False
        return True

    def _edit(self, item: Counter | Note | PreparedScene | None) -> None:
        if isinstance(item, Note):
            self._chair.open_form(WriteNote, {"text": item.text, "target": item.id})
        elif isinstance(item, Counter):
            sight = "public" if item.public else "private"
            self._chair.open_form(
                MakeCounter,
                {
                    "name": item.name,
                    "value": item.value,
                    "size": item.size,
                    "sight": sight,
                    "target": item.id,
                },
            )
        elif item:
            self._chair.open(SceneForm(self._page, item))

    def _rows(self) -> list[Row]:
        view = self._chair.view
        desk = view.desk
        counters = {counter.id: counter for counter in desk.counters}
        groups: dict[str, dict[str, list[ConsoleNumber]]] = {}
        for figure in all_numbers(view):
            groups.setdefault(figure.group, {}).setdefault(figure.owner, []).append(figure)
        numbers = [
            Row(owner, group, own, counters.get(owner))
            for group, owners in groups.items()
            for owner, own in owners.items()
        ]
        notes = [
            Row(note.id, "Notes" if desk.is_current(note) else "Earlier notes", item=note)
            for note in desk.notes
        ]
        scenes = [Row(scene.id, "Prepared scenes", item=scene) for scene in desk.prepared]

        def seldom_wanted(row: Row) -> bool:
            return row.figures[0].minor if row.figures else row.group == "Earlier notes"

        return sorted([*numbers, *notes, *scenes], key=seldom_wanted)

    def _here(self) -> Row | None:
        rows = self._rows()
        same = [
            at
            for at, row in enumerate(rows)
            if row.id == self._place[0] and self._place[1] in ("", row.group)
        ]
        self._go_to(same[0] if same else self._index, rows)
        return rows[self._index] if rows else None

    def _go_to(self, index: int, rows: list[Row] | None = None) -> None:
        if rows := self._rows() if rows is None else rows:
            self._index = index % len(rows) if index < 0 else min(index, len(rows) - 1)
            self._place = rows[self._index].id, rows[self._index].group

    def _draw_row(self, row: Row, row_index: int, width: int, column: int) -> Lines:
        lit = row_index == self._index
        mark = ("› " if lit else "  ", "title")
        if isinstance(row.item, Note):
            lines = wrap(joined(mark, (row.item.text, "field" if lit else "")), width, 2)
            return lines if lit or len(lines) <= 2 else [lines[0], fit(lines[1] + Text(" …"), width)]
        if isinstance(row.item, PreparedScene):
            scene = row.item
            holds = f"  {counted(len(scene.threats), 'threat')}, {counted(len(scene.notes), 'note')}"
            return [joined(mark, (scene.title, "selected" if lit else ""), (holds, "dim"))]
        cells = []
        for index, figure in enumerate(row.figures):
            chosen = lit and index == min(self._cell, len(row.figures) - 1)
            value = f"{self._digits}_" if chosen and self._digits else f"{figure.value:<2}"
            cell = joined((f"{figure.label} ".lstrip(), "dim"), (value, "bold" if figure.value else "dim"))
            cells.append([joined(("[" + cell.plain + "]", "selected")) if chosen else joined(" ", cell, " ")])
            cells[-1][0].stylize(f"@cell:{row_index},{index}")
        if isinstance(row.item, Counter):
            sight = ("public" if row.item.public else "private", "dim")
            cells.append([joined(counter_face(row.item) + Text(" ") if row.item.size else "", sight)])
        name = joined(mark, (row.figures[0].owner_name, "bold" if lit else ""))
        lines = flowed(cells, width - column, 0)
        return [joined(fit("" if at else name, column - 1), " ", line) for at, line in enumerate(lines)]
