"""Colour themes, and the stylesheet that turns their colours into the styles that screens name."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

DEFAULT_THEME = "dark"
VOICES = 6

# One plain character for each, so that a screen keeps its layout.
_ASCII = str.maketrans(
    {
        glyph: plain
        for glyphs, plain in {
            "─━═–—−╌▔▁": "-",
            "│┃║▏▕": "|",
            "┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝┏┓┗┛": "+",
            "█▉▊▋▌▍▎▀▄▓▒■▰▇▆▅▃▂": "#",
            "░·…□▱": ".",
            "●•★✦◆": "*",
            "○◇☆½": "o",
            "‹←◀◂": "<",
            "›→▶▸»": ">",
            "↑▲": "^",
            "↓▼": "v",
            "✓✗×": "x",
            "“”": '"',
            "‘’": "'",
            "╱¶": "/",
            "╲": "\\",
            "≈": "~",
            "♠": "S",
            "♥": "H",
            "♦": "D",
            "♣": "C",
        }.items()
        for glyph in glyphs
    }
)


def _shipped(*parts: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(*parts).read_text(encoding="utf-8"))


def theme_names() -> list[str]:
    return sorted(each.name.removesuffix(".toml") for each in files(__name__).joinpath("colours").iterdir())


class Theme(Console):
    """A Rich console that only resolves style names and renders lines; it prints nothing."""

    def __init__(self, name: str) -> None:
        super().__init__(width=80, height=24, quiet=True, markup=False, emoji=False, highlight=False)
        theme = _shipped("colours", f"{name}.toml")
        self.name = name
        self.dark: bool = theme["dark"]
        self.colours: dict[str, str] = theme["colours"]
        sheet = {key: rule.format_map(self.colours) for key, rule in _shipped("stylesheet.toml").items()}
        self._rules = sheet | {f"voice{index}": colour for index, colour in enumerate(theme["voices"])}
        self._styles: dict[str, Style] = {}

    def get_style(self, name: str | Style, *, default: Style | str | None = None) -> Style:
        if isinstance(name, Style):
            return name
        if name not in self._styles:
            # A word that starts with @ marks what a click there does, and has no look.
            words = (self._rules.get(word, word) for word in name.split() if not word.startswith("@"))
            self._styles[name] = Style.combine([Style.null(), *map(Style.parse, words)])
        return self._styles[name]

    def segments(self, line: Text, *, ascii_only: bool = False, base: str = "page") -> list[Segment]:
        plain = line.plain.translate(_ASCII) if ascii_only else line.plain
        styled = Text(plain, spans=list(line.spans))
        styled.stylize_before(line.style)
        styled.stylize_before(base)
        return list(Segment.simplify(styled.render(self)))


@cache
def load_theme(name: str) -> Theme:
    """An unknown name gives the default theme."""
    return Theme(name if name in theme_names() else DEFAULT_THEME)
