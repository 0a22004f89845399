"""Fields that hold one of a few options."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from matinee.games.core.kinds import Option
from matinee.text import clean_line, ranked
from screens.fields.editor import typed
from screens.fields.field import SharesKeys
from screens.fields.listing import NO_AMOUNT, Amount, ListField, Options, key_of

T = TypeVar("T")


class Choices(Widget, SharesKeys, can_focus=True):
    """The chosen option, among the others while it has the focus and there is room."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"choices--chosen", "choices--other"}

    def __init__(self, spell: Callable[[str], None]) -> None:
        super().__init__()
        self._spell = spell
        self._labels: list[str] = []
        self._at, self._note = 0, ""

    def show(self, labels: list[str], at: int, note: str) -> None:
        if (labels, at, note) != (self._labels, self._at, self._note):
            self._labels, self._at, self._note = labels, at, note
            self.refresh()

    def render(self) -> Content:
        other = self.get_visual_style("choices--other")
        if not self._labels:
            return Content.assemble(("none", other))
        label, note = self._labels[self._at], (self._note and f"  {self._note}", other)
        if not self.has_focus:
            return Content.assemble(label, note)
        lit = Content.assemble((f"‹ {label} ›", self.get_visual_style("choices--chosen")))
        row = Content("  ").join(
            lit if at == self._at else Content.assemble((each, other)) for at, each in enumerate(self._labels)
        )
        if self._note or row.cell_length > self.size.width:
            return Content.assemble(lit, (f" {self._at + 1}/{len(self._labels)}", other), note)
        return row

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return str(character) not in self.shared and (character is not None and character.isalnum())

    def on_key(self, event: events.Key) -> None:
        letter = typed(event)
        if letter.isalnum():
            event.stop()
        self._spell(letter)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._spell(clean_line(event.text))


class ChoiceField(ListField[T | None]):
    """While the chosen value is not on offer, the first option stands in for it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "nudge(-1)", "previous", show=False, id="choice.previous"),
        Binding("right", "nudge(1)", "choose", key_display="←→", id="choice.next"),
        Binding("minus", "adjust(-1)", "less", show=False, id="choice.less"),
        Binding("plus,equals_sign", "adjust(1)", "step", key_display="+-", id="choice.more"),
    ]

    def __init__(
        self,
        label: str,
        options: Options[T],
        value: T | None = None,
        help: str = "",
        *,
        amount: Amount = NO_AMOUNT,
        id: str | None = None,
    ) -> None:
        self._choices = Choices(self._spell)
        super().__init__(label, self._choices, options, help, id)
        self._key, self._scale, self._amount = key_of(value), amount, amount.start
        self._letters = ""

    @property
    def value(self) -> T | None:
        """None only when there are no options, or one with that value is chosen."""
        options = self.options
        return options[self._index].value if options else None

    @value.setter
    def value(self, value: T | None) -> None:
        self._key = key_of(value)
        self.refresh_options()

    @property
    def chosen(self) -> T:
        """The value, of a field that always has options."""
        return cast("T", self.options[self._index].value)

    @property
    def amount(self) -> int:
        return self._amount

    @amount.setter
    def amount(self, amount: int) -> None:
        self._amount = self._scale.within(amount)
        self.refresh_options()

    @property
    def draft(self) -> object:
        return [self._key, self._amount]

    @draft.setter
    def draft(self, draft: object) -> None:
        match draft:
            case [str(key), int(amount)]:
                self._key, self.amount = key, amount

    def snapshot(self) -> object:
        return self.value, self._amount

    def take(self, option: Option[Any]) -> None:
        with self.changing():
            self._key, self.is_open = key_of(option.value), False

    def redraw(self) -> None:
        options, at = self.options, self._index
        labels = [
            self._scale.labelled(option, self._amount if index == at else self._scale.start)
            for index, option in enumerate(options)
        ]
        self._choices.show(labels, at, options[at].note if options else "")
        super().redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            self._scale is not NO_AMOUNT if action == "adjust" else super().check_action(action, parameters)
        )

    def browse(self) -> None:
        self.open_list(self._index)

    def action_nudge(self, step: int) -> None:
        if options := self.options:
            self._go_to((self._index + step) % len(options))

    def action_adjust(self, step: int) -> None:
        with self.changing():
            self._amount = self._scale.within(self._amount + step)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._choices:
            if self.is_open:
                self.close_list()
            else:
                self.browse()

    def on_descendant_blur(self) -> None:
        self._letters = ""

    @property
    def _index(self) -> int:
        return next((at for at, option in enumerate(self.options) if key_of(option.value) == self._key), 0)

    def _go_to(self, index: int) -> None:
        with self.changing():
            self._key = key_of(self.options[index].value)
        if self.is_open:
            self.open_list(index)

    def _spell(self, letter: str) -> None:
        """Go to the option that the letters so far begin; a first letter again goes to the next such."""
        if not letter[:1].isalnum():
            self._letters = ""
            return
        options, after = self.options, self._index + 1
        indexes = list(range(len(options)))
        tries = [(self._letters + letter, indexes)] if self._letters else []
        for letters, among in (*tries, (letter, indexes[after:] + indexes[:after])):
            if found := ranked(letters, among, lambda index: options[index].label):
                self._letters = letters
                self._go_to(found[0])
                return


class YesNoField(ChoiceField[bool]):
    """Space, an arrow or a click turns it over; y and n set it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "nudge(1)", "switch", id="yes_no.switch")]

    def __init__(self, label: str, value: bool = False, help: str = "", *, id: str | None = None) -> None:
        super().__init__(label, (Option(False, "no"), Option(True, "yes")), value, help, id=id)

    def browse(self) -> None:
        self.action_nudge(1)
