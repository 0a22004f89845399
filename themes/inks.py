"""The named styles of drawn widgets, in a theme's colours. The shell's commands use them without Textual."""

from functools import cache

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from themes import load_colours, shipped_toml


class Inks:
    def __init__(self, theme: str) -> None:
        colours = load_colours(theme)
        self._rules = {
            name: rule.format_map(colours.named) for name, rule in shipped_toml("inks.toml").items()
        }
        self._rules |= {f"voice{index}": colour for index, colour in enumerate(colours.voices)}
        self._styles: dict[str, Style] = {}
        self._alike: dict[Style, Style] = {}

    def style(self, names: str) -> Style:
        if names not in self._styles:
            # A word that starts with @ marks what a click there does, and has no look.
            words = (self._rules.get(word, word) for word in names.split() if not word.startswith("@"))
            style = Style.combine([Style.null(), *map(Style.parse, words)])
            self._styles[names] = self._alike.setdefault(style, style)
        return self._styles[names]

    def segments(self, line: Text) -> list[Segment]:
        plain = line.plain
        spans = [
            (start, min(end, len(plain)), style) for start, end, style in line.spans if start < len(plain)
        ]
        edges = sorted({0, len(plain), *(span[0] for span in spans), *(span[1] for span in spans)})
        index = {edge: at for at, edge in enumerate(edges)}
        # Names are joined and looked up once, which is several times faster than adding styles up.
        names = [str(line.style)] * len(edges)
        for start, end, name in spans:
            for at in range(index[start], index[end]):
                names[at] += f" {name}"
        segments: list[Segment] = []
        for start, end, style in zip(edges, edges[1:], map(self.style, names), strict=False):
            before = segments.pop().text if segments and segments[-1].style is style else ""
            segments.append(Segment(before + plain[start:end], style))
        return segments


load_inks = cache(Inks)
