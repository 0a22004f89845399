"""Colour themes, and the stylesheet that turns their colours into the styles that screens name."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from matinee.games.core.refusals import Refusal
from matinee.storage.paths import themes_folder
from matinee.text import clean_line, fold

# Not a theme of its own: each game's at its table, and the dark one elsewhere.
DEFAULT_THEME = "auto"
VOICES = 7

# One plain character for each, so that a screen keeps its layout.
_ASCII = str.maketrans(
    {
        glyph: plain
        for glyphs, plain in {
            "─━═–—−╌▔▁": "-",
            "│┃║▏▕": "|",
            "┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝┏┓┗┛": "+",
            "█▉▊▋▌▍▎▀▄▓▒■▰▇▆▅▃▂": "#",
            "░□▱": ".",
            "·": "-",
            "…": "~",
            "✓": "+",
            "●•★✦◆": "*",
            "○◇☆½": "o",
            "‹←◀◂": "<",
            "›→▶▸»": ">",
            "↑▲": "^",
            "↓▼": "v",
            "✗×": "x",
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


def _shipped_names() -> list[str]:
    names = (each.name.removesuffix(".toml") for each in files(__name__).joinpath("colours").iterdir())
    return sorted(names, key=lambda name: (name not in ("dark", "light"), name != "contrast", name))


def _shipped_theme(name: str) -> dict[str, Any]:
    theme = _shipped("colours", f"{name}.toml")
    base = _shipped_theme(theme["based_on"]) if "based_on" in theme else theme
    return base | theme | {"colours": base["colours"] | theme["colours"]}


def _own_files() -> dict[str, Path]:
    return {
        "_".join(fold(clean_line(path.stem)).replace("-", " ").split()): path
        for path in sorted(themes_folder().glob("*.toml"))
    }


def _colours_of(name: str) -> dict[str, Any]:
    if path := _own_files().get(name):
        from themes.own import read_own_theme

        return read_own_theme(path, _shipped_names(), _shipped_theme)
    return _shipped_theme(name if name in _shipped_names() else "dark")


def theme_names() -> list[str]:
    return list(dict.fromkeys((DEFAULT_THEME, *_shipped_names(), *_own_files())))


def check_theme(name: str) -> None:
    """Refuse a theme whose file is faulty."""
    _colours_of(name)


class Theme(Console):
    """A Rich console that only resolves style names and renders lines; it prints nothing."""

    def __init__(self, name: str) -> None:
        super().__init__(width=80, height=24, quiet=True, markup=False, emoji=False, highlight=False)
        try:
            theme = _colours_of(name)
        except Refusal:
            theme = _shipped_theme("dark")
        self.colours: dict[str, str] = theme["colours"]
        sheet = {key: rule.format_map(self.colours) for key, rule in _shipped("stylesheet.toml").items()}
        voices = zip(range(VOICES), cycle(theme["voices"]))
        self._rules = sheet | {f"voice{index}": colour for index, colour in voices}
        self._styles: dict[str, Style] = {}
        self._alike: dict[Style, Style] = {}

    def get_style(self, name: str | Style, *, default: Style | str | None = None) -> Style:
        if isinstance(name, Style):
            return name
        if name not in self._styles:
            # A word that starts with @ marks what a click there does, and has no look.
            words = (self._rules.get(word, word) for word in name.split() if not word.startswith("@"))
            style = Style.combine([Style.null(), *map(Style.parse, words)])
            self._styles[name] = self._alike.setdefault(style, style)
        return self._styles[name]

    def segments(self, line: Text, *, ascii_only: bool = False, base: str = "page") -> list[Segment]:
        plain = line.plain.translate(_ASCII) if ascii_only else line.plain
        spans = [
            (start, min(end, len(plain)), style) for start, end, style in line.spans if start < len(plain)
        ]
        edges = sorted({0, len(plain), *(span[0] for span in spans), *(span[1] for span in spans)})
        index = {edge: at for at, edge in enumerate(edges)}
        # Names are joined and looked up once, which is several times faster than adding styles up.
        names = [f"{base} {line.style}"] * len(edges)
        for start, end, name in spans:
            for at in range(index[start], index[end]):
                names[at] += f" {name}"
        segments: list[Segment] = []
        for start, end, style in zip(edges, edges[1:], map(self.get_style, names), strict=False):
            before = segments.pop().text if segments and segments[-1].style is style else ""
            segments.append(Segment(before + plain[start:end], style))
        return segments


@cache
def load_theme(name: str) -> Theme:
    """An unknown or faulty theme gives the dark one."""
    return Theme(name)
