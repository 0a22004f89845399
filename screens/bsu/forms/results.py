"""The forms that end an action and stage a set piece. They sit low, so that the dice stay in sight."""

from collections.abc import Sequence

from rich.text import Text
from textual import events

from matinee.games.bsu.moves.results import Resolve, StageSetPiece
from matinee.games.bsu.rules.results import fated
from matinee.games.bsu.rules.sides import needs_tie_break
from matinee.games.bsu.rules.waiting import set_piece_winners
from matinee.games.bsu.state import State
from matinee.games.bsu.text.results import results_of
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.text import ProseField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap_all

OVER = "That action is over."


class InActionForm(MoveForm[State]):
    """Its move names the dice as they were shown before Enter, so any change since then refuses it."""

    def __init__(self, table: Controller[State]) -> None:
        super().__init__(table)
        self.seen = self._at_last_key = self._revision

    @property
    def _revision(self) -> str:
        action = self.table.view.game.open_action
        return action.revision if action else ""

    def before_input(self, event: events.Event) -> None:
        super().before_input(event)
        self.seen, self._at_last_key = self._at_last_key, self._revision


class ResolveForm(InActionForm):
    DEFAULT_CLASSES = "-low"
    heading, verb = "End the action", "resolve"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        self.tie = ChoiceField("Tie", [Option("both", "both succeed"), Option("neither", "nothing changes")])

    def fields(self) -> Sequence[AnyField]:
        action = self.table.view.game.open_action
        return [self.tie] if action and needs_tie_break(action) else []

    def summary(self, width: int, height: int) -> Lines:
        action = self.table.view.game.open_action
        if action is None:
            raise Illegal(OVER)
        results = results_of(fated(action, self.tie.chosen))
        return wrap_all((Text(each.text, f"bold {each.tone}") for each in results), width, 2)

    def move(self) -> Move:
        if self.table.view.game.open_action is None:
            raise Illegal(OVER)
        return Resolve(self.tie.chosen if self.fields() else "", seen=self.seen)


class SetPieceForm(MoveForm[State]):
    DEFAULT_CLASSES = "-low"
    heading, verb = "Set piece", "light the fuse"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        blank = "or leave it to Matinee" if table.view.desk.adventure else "spare no expense"
        self.text = ProseField("We see", placeholder=blank)
        self.winner = ChoiceField[str]("Whose", self._winners, table.view.me.acting)
        self.keep_draft(table.drafts, "bsu set piece", [self.text])

    def _winners(self) -> list[Option]:
        return [Option(each.id, each.name) for each in set_piece_winners(self.table.view)]

    def fields(self) -> Sequence[AnyField]:
        return [self.text, self.winner] if len(self.winner.options) > 1 else [self.text]

    def move(self) -> Move:
        return StageSetPiece(self.text.value.strip(), self.winner.value or "")
