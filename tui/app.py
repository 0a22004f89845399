"""The Textual app, which shows a Window in a terminal.

Keys go to the window from one place, and each is finished before the next is read. Textual's own bindings
and focus run later than typed letters, which reorders a fast typist's keys.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import ClassVar
from unicodedata import category

from rich.text import Text
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App, ComposeResult
from textual.filter import LineFilter, NoColor
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from screens.window import Window
from tui.word_keys import WORD_KEYS

# A paste is matched first, so that it is kept as it is.
_ESCAPE_THEN_KEY = re.compile(r"(\x1b\[200~.*?(?:\x1b\[201~|\Z))|\x1b(?=[^\[O]|O[^A-Za-z])", re.DOTALL)
_ESCAPE_ALONE = "\x1b[27u"
_textuals_feed = XTermParser.feed


def _feed(parser: XTermParser, data: str) -> Iterable[Message]:
    """Textual reads Esc and a key in one packet as an Alt key, of which Matinee has none."""
    data = WORD_KEYS.get(data, data)
    return _textuals_feed(parser, _ESCAPE_THEN_KEY.sub(lambda found: found[1] or _ESCAPE_ALONE, data))


XTermParser.feed = _feed  # type: ignore[assignment]


def key_of(event: events.Key) -> str:
    """A key as windows name it: its character, or else Textual's name for it."""
    # Not `is_printable`, which leaves out joiners and the spaces of other scripts.
    typed = event.character or ""
    plain = len(typed) == 1 and category(typed) != "Cc" and not event.key.startswith(("alt+", "ctrl+"))
    key = typed if plain else event.key
    # A line feed is how Enter arrives from some terminals and from scripts.
    return "enter" if key == "ctrl+j" else key


class Canvas(Widget):
    """Paints the window's lines, and sends the terminal only those that changed."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._lines: list[Text] = []
        self._strips: list[Strip] = []
        self._look: tuple[object, ...] = ()
        self._paint_due = False

    def schedule_paint(self) -> None:
        """Paint once, however many keys or moves arrive together."""
        if not self._paint_due:
            self._paint_due = self.call_later(self._paint)

    def on_resize(self) -> None:
        self._paint()

    def render_line(self, y: int) -> Strip:
        if self._look[:1] != (self.size,):
            self._paint()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _paint(self) -> None:
        self._paint_due = False
        window, (width, height) = self._window, self.size
        lines, look = window.draw(width, height), (self.size, window.theme, window.ascii_only)
        if look != self._look:
            self._look, self._lines, self._strips = look, [Text("\0")] * height, [Strip([])] * height
        for row, (line, old) in enumerate(zip(lines, self._lines, strict=True)):
            if line is not old and line != old:
                self._strips[row] = Strip(window.theme.segments(line, ascii_only=window.ascii_only))
                self.refresh(Region(0, row, width, 1))
        self._lines = lines


class MatineeApp(App[None], inherit_bindings=False):
    TITLE = "Matinee"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, window: Window, start: Callable[[], Awaitable[None]]) -> None:
        """`start` shows the window's first page. It runs before any key is read."""
        super().__init__()
        self.window, self._start = window, start
        self._canvas = Canvas(window)
        window.redraw, window.bell, window.quit = self._canvas.schedule_paint, self.bell, self.exit

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own answer to NO_COLOR is shades of grey, which are colours still.
        return [NoColor()] if self.no_color else []

    def compose(self) -> ComposeResult:
        yield self._canvas

    async def on_load(self) -> None:
        # From Python 3.12 Textual starts tasks eagerly, and asyncssh then never answers a guest.
        asyncio.get_running_loop().set_task_factory(None)
        await self._start()

    async def on_unmount(self) -> None:
        await self.window.show(None)

    async def on_event(self, event: events.Event) -> None:
        window = self.window
        match event:
            case events.Key():
                await window.press(key_of(event))
            case events.Paste():
                await window.paste(event.text)
            case events.MouseDown(button=1):
                await window.click(event.screen_x, event.screen_y)
            case events.MouseScrollUp() | events.MouseScrollDown():
                direction = 1 if isinstance(event, events.MouseScrollDown) else -1
                await window.scroll(event.screen_x, event.screen_y, direction)
            case events.MouseEvent():
                pass
            case _:
                await super().on_event(event)
