"""An award for one of the book's reasons, to one character or several."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType

from matinee.games.bust.moves.fields import PARTY
from matinee.games.bust.moves.rewards import Award
from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.rewards import REASONS
from matinee.games.bust.state.table import State
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Malformed, Refusal
from matinee.text import listed
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.pick import PickField
from screens.forms.move_form import MoveForm

_LONGEST_REASON = max(len(reason.label) for reason in REASONS.values())


class ReasonField(PickField[str]):
    """Its list is open while it has the cursor, and leaving it takes the highlighted reason.

    So a single Enter makes the award.
    """

    def __init__(self) -> None:
        reasons = [Option(key, reason.label, reason.prize) for key, reason in REASONS.items()]
        help = "← and → change who gets it. Tab, to award several at once."
        super().__init__("For", reasons, help=help, most=1, placeholder="type to filter")

    @property
    def unsettled(self) -> bool:
        return self.is_open

    def settle(self) -> str:
        if self.lit:
            self.take(self.lit)
        return super().settle()

    def row_label(self, option: Option[str]) -> str:
        return option.label.ljust(_LONGEST_REASON)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("pick", "close_list") and super().check_action(action, parameters)

    def on_descendant_focus(self) -> None:
        if not self.is_open:
            self.open_list(list(REASONS).index(self.value[0]) if self.value else 0)


class AwardForm(MoveForm[State]):
    """It starts on the character under the cursor, or whoever played last."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "previous character", show=False, priority=True, id="award.previous"),
        Binding("right", "turn(1)", "next character", show=False, priority=True, id="award.next"),
    ]
    verb = "award"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        self.reason = ReasonField()
        self.to = PickField[str](
            "To",
            lambda: ANY_CHARACTER.options(self._about_table()),
            help="Names, or “all”. A comma adds another.",
            read=self._named,
        )
        self._start_on(character_for(table.view, given.get("character") or table.selected or "").id)

    def fields(self) -> Sequence[AnyField]:
        self.heading = f"Award to {listed(map(self.table.view.name_of, self.to.value)) or 'nobody'}"
        return [self.reason, self.to]

    def move(self) -> Award:
        to = self.to.value
        if not to or not self.reason.value:
            self.current = self.reason if to else self.to
            raise Malformed("An award needs a reason, and someone to get it.")
        return Award(self.reason.value[0], to[0] if len(to) == 1 else tuple(to))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.current is self.reason if action == "turn" else super().check_action(action, parameters)

    async def action_turn(self, step: int) -> None:
        if ids := list(self.table.view.game.characters):
            at = ids.index(self.to.value[0]) + step if self.to.value else 0
            self._start_on(ids[at % len(ids)])
            await self.update()

    def _start_on(self, character: str) -> None:
        self.to.value, self.to.guessed = [character], True

    def _about_table(self) -> Context:
        return Context(self.table.view, {})

    def _named(self, words: str) -> Sequence[str]:
        with suppress(Refusal):
            return PARTY.read(words, self._about_table())
        return ()
