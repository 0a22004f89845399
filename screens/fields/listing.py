"""Fields with a list that opens beneath them. Picking from it is the same act in all of them."""

import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from matinee.games.core.kinds import Option
from screens.fields.editor import ENTER
from screens.fields.field import Field
from screens.widgets.quiet_list import QuietList

V = TypeVar("V")

# Options may be given as a function, so that they follow other fields and the table.
T = TypeVar("T")
Options = Sequence[Option[T]] | Callable[[], Sequence[Option[T]]]
# A value as text that a draft can keep, and by which its option is found again.
key_of = json.JSONEncoder(default=repr).encode

_WIDEST_COLUMN = 22


class Amount(NamedTuple):
    """A number that goes with a chosen option, such as the steps on a die."""

    low: int
    high: int
    start: int = 0
    # The words shown after the option's label, from its value and its amount.
    describe: Callable[[Any, int], str] = lambda _, amount: f"{amount:+}" if amount else ""

    def within(self, amount: int) -> int:
        return min(max(amount, self.low), self.high)

    def labelled(self, option: Option[Any], amount: int) -> str:
        return f"{option.label} {self.describe(option.value, amount)}".rstrip()


NO_AMOUNT = Amount(0, 0)


class Listing(QuietList):
    """The keys stay with the field's control, so that typing goes on while the list is open."""


class ListField(Field[V]):
    # These have priority so that they come before the control's own keys, whenever `check_action` allows.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(ENTER, "pick", "pick", priority=True, id="list.pick"),
        Binding("space", "browse_or_tick", "list", priority=True, id="list.browse"),
        Binding("escape", "close_list", "close list", priority=True, id="list.close"),
        Binding("up", "light(-1)", "previous option", priority=True, show=False, id="list.up"),
        Binding("down", "light(1)", "next option", priority=True, show=False, id="list.down"),
        Binding("pageup", "page(-5)", "page up", priority=True, show=False, id="list.page_up"),
        Binding("pagedown", "page(5)", "page down", priority=True, show=False, id="list.page_down"),
    ]

    def __init__(self, label: str, control: Widget, options: Options[Any], help: str, id: str | None) -> None:
        super().__init__(label, control, help, id)
        self._source = options
        self._known: tuple[int, Sequence[Option[Any]]] = (-1, ())
        self.is_open = False
        # Made when it is first opened, since most lists never are.
        self._listing: Listing | None = None
        self._rows: Sequence[Option[Any]] = ()
        self._lines: list[tuple[str, str]] = []
        self._lit: int | None = None
        self._hinted: list[bool | None] = []

    @property
    def options(self) -> Sequence[Option[Any]]:
        if callable(self._source) and self._known[0] != Field.edition:
            self._known = (Field.edition, self._source())
        return self._known[1] if callable(self._source) else self._source

    @property
    def lit(self) -> Option[Any] | None:
        return self._rows[self._lit] if self.is_open and self._lit is not None and self._rows else None

    @property
    def typing(self) -> bool:
        """Whether a space would be part of some words."""
        return False

    def rows(self) -> Sequence[Option[Any]]:
        """What the open list holds."""
        return self.options

    def row_label(self, option: Option[Any]) -> str:
        return option.label

    def take(self, option: Option[Any]) -> None:
        """Pick this row and close the list."""
        raise NotImplementedError

    def browse(self) -> None:
        self.open_list()

    def tick(self) -> None:
        self.action_pick()

    def open_list(self, lit: int | None = 0) -> None:
        self.is_open, self._rows, self._lit = True, (), lit
        self.refresh_options()

    def close_list(self) -> None:
        if self.is_open:
            self.is_open = False
            self.refresh_options()

    def redraw(self) -> None:
        if self.is_open:
            self._fill_list()
        if self._listing is not None:
            self._listing.display = self.is_open
        hinted = [self.check_action(action, ()) for action in ("pick", "browse_or_tick", "close_list")]
        if self.control.has_focus and hinted != self._hinted:
            self.refresh_bindings()
        self._hinted = hinted

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "pick":
                return self.lit is not None or self.unsettled
            case "browse_or_tick":
                return not self.typing
            case "close_list" | "light" | "page":
                return self.is_open
        return super().check_action(action, parameters)

    def action_pick(self) -> None:
        if option := self.lit:
            self.take(option)
        elif reason := self.settle():
            self.refuse(reason)

    def action_browse_or_tick(self) -> None:
        if self.is_open:
            self.tick()
        else:
            self.browse()

    def action_close_list(self) -> None:
        self.close_list()

    def action_light(self, step: int) -> None:
        self._lit = (min(step, 0) if self._lit is None else self._lit + step) % max(1, len(self._rows))
        self._show_lit()

    def action_page(self, step: int) -> None:
        self._lit = max(0, min((self._lit or 0) + step, len(self._rows) - 1))
        self._show_lit()

    def on_descendant_blur(self) -> None:
        self.close_list()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option_index < len(self._rows):
            self.take(self._rows[event.option_index])

    def _fill_list(self) -> None:
        was_lit, self._rows = self.lit, list(self.rows())
        if self._lit is not None:
            same = (at for at, row in enumerate(self._rows) if was_lit and row.value == was_lit.value)
            self._lit = next(same, max(0, min(self._lit, len(self._rows) - 1)))
        lines = [(self.row_label(row), row.note) for row in self._rows] or [("", "No match.")]
        if self._listing is None:
            self._listing = Listing(markup=False)
            self.mount(self._listing)
        if lines != self._lines:
            self._lines = lines
            column = min(max((cell_len(label) for label, note in lines if note), default=0), _WIDEST_COLUMN)
            self._listing.show(
                Content.assemble(label, " " * (column - cell_len(label)), (note and f"  {note}", "dim"))
                for label, note in lines
            )
        self._show_lit()

    def _show_lit(self) -> None:
        if self._listing is not None:
            self._listing.highlighted = self._lit if self._rows else None
