"""A list that filters as you type."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from matinee.games.core.kinds import Option
from matinee.text import fold, ranked
from screens.dialogs.dialog import Dialog
from screens.fields.editor import Editor
from screens.widgets.quiet_list import QuietList, option_rows

T = TypeVar("T")


class Picker(Dialog, Generic[T]):
    """Closes, and then calls `chosen` with the value picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "step(-1)", "up", show=False, id="picker.up"),
        Binding("down,tab", "step(1)", "move", key_display="↑↓", id="picker.down"),
        Binding("enter", "choose", "choose", priority=True, id="picker.choose"),
        Binding("pageup", "step(-8)", "page up", show=False, id="picker.page_up"),
        Binding("pagedown", "step(8)", "page down", show=False, id="picker.page_down"),
    ]
    AUTO_FOCUS = "Editor"

    def __init__(
        self, heading: str, options: Sequence[Option[T]], chosen: Callable[[T], Awaitable[object] | None]
    ) -> None:
        super().__init__()
        self.heading, self.options, self._chosen = heading, options, chosen
        self.editor = Editor(placeholder="Type to filter", one_line=True)
        self.list = QuietList(markup=False)
        self.shown: Sequence[Option[T]] = ()

    def compose_body(self) -> ComposeResult:
        self.refill()
        self.on_resize()
        yield self.editor
        yield self.list

    def matching(self, typed: str) -> Sequence[Option[T]]:
        """Those whose labels start so, and then those that hold the words anywhere."""
        named = ranked(typed, self.options, lambda each: each.label)
        words, found = fold(typed).split(), set(map(id, named))
        others = (each for each in self.options if id(each) not in found)
        return [
            *named,
            *(each for each in others if all(w in fold(f"{each.label} {each.note}") for w in words)),
        ]

    def refill(self) -> None:
        self.shown = self.matching(self.editor.text)
        self.list.show(option_rows(self.shown))
        self.list.highlighted = 0 if self.shown else None
        self.box.border_subtitle = Content("" if self.shown else "nothing matches")

    def on_resize(self) -> None:
        self.list.styles.max_height = self.room - 1

    def on_text_area_changed(self) -> None:
        self.call_after_refresh(self.refill)

    def action_step(self, rows: int) -> None:
        if self.shown:
            at = (self.list.highlighted or 0) + rows
            self.list.highlighted = (
                at % len(self.shown) if abs(rows) == 1 else max(0, min(at, len(self.shown) - 1))
            )

    async def action_choose(self) -> None:
        await self._pick(self.list.highlighted)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self._pick(event.option_index)

    async def take(self, value: T) -> None:
        """A subclass whose choices can be refused may stay open until one is accepted."""
        self.close()
        if (pending := self._chosen(value)) is not None:
            await pending

    async def _pick(self, index: int | None) -> None:
        if index is not None:
            with self.app.refusals_shown():
                await self.take(self.shown[index].value)
