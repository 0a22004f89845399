"""The box that every dialog is, and the two simplest: text to read, and a yes or no."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen

from screens.page import Page
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, wrap

# The box's border and the footer.
_FRAME_ROWS = 3


class Dialog(Page, ModalScreen[None], inherit_bindings=False):
    """A subclass gives `compose_body`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "back", id="dialog.back")]
    AUTO_FOCUS = ""
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.box = VerticalGroup(id="box")
        self._closing_soon = False

    def compose(self) -> ComposeResult:
        self.box.border_title = Content(self.heading)
        with self.box:
            yield from self.compose_body()
            yield self.message_line
        yield KeyFooter()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def room(self) -> int:
        """The rows that the body can have."""
        return (
            self.app.size.height - self.box.styles.margin.height - _FRAME_ROWS - len(self.message_line.lines)
        )

    def close(self) -> None:
        # `dismiss` takes off whichever screen is on top, and a move may have opened another.
        if self.app.screen is self:
            self.dismiss()
        else:
            self._closing_soon = True

    @on(events.ScreenResume)
    def _close_if_due(self) -> None:
        if self._closing_soon:
            self.close()

    def action_close(self) -> None:
        self.close()


class _ReaderText(Drawing):
    """Fixed lines are wrapped as they come near, since hundreds at once would hold up every seat."""

    def __init__(self, source: Sequence[Text | str] | Callable[[int], Lines]) -> None:
        super().__init__(fitted=True)
        self._source = source
        # At the width in use: the lines so far, and how many of the source's they stand for.
        self._width, self._wrapped, self._taken = 0, Lines(), 0

    def draw(self, width: int, height: int) -> Lines:
        if callable(self._source):
            return self._source(width)
        if width != self._width:
            self._width, self._wrapped, self._taken = width, [], 0
        while self._needs_more():
            self._wrapped += wrap(self._source[self._taken], width)
            self._taken += 1
        return list(self._wrapped)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._needs_more():
            self.redraw()

    def _needs_more(self) -> bool:
        unwrapped = not callable(self._source) and self._taken < len(self._source)
        return unwrapped and len(self._wrapped) < self.scroll_y + 2 * self.app.size.height

    def drawn(self) -> None:
        if self.is_attached and isinstance(self.screen, Dialog):
            self.screen.box.border_subtitle = Content(self.more)


class Reader(Dialog):
    """Text to scroll through: fixed lines, or a function from a width to lines."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "scroll(-1)", "up", show=False, id="reader.up"),
        Binding("down,j", "scroll(1)", "scroll", key_display="↑↓", id="reader.down"),
        Binding("pageup", "scroll(-8)", "page up", show=False, id="reader.page_up"),
        Binding("pagedown,space", "scroll(8)", "page down", show=False, id="reader.page_down"),
        Binding("Y", "copy", "copy", id="reader.copy"),
        Binding("enter,escape,q", "close", "close", id="reader.close"),
    ]

    def __init__(self, heading: str, lines: Sequence[Text | str] | Callable[[int], Lines]) -> None:
        super().__init__()
        self.heading, self._source = heading, lines
        self.text = _ReaderText(lines)

    def compose_body(self) -> ComposeResult:
        self.text.styles.max_height = self.room
        yield self.text

    def on_resize(self) -> None:
        self.text.styles.max_height = self.room

    def action_scroll(self, rows: int) -> None:
        self.text.scroll_by(rows)

    def action_copy(self) -> None:
        lines = self.text.lines if callable(self._source) else self._source
        self.app.copy_text("\n".join(str(line).rstrip() for line in lines))


def _previewed(text: str, width: int) -> Lines:
    """Indent the "Was" and "Now" lines alike, so that they are easy to compare."""
    style = {"  Was: ": "dim", "  Now: ": "bold"}.get(text[:7])
    return wrap(Text(text, style), width, 7) if style else wrap(text, width, 2)


class Preview(Reader):
    """A yes-or-no question that is long enough to need scrolling."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,enter", "agree", "yes", id="preview.yes"),
        Binding("n,escape,q", "close", "no", id="preview.no"),
    ]

    def __init__(self, question: str, agree: Callable[[], Awaitable[object]]) -> None:
        def lines(width: int) -> Lines:
            return [line for text in question.splitlines() for line in _previewed(text, width)]

        super().__init__("What would change", lines)
        self._agree = agree

    async def action_agree(self) -> None:
        self.close()
        await self._agree()


class Confirm(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y,enter", "agree", "yes", id="confirm.yes"),
        Binding("n,N,escape", "close", "no", id="confirm.no"),
    ]

    def __init__(self, question: str, agree: Callable[[], Awaitable[object]]) -> None:
        super().__init__()
        self._question, self._agree = question, agree

    def compose_body(self) -> ComposeResult:
        self.box.border_subtitle = Content("y yes · n no")
        yield Drawing(lambda width, _: wrap(self._question, width), fitted=True)

    async def action_agree(self) -> None:
        self.close()
        await self._agree()
