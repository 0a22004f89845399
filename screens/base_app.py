"""What screens may ask of the App that shows them. `tui` has the Apps themselves."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from rich.segment import Segment
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.message import Message

import themes
from matinee.storage.faults import explain
from themes import DEFAULT_THEME
from themes.ascii import ASCII
from themes.inks import load_inks
from themes.textual_theme import textual_theme

if TYPE_CHECKING:
    from matinee.hosting.routes import Route
    from matinee.storage.store import Table

NORMAL_WIDTH, WIDE_WIDTH = 80, 120
ROOMY_HEIGHT = 19
_WIDTH_CLASSES = [(0, "-narrow"), (NORMAL_WIDTH, "-normal"), (96, "-broad"), (WIDE_WIDTH, "-wide")]
_HEIGHT_CLASSES = [(0, "-short"), (ROOMY_HEIGHT, "-roomy"), (46, "-tall")]
_KEY_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


class Hosting(Protocol):
    """Serving tables to friends. Only the App at the host's own machine has it."""

    def route_of(self, table: "Table") -> "Route | None":
        """How the table is being served, if it is."""

    async def open(self, table: "Table", route: "Route") -> "Route":
        """Serve the table, or raise a Refusal. Returns the route with the port that it got."""

    async def release(self, table: "Table") -> None:
        """Stop serving the table, and disconnect its guests."""


@dataclass
class SitDown(Message):
    """Asks the App to show a table that has been opened. The App closes it afterwards."""

    table: "Table"


class GoHome(Message):
    """Asks the App to close the table and show the home screen."""


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(ASCII), style) for text, style, _ in segments]


_ASCII_ONLY, _NO_COLOUR = _AsciiOnly(), NoColor()


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key.upper() if key[1:].isdigit() else key)


class BaseApp(App[None], inherit_bindings=False):
    TITLE = "Matinee"
    CSS_PATH: ClassVar = [
        Path(themes.__file__).with_name(f"{name}.tcss") for name in ("app", "fields", "table")
    ]
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _WIDTH_CLASSES, _HEIGHT_CLASSES

    # Whether the person is at the machine that holds the table, and so may use its files.
    local = False
    hosting: Hosting | None = None
    lacks_unicode = False
    # Told once the next screen is up.
    opening_warnings: Sequence[str] = ()
    # Set while input is held for long, so that the keys that quit do not wait behind the rest.
    quits_out_of_turn = False

    def __init__(self) -> None:
        super().__init__()
        # Such as "theme" and "ascii". Whoever makes the App keeps them for next time.
        self.preferences: dict[str, Any] = {}
        # The theme for someone who has not chosen one: each game has its own.
        self.usual_theme = "dark"
        self.inks = load_inks("dark")
        self.animation_level = "none"

    @property
    def ascii_only(self) -> bool:
        return self.lacks_unicode or bool(self.preferences.get("ascii"))

    @property
    def animated(self) -> bool:
        return bool(self.preferences.get("animation", True))

    def apply_look(self) -> None:
        """Call this after changing the preferences or the usual theme."""
        name = str(self.preferences.get("theme", DEFAULT_THEME))
        name = self.usual_theme if name == DEFAULT_THEME else name
        self.inks, theme = load_inks(name), textual_theme(name)
        self.register_theme(theme)
        if not self.is_running:
            # Set quietly, or Textual would style the first screen twice.
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())
            self.update_classes({"-dark-mode": theme.dark, "-light-mode": not theme.dark}, update=False)
            return
        self.theme = theme.name
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def tell_of_theme(self, name: str) -> None:
        """Refuse a theme whose file is faulty, and show any warning to the person who can fix the file."""
        if (warnings := themes.check_theme(name)) and self.local:
            self.tell(" ".join(warnings))

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual answers NO_COLOR with shades of grey, which still count as colours.
        return [*[_NO_COLOUR] * self.no_color, *[_ASCII_ONLY] * self.ascii_only]

    def get_key_display(self, binding: Binding) -> str:
        named = (
            len(binding.key) > 1 and "_" not in binding.key and binding.key not in ("plus", "minus", "slash")
        )
        return binding.key_display or (key_name(binding.key) if named else super().get_key_display(binding))

    def tell(self, text: str, *, error: bool = False) -> None:
        """Show a message to this person alone, on whatever screen is on top, until their next key."""
        raise NotImplementedError

    def hold_input(self) -> AbstractContextManager[None]:
        """Keep input waiting, as while a worker opens the screen that it is meant for."""
        raise NotImplementedError

    def ask_to_quit(self) -> None:
        self.exit()

    def copy_text(self, text: str) -> None:
        self.copy_to_clipboard(text)
        self.tell("Copied.")

    async def swallows_line(self, line: str) -> bool:
        """Whether a line sent from the prompt must go no further. If so, the person has been told why."""
        return False

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        """Turns a Refusal into a message. Actions have this already, and message handlers need it."""
        try:
            yield
        except Exception as error:
            self.tell(explain(error, local=self.local), error=True)
