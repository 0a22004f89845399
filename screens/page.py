"""What all of Matinee's screens have: a line for messages, and a footer of keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rich.text import Text
from textual import events, getters, on
from textual.command import DiscoveryHit
from textual.message import Message
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from screens.base_app import BaseApp
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, wrap

LEAST_WIDTH, LEAST_HEIGHT = 30, 10


@dataclass
class TableChanged(Message, bubble=False):
    """From the store: someone has moved, or has come, gone or started typing. Each open screen gets one."""

    change: Literal["entry", "presence", "trouble"]


class MessageLine(Drawing):
    """A refusal or a notice, for this person alone. With nothing to say, it takes no room."""

    def __init__(self) -> None:
        super().__init__(fitted=True)
        self.text, self.is_error = "", False

    def say(self, text: str, *, error: bool = False) -> None:
        if (text, error) != (self.text, self.is_error):
            self.text, self.is_error = text, error
            self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        message = Text(f"! {self.text}", "bold bad") if self.is_error else Text(self.text, "warn")
        return wrap(message, width, 2)[: height // 3] if self.text else []


class Page(Screen[None], inherit_bindings=False):
    """The base of every screen, unrelated to a campaign's pages.

    Its `compose` yields `self.message_line` and a `KeyFooter`. It takes no `str` as markup.
    """

    app = getters.app(BaseApp)
    # Textual would paint the whole screen at each change of focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.message_line = MessageLine()
        self._room_notice: Static | None = None

    @property
    def uses_ctrl_z(self) -> bool:
        """Whether ctrl+z means something here just now, and so must not suspend Matinee."""
        return False

    @on(events.Resize)
    def _ask_for_room(self, event: events.Resize) -> None:
        too_small = event.size.width < LEAST_WIDTH or event.size.height < LEAST_HEIGHT
        if too_small and self._room_notice is None:
            self._room_notice = Static("Make the window bigger to go on.", id="too-small")
            self.mount(self._room_notice)
        elif self._room_notice is not None and not too_small:
            self._room_notice.remove()
            self._room_notice = None

    def before_input(self, event: events.Event) -> None:
        """Hears of each key, paste and click before it is handled, even while another screen is on top."""
        self.message_line.say("")

    def show_help(self) -> None:
        """F1, on this screen or any above it."""

    def show_rules(self) -> None:
        """F3, on this screen or any above it."""

    def palette_entries(self) -> Sequence[DiscoveryHit]:
        """What the command palette offers."""
        return ()
