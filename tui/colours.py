"""A theme's colours, at the depth of one guest's terminal.

Rich would keep its codes on each style, at the depth of whichever guest came first. Its rounding also
turns dark tints to teal, and borders to the black behind them.
"""

from collections.abc import Mapping
from colorsys import rgb_to_hls
from functools import lru_cache

from rich.color import Color, ColorType
from rich.color_triplet import ColorTriplet
from rich.style import Style

DEPTHS = ("full", "256", "16", "none")

_FULL_COLOUR = ("direct", "truecolor", "24bit", "kitty", "ghostty", "wezterm", "alacritty", "foot", "iterm")
_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_CUBE_STEPS = (0, 95, 135, 175, 215, 255)
# Red, yellow, green, cyan, blue and magenta, each with the hue in degrees at which it ends.
_HUES = ((20, 1), (70, 3), (160, 2), (205, 6), (265, 4), (340, 5), (361, 1))
_BLACK, _BLUE, _CYAN, _GREY, _DARK_GREY, _WHITE = 0, 4, 6, 7, 8, 15


def guessed_depth(term: str, environment: Mapping[str, str]) -> str:
    """From what the guest's ssh sent. The host's own environment has no say."""
    said = f"{term} {environment.get('COLORTERM', '')}".lower()
    if environment.get("NO_COLOR") or said.startswith("vt"):
        return "none"
    if any(word in said for word in _FULL_COLOUR):
        return "full"
    return "256" if "256" in said else "16"


@lru_cache(maxsize=2048)
def escape_for(style: Style | None, depth: str) -> str:
    """The sequence that sets a style, whatever came before it."""
    style = style or Style.null()
    codes = ["0", *(code for name, code in _ATTRIBUTES.items() if getattr(style, name))]
    if depth != "none":
        paper = _at_depth(style.bgcolor, depth)
        ink = _at_depth(style.color, depth, on=paper)
        codes += (*ink.get_ansi_codes(), *paper.get_ansi_codes(foreground=False))
    return f"\x1b[{';'.join(codes)}m"


def _at_depth(colour: Color | None, depth: str, on: Color | None = None) -> Color:
    if colour is None:
        return Color.default()
    if depth == "full" or colour.type in (ColorType.DEFAULT, ColorType.STANDARD):
        return colour
    rgb = colour.get_truecolor()
    return Color.from_ansi(_among_256(rgb) if depth == "256" else _among_16(rgb, on))


def _among_256(rgb: ColorTriplet) -> int:
    red, green, blue = (min(range(6), key=lambda step: abs(_CUBE_STEPS[step] - part)) for part in rgb)
    grey = min(max(round((sum(rgb) / 3 - 8) / 10), 0), 23)
    candidates = {
        16 + 36 * red + 6 * green + blue: [_CUBE_STEPS[step] for step in (red, green, blue)],
        232 + grey: [8 + 10 * grey] * 3,
    }
    return min(candidates, key=lambda at: sum((a - b) ** 2 for a, b in zip(candidates[at], rgb, strict=True)))


def _among_16(rgb: ColorTriplet, on: Color | None) -> int:
    """`on` is the background that the colour is written on, unless it is one itself."""
    hue, lightness, _ = rgb_to_hls(*rgb.normalized)
    if max(rgb) - min(rgb) > 60:
        number = next(number for end, number in _HUES if hue * 360 < end)
        # On black, blue can hardly be read, and some terminals show dark grey not at all.
        return (_CYAN if number == _BLUE else number) + 8 if lightness > 0.55 else number
    if on is None:
        return _BLACK if lightness < 0.5 else _WHITE
    if on.number == _BLACK:
        return _GREY if lightness < 0.8 else _WHITE
    return _BLACK if lightness < 0.3 else _DARK_GREY
