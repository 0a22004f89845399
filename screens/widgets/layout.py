"""Arranging lines of text. Every width is in terminal cells, and no string is ever read as markup."""

import zlib
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from themes import VOICES

Lines = list[Text]
# A key, and what it does.
Hint = tuple[str, str]

_MEASURER = Console(width=80, height=24, quiet=True)
_KEY_NAMES = {"escape": "esc", " ": "space", "pageup": "pgup", "pagedown": "pgdn", "left": "←", "right": "→"}


def fit(text: Text | str, width: int, style: str = "") -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    line = Text.assemble(text)
    if "\n" in line.plain:
        line.plain = line.plain.replace("\n", " ")
    if width <= 0:
        return Text()
    line.truncate(width, overflow="ellipsis", pad=True)
    if style:
        line.stylize_before(style)
    return line


def wrap(text: Text | str, width: int, indent: int = 0) -> Lines:
    """Word-wrap, with lines after the first indented."""
    width = max(width, 2)
    whole = Text.assemble(text)
    if whole.cell_len <= width and "\n" not in whole.plain:
        return [whole]
    indent = min(indent, width // 2)
    lines = list(whole[indent:].wrap(_MEASURER, width - indent, overflow="fold"))
    for line in lines:
        line.rstrip()
    return [whole[:indent] + lines[0], *(Text.assemble(" " * indent, line) for line in lines[1:])]


def wrap_all(texts: Iterable[Text | str], width: int, indent: int = 0) -> Lines:
    return [line for text in texts for line in wrap(text, width, indent)]


def spread(left: Text | str, right: Text | str, width: int) -> Text:
    """One at each edge. The left is cut first, but keeps at least a third of the line."""
    right_width = min(Text.assemble(right).cell_len, max(width * 2 // 3, width - len(left) - 1))
    if not right_width:
        return fit(left, width)
    return Text.assemble(fit(left, width - right_width - 1), " ", fit(right, right_width))


def centred(text: Text | str, width: int) -> Text:
    line = Text.assemble(text)
    return fit(Text.assemble(" " * max(0, (width - line.cell_len) // 2), line), width)


def filled(lines: Sequence[Text], width: int, height: int) -> Lines:
    return [fit(lines[row] if row < len(lines) else "", width) for row in range(height)]


def beside(columns: Sequence[Sequence[Text]], gap: int = 0) -> Lines:
    """Blocks side by side, each as wide as its widest line."""
    height = max(map(len, columns), default=0)
    blocks = [
        filled(column, max((line.cell_len for line in column), default=0), height) for column in columns
    ]
    return [Text(" " * gap).join(row) for row in zip(*blocks, strict=True)]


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


def boxed(
    title: Text | str, lines: Sequence[Text], width: int, height: int, *, lit: bool = False, foot: str = ""
) -> Lines:
    """A border with one cell of padding at each side, so the lines have `width - 4` by `height - 2`."""
    edge = "accent" if lit else "border"

    def rule(corners: str, label: Text) -> Text:
        label = Text.assemble(" ", fit(label, min(label.cell_len, width - 6)), " ") if label else label
        dashes = "─" * max(0, width - 3 - label.cell_len)
        return Text.assemble((corners[0] + "─", edge), label, (dashes + corners[1], edge))

    body = (Text.assemble(("│ ", edge), line, (" │", edge)) for line in filled(lines, width - 4, height - 2))
    heading = Text.assemble(title)
    heading.stylize_before("title" if lit else "bold")
    return [rule("╭╮", heading), *body, rule("╰╯", Text(foot, "dim"))]


def index_at(text: Text, cell: int) -> int:
    """The index of the first character that starts at or after a cell."""
    plain = text.plain
    if cell_len(plain) == len(plain):
        return min(cell, len(plain))
    return next((index for index in range(len(plain)) if cell_len(plain[:index]) >= cell), len(plain))


def overlaid(under: Sequence[Text], over: Sequence[Text], left: int, top: int) -> Lines:
    lines = list(under)
    for row, line in enumerate(over[: max(0, len(lines) - top)], start=top):
        old, end = lines[row], left + line.cell_len
        before, after = old[: index_at(old, left)], old[index_at(old, end) :]
        before.truncate(left, overflow="crop", pad=True)
        lines[row] = Text.assemble(before, line, " " * (old.cell_len - end - after.cell_len), after)
    return lines


def window_on(lines: Sequence[Text], first: int, last: int, height: int, top: int = 0) -> tuple[Lines, int]:
    """The part of a long list that keeps lines `first` to `last` in sight, and its new top."""
    top = max(0, min(max(top, last + 1 - height), first, len(lines) - height))
    return list(lines[top : top + height]), top


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key.upper() if key[1:].isdigit() else key)


def hint_line(hints: Sequence[Hint], width: int) -> Text:
    """As many hints as fit, each of which can be clicked. The last is always kept."""
    parts = [Text.assemble((key_name(key), "key"), " ", (label, "dim")) for key, label in hints]
    for part, (key, _) in zip(parts, hints, strict=True):
        part.stylize(f"@press:{'space' if key == ' ' else key}")
    while len(parts) > 1 and sum(part.cell_len + 2 for part in parts) - 1 > width:
        del parts[-2]
    return fit(Text.assemble(" ", Text("  ").join(parts)), width)


def voice(name: str) -> str:
    """The style of a speaker's name, which is the same on every screen."""
    return f"bold voice{zlib.crc32(name.encode()) % VOICES}"
