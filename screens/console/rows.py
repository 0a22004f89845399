"""The console's rows: what they are in a view, and how each is drawn."""

from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from matinee.commands.moves.console import all_numbers
from matinee.games.core.desk import Counter, PreparedScene
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.pages.page import Page
from matinee.games.core.view import View
from matinee.text import counted
from screens.panes.cast import counter_face
from screens.widgets.lines import Lines, fit, flowed, joined, wrap

_EARLIER_NOTES = "Earlier notes"
_SCENE_LINES = 6


class Row(NamedTuple):
    """Someone's numbers, a counter, a note or a scene. With no id, it is the heading of its group."""

    group: str
    id: str = ""
    numbers: tuple[ConsoleNumber, ...] = ()
    item: Counter | Page | PreparedScene | None = None


class Cursor(NamedTuple):
    """Which of the highlighted row's numbers is chosen, and the digits typed for it."""

    cell: int = 0
    digits: str = ""


def rows_of(view: View) -> list[Row]:
    desk = view.desk
    counters = {counter.id: counter for counter in desk.counters}
    groups: dict[str, dict[str, list[ConsoleNumber]]] = {}
    for number in all_numbers(view):
        groups.setdefault(number.group, {}).setdefault(number.owner, []).append(number)
    rows = [
        *(
            Row(group, owner, tuple(own), counters.get(owner))
            for group, owners in groups.items()
            for owner, own in owners.items()
        ),
        *(
            Row("Notes" if desk.is_current(note) else _EARLIER_NOTES, note.id, (), note)
            for note in desk.notes
        ),
        *(Row("Prepared scenes", scene.id, (), scene) for scene in desk.prepared),
    ]
    rows.sort(key=_seldom_wanted)
    return [row for group, own in groupby(rows, lambda row: row.group) for row in (Row(group), *own)]


def draw_row(row: Row, cursor: Cursor | None, width: int, longest_name: int) -> Lines:
    """Only the highlighted row has a cursor. It shows a note whole, and the start of a scene."""
    mark = Text("› " if cursor else "  ", "title")
    if not row.id:
        return [joined((f"{row.group} ", "title"), ("─" * width, "border"))[:width]]
    if isinstance(row.item, Page):
        if cursor:
            return wrap(joined(mark, row.item.text), width, 2)
        start = " ".join(row.item.text[: 3 * width].split())
        return _at_most(note_height(row.item, width), wrap(joined(mark, start), width, 2), width)
    if isinstance(row.item, PreparedScene):
        return _draw_scene(row.item, mark, width, lit=cursor is not None)
    column = min(longest_name + 3, width // 3)
    name = joined(mark, (row.numbers[0].owner_name, "bold" if cursor else ""))
    lines = flowed([[cell] for cell in _cells(row, cursor)], width - column - 1, 0)
    return [joined(fit("" if at else name, column), " ", line) for at, line in enumerate(lines)]


def note_height(note: Page, width: int) -> int:
    """The lines that a note that is not highlighted takes, without the cost of wrapping it."""
    return 1 if len(note.text) < width and cell_len(note.text) <= width - 2 else 2


def _seldom_wanted(row: Row) -> bool:
    return row.numbers[0].minor if row.numbers else row.group == _EARLIER_NOTES


def _at_most(count: int, lines: Lines, width: int) -> Lines:
    if len(lines) <= count:
        return lines
    return [*lines[: count - 1], fit(joined(lines[count - 1], " …"), width)]


def _draw_scene(scene: PreparedScene, mark: Text, width: int, *, lit: bool) -> Lines:
    holds = f"  {counted(len(scene.threats), 'threat')}, {counted(len(scene.notes), 'note')}"
    holds += f", {counted(len(scene.scenery), 'piece')} of scenery" if scene.scenery else ""
    lines = [joined(mark, (scene.title, "selected" if lit else ""), (holds, "dim"))]
    if lit and scene.read:
        start = " ".join(scene.read[: _SCENE_LINES * width].split())
        lines += wrap(joined("    ", (start, "italic")), width, 4)
    return _at_most(_SCENE_LINES, lines, width)


def _cells(row: Row, cursor: Cursor | None) -> Lines:
    cells = []
    for index, number in enumerate(row.numbers):
        label, value = f"{number.label} ".lstrip(), f"{number.value:<2}"
        if cursor and index == cursor.cell:
            cell = joined((f"[{label}{f'{cursor.digits}_' if cursor.digits else value}]", "selected"))
        else:
            cell = joined(" ", (label, "dim"), (value, "bold" if number.value else "dim"), " ")
        cell.stylize(f"@cell:{index}")
        cells.append(cell)
    if isinstance(row.item, Counter):
        face = joined(counter_face(row.item), " ") if row.item.size else ""
        cells.append(joined(" ", face, ("public" if row.item.public else "private", "dim")))
    return cells
