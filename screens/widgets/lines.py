"""Arranging the lines of a drawing. Widths are in terminal cells, and no string is read as markup."""

import zlib
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from functools import lru_cache
from itertools import chain, repeat

from rich.cells import cell_len
from rich.console import Console
from rich.text import Span, Text

from themes import VOICES

Lines = list[Text]
# Some words, and the names of their style.
Styled = tuple[str, str]

# Longer lines are hard to read: on a page of their own, and in the middle of the stage.
WIDEST_PROSE = 84
WIDEST_STAGE_PROSE = 62

_BLANK = Text()
_VOICE_NUMBERS: ContextVar[dict[str, int]] = ContextVar("voice_numbers")
_MEASURER = Console(width=80, height=24, quiet=True)


# A line as a key for a cache: its text and spans.
Frozen = tuple[str, tuple[Span, ...]]


def frozen(line: Text) -> Frozen:
    if line.style:
        return line.plain, (Span(0, len(line), line.style), *line.spans)
    return line.plain, tuple(line.spans)


def thawed(line: Frozen) -> Text:
    return Text(line[0], spans=list(line[1]))


def joined(*parts: Text | str | Styled) -> Text:
    """What `Text.assemble` makes, in a third of the time. Every line on every screen passes through here."""
    plain, spans = "", []
    for part in parts:
        at = len(plain)
        if isinstance(part, str):
            plain += part
            continue
        text, style = part if isinstance(part, tuple) else (part.plain, part.style)
        plain += text
        if style and text:
            spans.append(Span(at, len(plain), style))
        if isinstance(part, Text):
            spans += (
                [Span(start + at, end + at, each) for start, end, each in part.spans] if at else part.spans
            )
    return Text(plain, spans=spans)


def _padded(text: Text | str, width: int) -> tuple[Text | str, str]:
    """Parts to join that take exactly `width` cells."""
    plain = text if isinstance(text, str) else text.plain
    spare = width - cell_len(plain)
    if spare >= 0 and "\n" not in plain:
        return text, " " * spare
    if width <= 0:
        return "", ""
    line = joined(text)
    line.plain = line.plain.replace("\n", " ")
    line.truncate(width, overflow="ellipsis", pad=True)
    return line, ""


def fit(text: Text | str, width: int, style: str = "") -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    line = joined(*_padded(text, width))
    if style:
        line.stylize_before(style)
    return line


def wrap(text: Text | str, width: int, indent: int = 0) -> Lines:
    """Word-wrap, with lines after the first indented."""
    width = max(width, 2)
    whole = joined(text)
    if whole.cell_len <= width and "\n" not in whole.plain:
        return [whole]
    return [line.copy() for line in _wrapped(frozen(whole), width, indent)]


@lru_cache(maxsize=256)
def _wrapped(text: Frozen, width: int, indent: int) -> Lines:
    """Cached, because every seat draws the same new lines, and a sheet seldom changes."""
    whole = thawed(text)
    indent = min(indent, width // 2)
    lines = list(whole[indent:].wrap(_MEASURER, width - indent, overflow="fold"))
    for line in lines:
        line.rstrip()
    return [whole[:indent] + lines[0], *(joined(" " * indent, line) for line in lines[1:])]


def wrap_all(texts: Iterable[Text | str], width: int, indent: int = 0) -> Lines:
    return [line for text in texts for line in wrap(text, width, indent)]


def spread(left: Text | str, right: Text | str, width: int) -> Text:
    """One at each edge. The left is cut first, but keeps at least a third of the line."""
    right_width = min(cell_len(str(right)), max(width * 2 // 3, width - len(left) - 1))
    if not right_width:
        return fit(left, width)
    return joined(*_padded(left, width - right_width - 1), " ", *_padded(right, right_width))


def centred(text: Text | str, width: int) -> Text:
    margin = max(0, (width - cell_len(str(text))) // 2)
    return joined(" " * margin, *_padded(text, width - margin))


def filled(lines: Sequence[Text], width: int, height: int) -> Lines:
    return [fit(lines[row] if row < len(lines) else "", width) for row in range(height)]


def beside(columns: Sequence[Sequence[Text]], gap: int = 0) -> Lines:
    """Blocks side by side, each as wide as its widest line."""
    height = max(map(len, columns), default=0)
    rows: list[list[Text | str]] = [[] for _ in range(height)]
    for column in columns:
        width = max((line.cell_len for line in column), default=0)
        for row, line in zip(rows, chain(column, repeat(_BLANK)), strict=False):
            row += (" " * gap, *_padded(line, width))
    return [joined(*row[1:]) for row in rows]


def flowed(blocks: Sequence[Sequence[Text]], width: int, gap: int = 1) -> Lines:
    """Blocks side by side, going on to a new row when one is full."""
    rows: list[list[Sequence[Text]]] = [[]]
    used = 0
    for block in blocks:
        block_width = max(line.cell_len for line in block)
        if rows[-1] and used + block_width > width:
            rows.append([])
            used = 0
        rows[-1].append(block)
        used += block_width + gap
    return [line for row in rows for line in beside(row, gap)]


def index_at(text: Text, cell: int) -> int:
    """The index of the first character that starts at or after a cell."""
    plain = text.plain
    if cell_len(plain) == len(plain):
        return min(cell, len(plain))
    return next((index for index in range(len(plain)) if cell_len(plain[:index]) >= cell), len(plain))


def hand_out_voices(names: Iterable[str]) -> None:
    """Give these names colours in turn, for the widget that is being drawn, so that no two near are alike."""
    _VOICE_NUMBERS.set({name: number for number, name in enumerate(names)})


def voice(name: str) -> str:
    """The style of a speaker's name, which is the same on every seat's screen."""
    number = _VOICE_NUMBERS.get({}).get(name, zlib.crc32(name.encode()))
    return f"bold voice{number % VOICES}"
