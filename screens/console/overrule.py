"""Overruling a card, a die or an outcome."""

from collections.abc import Callable, Sequence

from matinee.commands.moves.overrule import Overrule, move_numbered, overrulable
from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Illegal, Malformed
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.text import TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap


class OverruleForm(MoveForm):
    heading, verb = "Overrule", "overrule"

    def __init__(self, table: Controller, number: int = 0, done: Callable[[], None] = lambda: None) -> None:
        super().__init__(table)
        self._done = done
        # Low, so that the cards or dice stay in sight.
        self.add_class("-low")
        view = table.view
        past = move_numbered(view, number)
        if past is None or not overrulable(past):
            newest = "The newest move has no card, die or outcome to overrule. Pick another in the history."
            raise Illegal("That move has no card, die or outcome to overrule." if number else newest)
        # Fixed as the form opens, so that a newer move is refused and never overruled by mistake.
        self._past, self._number = past, number
        self._what = ChoiceField("What", overrulable(self._past))
        self._outcome = ChoiceField("Becomes", [Option(each, each) for each in view.rules.outcomes])
        self._drawn = TextField("Becomes")
        self._reason = TextField("Because", placeholder="shown in the story")
        self.changed(self._what)

    def fields(self) -> Sequence[AnyField]:
        return [self._what, self._outcome if self._is_outcome() else self._drawn, self._reason]

    def changed(self, field: AnyField) -> None:
        if field is not self._what:
            return
        past, index = self._past, self._what.chosen[1]
        if self._is_outcome():
            self._outcome.value = past.verdicts[index].outcome
        else:
            sides = past.draws[index - len(past.verdicts)].sides
            self._drawn.editor.placeholder = f"a face of the d{sides}" if sides else "a card such as 7H"

    def summary(self, width: int, height: int) -> Lines:
        later = ", with the moves after it" if self._number else ""
        return wrap(
            f"“{self._past.summary}” is worked out again{later}. Both versions stay in the story.", width
        )

    def move(self) -> Overrule:
        becomes = self._outcome.chosen if self._is_outcome() else self._drawn.value
        return Overrule(self._what.chosen, becomes, self._reason.value.strip(), self._number)

    async def submit(self) -> None:
        if not self._is_outcome() and not self._drawn.value.strip():
            self.current = self._drawn
            raise Malformed("Type what it becomes.")
        await super().submit()

    def finish(self) -> None:
        self._done()
        super().finish()

    def _is_outcome(self) -> bool:
        return self._what.chosen[1] < len(self._past.verdicts)
