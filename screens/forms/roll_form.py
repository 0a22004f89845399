"""The form for a roll or a hand in any game: its fields, what will be rolled, and the odds."""

from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from screens.forms.move_form import MoveForm, S
from screens.widgets.lines import Lines

CHART_KEY = "ctrl+t"


class Forecast(NamedTuple):
    # What will be rolled or dealt, and against what.
    plan: Lines
    # The chances in one line, or two in a narrow window.
    odds: Lines
    warnings: Lines


class RollForm(MoveForm[S]):
    """A game gives `fields`, `move`, `forecast` and `chart`. All follow each key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(CHART_KEY, "chart", "chart", id="roll.chart")]
    verb = "roll"

    def forecast(self, width: int) -> Forecast:
        """May raise a Refusal, which is then shown in its place."""
        raise NotImplementedError

    def chart(self, width: int, height: int) -> Lines:
        """The odds in full, in at most `height` lines."""
        raise NotImplementedError

    def summary(self, width: int, height: int) -> Lines:
        plan, odds, warnings = self.forecast(width)
        plan = plan[: max(0, height - len(odds))]
        room = height - len(plan) - len(warnings)
        chart = self.chart(width, room) if self.table.charting and room > len(odds) else []
        return [*plan, *(chart or odds), *warnings]

    async def action_chart(self) -> None:
        self.table.charting = not self.table.charting
        self.table.refresh()
        await self.update()
