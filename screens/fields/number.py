"""A field for a whole number."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from matinee.text import clean_line
from screens.fields.editor import typed
from screens.fields.field import Field

_DIGITS = frozenset("0123456789")


class Digits(Input, inherit_bindings=False):
    """Takes digits and leaves every other key to its field. The first digit replaces the number."""

    def __init__(self, edited: Callable[[], None]) -> None:
        super().__init__(placeholder="–", restrict=r"-?[0-9]{0,10}", select_on_focus=False)
        self.cursor_blink = False
        self._edited = edited
        # Set by the minus key, which makes a digit straight after it negative.
        self.after_minus = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character in _DIGITS

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(text, start, end)
        self._edited()

    def on_key(self, event: events.Key) -> None:
        after_minus, self.after_minus = self.after_minus, False
        if typed(event) not in _DIGITS:
            event.prevent_default()
        elif after_minus:
            self.replace("-", 0, len(self.value))

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.replace(clean_line(event.text), *sorted(self.selection))


class NumberField(Field[int | None]):
    """Digits set it, with a minus before them if it can be negative. Arrows, + and - step it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "nudge(-1)", "less", show=False, id="number.less"),
        Binding("right,plus,equals_sign", "nudge(1)", "change", key_display="←→", id="number.more"),
        Binding("minus", "minus", "less, or a minus sign", show=False, id="number.minus"),
        Binding("backspace,shift+backspace,delete", "erase", "erase a digit", show=False, id="number.erase"),
    ]

    def __init__(
        self,
        label: str,
        value: int | None,
        low: int,
        high: int,
        help: str = "",
        *,
        optional: bool = False,
        describe: Callable[[int], str] = lambda _: "",
        id: str | None = None,
    ) -> None:
        self._digits = Digits(self._edited)
        super().__init__(label, self._digits, help, id)
        self.low, self.high, self._describe = low, high, describe
        self.optional = optional or value is None
        self._words = Static(classes="field--note", markup=False)
        self._text = ""
        self.value = value

    @property
    def value(self) -> int | None:
        """Always within the bounds, even while digits that are not are being typed."""
        number = self._typed_number
        return None if number is None and self.optional else self._within(number or 0)

    @value.setter
    def value(self, value: int | None) -> None:
        self._text = "" if value is None else str(self._within(value))
        self.refresh_options()
        if self.is_mounted:
            self._digits.select_all()

    @property
    def draft(self) -> object:
        return self.value

    @draft.setter
    def draft(self, draft: object) -> None:
        if type(draft) is int or (draft is None and self.optional):
            self.value = draft

    @property
    def unsettled(self) -> bool:
        return self._typed_number != self.value

    def settle(self) -> str:
        number = self._typed_number
        if number is None or number == self.value:
            self.value = self.value
            return ""
        if self.is_mounted:
            self._digits.select_all()
        return f"{self.label} runs from {self.low} to {self.high}, so it cannot be {number}."

    def focus_control(self) -> None:
        # Input would do this a moment later, and so select what a form has just typed for it.
        super().focus_control()
        self._digits.select_all()

    def compose_control(self) -> Iterable[Widget]:
        return self._digits, self._words

    def redraw(self) -> None:
        if self._digits.value != self._text:
            self._digits.value = self._text
            self._digits.select_all()
        self._words.update(Content("" if self.value is None else self._describe(self.value)), layout=False)
        self.set_class(self.unsettled and self._typed_number is not None, "-invalid")

    def begin_with(self, digits: str) -> None:
        """As if these had just been typed, so that more can follow."""
        self._digits.replace(digits, 0, len(self._text))

    def action_nudge(self, step: int) -> None:
        with self.changing():
            self.value = (self.value or 0) + step

    def action_minus(self) -> None:
        self.action_nudge(-1)
        self._digits.after_minus = self.low < 0

    def action_erase(self) -> None:
        self._digits.replace(self._text[:-1], 0, len(self._text))

    @property
    def _typed_number(self) -> int | None:
        return int(self._text) if self._text.strip("-") else None

    def _within(self, number: int) -> int:
        return min(max(number, self.low), self.high)

    def _edited(self) -> None:
        with self.changing():
            self._text = self._digits.value
