"""What floats above a command as it is typed: completions, and how the line reads so far."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content

from matinee.commands.completion import Completion
from matinee.games.core.kinds import Option
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, joined, wrap
from screens.widgets.quiet_list import QuietList, option_rows

_MOST_LISTED = 60


class Offers(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self.completions: list[Completion] = []
        self.list = QuietList(markup=False)
        self._reading = Drawing(self._draw_reading, fitted=True)
        self._read_as = ("", False)

    def compose(self) -> ComposeResult:
        yield self.list
        yield self._reading

    @property
    def lit(self) -> int:
        return self.list.highlighted or 0

    def show(self, completions: list[Completion], reading: str, *, sendable: bool) -> None:
        completions = completions[:_MOST_LISTED]
        if [each[1:] for each in completions] != [each[1:] for each in self.completions]:
            self.list.show(option_rows([Option(each, each.label, each.note) for each in completions]))
        self.completions, self.list.display = completions, bool(completions)
        self.list.highlighted = 0 if completions else None
        worth_saying = sendable or not completions or reading.startswith("/")
        self._read_as = (reading if worth_saying else "", sendable)
        self._reading.redraw()
        self.border_title = Content("tab completes · esc clears" if completions else "esc clears")
        self.display = bool(completions or self._read_as[0])

    def hide(self) -> None:
        self.display = False

    def step(self, rows: int) -> None:
        self.list.highlighted = (self.lit + rows) % len(self.completions)

    def _draw_reading(self, width: int, height: int) -> Lines:
        reading, sendable = self._read_as
        mark = ("✓ ", "good") if sendable else ("… ", "warn")
        return wrap(joined(mark, (reading, "" if sendable else "dim")), width, 2)[:3] if reading else []
