"""Turning a window's lines into what one guest's terminal needs: the changed rows, at its colour depth."""

from collections.abc import Mapping
from functools import lru_cache

from rich.color import ColorSystem
from rich.style import Style
from rich.text import Text

from screens.window import Window

# The alternate screen, no cursor, no wrapping at the edge, bracketed paste, and mouse buttons.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"

_DEPTHS = {
    "full": ColorSystem.TRUECOLOR,
    "256": ColorSystem.EIGHT_BIT,
    "16": ColorSystem.STANDARD,
    "none": None,
}
_FULL_COLOUR = ("direct", "truecolor", "24bit", "kitty", "ghostty", "wezterm", "alacritty", "foot", "iterm")
_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}


def colours_of(term: str, environment: Mapping[str, str]) -> str:
    """A guess from what the guest's ssh sent. The host's own environment has no say."""
    said = f"{term} {environment.get('COLORTERM', '')}".lower()
    if environment.get("NO_COLOR") or said.startswith("vt"):
        return "none"
    if any(word in said for word in _FULL_COLOUR):
        return "full"
    return "256" if "256" in said else "16"


class Painter:
    def __init__(self, window: Window, guessed_colours: str) -> None:
        self._window, self._guessed = window, guessed_colours
        self._look: tuple[object, ...] = ()
        self._lines: list[Text] = []

    def frame(self, width: int, height: int) -> str:
        """What brings the terminal up to date. It is empty if nothing changed."""
        window = self._window
        depth = _DEPTHS.get(str(window.preferences.get("colours")), _DEPTHS[self._guessed])
        lines, look = window.draw(width, height), (width, height, window.theme, window.ascii_only, depth)
        parts = []
        if look != self._look:
            self._look, self._lines = look, [Text("\0")] * height
            parts.append("\x1b[0m\x1b[2J")
        for row, (line, old) in enumerate(zip(lines, self._lines, strict=True), start=1):
            if line is not old and line != old:
                parts.append(f"\x1b[{row};1H")
                for text, style, _ in window.theme.segments(line, ascii_only=window.ascii_only):
                    parts += (_codes(style or Style.null(), depth), text)
        self._lines = lines
        return "".join(parts)


@lru_cache(maxsize=2048)
def _codes(style: Style, depth: ColorSystem | None) -> str:
    """Rich would keep these on the style itself, at the depth of whichever guest came first."""
    codes = ["0", *(code for name, code in _ATTRIBUTES.items() if getattr(style, name))]
    if depth is not None:
        for colour, foreground in ((style.color, True), (style.bgcolor, False)):
            if colour:
                codes += colour.downgrade(depth).get_ansi_codes(foreground)
    return f"\x1b[{';'.join(codes)}m"
