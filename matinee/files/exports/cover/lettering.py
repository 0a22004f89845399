"""Fitting words to a cover. The reader's fonts are unknown, so each line is also told how wide to be."""

import unicodedata
from typing import NamedTuple

import regex  # type: ignore[import-untyped]

from matinee.files.exports.inline import escaped

# A line breaks after a word, between ideographs, or inside a word too long for any line.
_PIECE = regex.compile(r"(?:[\p{Han}\p{Hiragana}\p{Katakana}][\p{P}ー]*|(?:(?![ \p{Han}])\X){1,22}) *")
_WIDTHS = {" ": 0.3, "I": 0.34, "J": 0.56, "M": 0.88, "W": 0.96} | dict.fromkeys(".,:;!’‘'·il", 0.3)
_MOST_ROWS = 8
LEADING = 1.04


class Row(NamedTuple):
    text: str
    size: float


def capitals(text: str) -> str:
    """Greek drops its accents in capitals, where fonts would set them between the letters."""
    letters = unicodedata.normalize("NFD", text.upper())
    return unicodedata.normalize("NFC", regex.sub(r"(?<=\p{Greek}\p{Mn}*)\u0301", "", letters))


def ems(text: str) -> float:
    """About how wide text is in a bold face."""
    return sum(map(_ems_of_letter, text))


def _ems_of_letter(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return _WIDTHS.get(letter, 0.71 if letter.isupper() else 0.55)


def fitted(text: str, width: float, height: float, largest: float, growth: float = 1) -> list[Row]:
    """Text broken into the rows that let it be largest in a box. A short row may grow by `growth`."""
    pieces = _PIECE.findall(text)
    if not pieces:
        return []

    def size_of(rows: list[str]) -> float:
        return min(largest, height / len(rows) / LEADING, width / max(0.1, *map(ems, rows)))

    rows = max((_balanced(pieces, count) for count in range(1, _MOST_ROWS + 1)), key=size_of)
    sizes = [min(largest, size_of(rows) * growth, width / max(0.1, ems(row))) for row in rows]
    shrink = min(1, height / LEADING / sum(sizes))
    return [Row(row, size * shrink) for row, size in zip(rows, sizes, strict=True)]


def _balanced(pieces: list[str], count: int) -> list[str]:
    """Each piece goes to the row in which its middle falls."""
    rows, passed, whole = [""] * count, 0.0, ems("".join(pieces)) + 0.01
    for piece in pieces:
        rows[int((passed + ems(piece) / 2) / whole * count)] += piece
        passed += ems(piece)
    return [row.rstrip(" ·\N{NO-BREAK SPACE}") for row in rows if row]


def lettered(rows: list[Row], top: float) -> str:
    """Rows one under another, centred on x = 0."""
    lines = []
    for text, size in rows:
        lines.append(
            f'<text y="{top + size * 0.86:.1f}" font-size="{size:.1f}" '
            f'textLength="{ems(text) * size:.1f}" '
            f'lengthAdjust="spacingAndGlyphs">{escaped(text)}</text>'
        )
        top += size * LEADING
    return "".join(lines)


def height_of(rows: list[Row]) -> float:
    return sum(row.size for row in rows) * LEADING
