"""Turning a window's lines into what one guest's terminal needs: the changed rows, at its colour depth."""

from collections.abc import Iterator
from functools import lru_cache

from rich.text import Text

from screens.widgets.layout import Abutted, Frozen, frozen, thawed
from screens.window import Window
from themes import Theme
from tui.ssh.colours import DEPTHS, escape_for

# The alternate screen, no cursor, no wrapping at the edge, bracketed paste, and mouse buttons.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"


class Painter:
    def __init__(self, window: Window, guessed_depth: str) -> None:
        self._window, self._guessed = window, guessed_depth
        self._look: tuple[object, ...] = ()
        self._lines: list[Text] = []

    def frame(self, width: int, height: int) -> str:
        """What brings the terminal up to date. It is empty if nothing changed."""
        window = self._window
        chosen = window.preferences.get("colours")
        depth = chosen if chosen in DEPTHS else self._guessed
        lines, theme = window.draw(width, height), window.theme
        look = (width, height, theme, window.ascii_only, depth)
        parts = []
        if look != self._look:
            self._look, self._lines = look, [Text("\0")] * height
            parts.append("\x1b[0m\x1b[2J")
        for row, (line, old) in enumerate(zip(lines, self._lines, strict=True), start=1):
            for column, piece in _changes(line, old, width):
                parts += (f"\x1b[{row};{column}H", _painted(frozen(piece), theme, window.ascii_only, depth))
        self._lines = lines
        return "".join(parts)


def _changes(line: Text, old: Text, width: int) -> Iterator[tuple[int, Text]]:
    """What to send again, each with its column."""
    if line is old or line == old:
        return
    # A terminal may disagree with us on the width of wide text, so such a row goes whole, from its edge.
    if (
        isinstance(line, Abutted)
        and isinstance(old, Abutted)
        and len(line) == width
        and _same_columns(line, old)
    ):
        column = 1
        for part, before in zip(line.parts, old.parts, strict=True):
            if part is not before and part != before:
                yield column, part
            column += len(part)
    else:
        yield 1, line


def _same_columns(line: Abutted, old: Abutted) -> bool:
    return list(map(len, line.parts)) == list(map(len, old.parts))


@lru_cache(maxsize=512)
def _painted(line: Frozen, theme: Theme, ascii_only: bool, depth: str) -> str:
    """Kept, because a story's rows only move up, and seats of one width share them."""
    segments = theme.segments(thawed(line), ascii_only=ascii_only)
    return "".join([escape_for(style, depth) + text for text, style, _ in segments])
