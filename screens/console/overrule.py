"""Overruling a card, a die or an outcome."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from matinee.commands.moves.overrule import Overrule, overrulable
from matinee.games.core.kinds import Option
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, TextField
from screens.widgets.lines import Lines, wrap

if TYPE_CHECKING:
    from screens.table.page import TablePage


class OverruleForm(MoveForm[Any]):
    title = "Overrule"
    verb = "overrule"
    low = True

    def __init__(self, page: "TablePage") -> None:
        super().__init__(page.chair)
        view = page.chair.view
        assert view.last_move is not None
        # Fixed as the form opens, so that a newer move is refused and never overruled by mistake.
        self._past = view.last_move
        self._what = ChoiceField("What", overrulable(self._past))
        self._outcome = ChoiceField("Becomes", [Option(each, each) for each in view.rules.outcomes])
        self._drawn = TextField("Becomes", blank="a card such as 7H" if self._has_cards() else "the new face")
        self._reason = TextField("Because", blank="shown in the story")
        self.changed(self._what)

    def fields(self) -> Sequence[Field]:
        return [self._what, self._outcome if self._is_outcome() else self._drawn, self._reason]

    def changed(self, field: Field) -> None:
        if field is self._what and self._is_outcome():
            self._outcome.value = self._past.verdicts[self._what.value[1]].outcome

    def summary(self, width: int, height: int) -> Lines:
        return wrap(f"“{self._past.summary}” is worked out again. Both versions stay in the story.", width)

    def move(self) -> Overrule:
        becomes = self._outcome.value if self._is_outcome() else self._drawn.value
        return Overrule(self._what.value, becomes, self._reason.value.strip())

    def _is_outcome(self) -> bool:
        return bool(self._what.value[1] < len(self._past.verdicts))

    def _has_cards(self) -> bool:
        return any(not draw.sides for draw in self._past.draws)
