"""The book so far, set as pages, with a cursor on one line while it is being edited."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from rich.text import Text

from matinee.games.core.book import Block, Book
from matinee.games.core.prose import typeset, unstyled
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, centred, joined, wrap

_INSET = 4


class Piece(NamedTuple):
    """A breath, or one part of a breath that runs over several paragraphs."""

    entry: int
    part: int

    @property
    def tag(self) -> str:
        return f"@piece:{self.entry}.{self.part}"

    @classmethod
    def read(cls, value: str) -> "Piece":
        return cls(*map(int, value.removeprefix("@piece:").split(".")))


def _typeset(text: str) -> Text:
    return joined(*((span.text, "italic" * span.emphasised) for span in typeset(text)))


def _centred(text: str, width: int, style: str = "") -> Lines:
    return [centred(row, width) for row in wrap(Text(unstyled(text), style), width)] if text else []


def _title_page(book: Book, width: int) -> Lines:
    rule = Text("═" * width, "accent")
    title = [*_centred(book.title.upper(), width, "title"), *_centred(book.subtitle, width, "italic")]
    title += _centred(book.tagline, width, "dim")
    cast = [row for name in book.cast for row in _centred(name, width, "dim")]
    return [rule, Text(), *title, Text(), *_centred(book.byline, width), Text(), rule, Text(), *cast]


def _heading(block: Block, width: int) -> Lines:
    match block.kind:
        case "part" | "end":
            return [Text(), *_centred(" ".join(block.text.upper()), width, "title")]
        case "chapter":
            number, title = _centred(block.detail.upper(), width, "dim"), _centred(block.title, width, "bold")
            return [
                Text(),
                *number,
                *title,
                *_centred(block.text, width, "italic" if title else "bold"),
                Text(),
            ]
    return [Text(), *_centred(block.text or "*   *   *", width, "dim italic"), Text()]


def _paragraph(pieces: Iterable[Text], width: int, *, indented: bool, inset: bool) -> Lines:
    text = joined("   " * indented, Text(" ").join(pieces))
    if not inset:
        return wrap(text, width)
    return [joined(("  │ ", "border"), row) for row in wrap(text, width - 2 * _INSET)]


class Pages(Drawing):
    def __init__(self, book: Book, running_head: Drawing) -> None:
        super().__init__()
        self.book, self._running_head = book, running_head
        self.cursor: Piece | None = None
        # The entries of the lines to underline.
        self.marked: Collection[int] = ()
        # The rows that each piece is on, in the book's order.
        self.rows: dict[Piece, list[int]] = {}
        # What each Chapter is called, by the row at which it starts. An Act's heading goes with its first.
        self._chapters: dict[int, str] = {}
        # Each paragraph as it was last set, since a long book is drawn again at every step of the cursor.
        self._set: dict[object, Lines] = {}
        self._set_for_width = 0

    @property
    def chapter(self) -> str:
        """The heading of the Chapter at the top of the page, or "" on the title page."""
        return self._chapters.get(max(top for top in self._tops() if top <= self.scroll_offset.y), "")

    def draw(self, width: int, height: int) -> Lines:
        lines, top, before = _title_page(self.book, width), 0, ""
        if self.scroll_offset.y and width != self._set_for_width:
            self._keep_place(self._set_for_width / width)
        self._chapters, self.rows, self._set_for_width = {}, {}, width
        parts: Counter[int] = Counter()
        earlier, self._set = self._set, {}
        for block in self.book.blocks:
            if block.kind in ("part", "chapter") and before != "part":
                top = len(lines)
            if block.kind == "chapter":
                self._chapters[top] = block.detail
            if block.kind == "paragraph":
                pieces = tuple(Piece(line.entry, parts[line.entry]) for line in block.lines)
                parts.update(piece.entry for piece in pieces)
                styles, indented = tuple(map(self._style, pieces)), before in ("paragraph", "synopsis")
                key = (block, styles, indented, width)
                self._set[key] = earlier.get(key) or _paragraph(
                    (
                        Text.assemble(_typeset(line.text), style=style)
                        for line, style in zip(block.lines, styles, strict=True)
                    ),
                    width,
                    indented=indented,
                    inset=block.inset,
                )
                self._note_rows(self._set[key], len(lines))
                lines += self._set[key]
            elif block.kind == "synopsis":
                lines += wrap(Text(unstyled(block.text), "italic"), width)
            else:
                lines += _heading(block, width)
            before = block.kind
        # The last Chapter can stand at the top of the page too, however short it is.
        return lines + [Text()] * (top + height - len(lines))

    def drawn(self) -> None:
        self._running_head.redraw()

    def turn_to_chapter(self, step: int) -> None:
        distances = (step * (top - self.scroll_offset.y) for top in self._tops())
        self.scroll_by(step * min((each for each in distances if each > 0), default=0))

    def first_in_sight(self) -> Piece | None:
        """The first piece on the screen or, past the end of the book, the last one."""
        below = (piece for piece, rows in self.rows.items() if rows[0] >= self.scroll_offset.y)
        return next(below, None) or next(reversed(self.rows), None)

    def put_cursor(self, piece: Piece | None) -> None:
        self.cursor = piece
        self.redraw()
        self._show_cursor()

    def on_resize(self) -> None:
        # The margin or a message may have taken the rows that the cursor was on.
        self.call_later(self._show_cursor)

    def _show_cursor(self) -> None:
        if self.cursor in self.rows:
            top, rows = self.scroll_offset.y, self.rows[self.cursor]
            self.scroll_by(min(rows[0] - 1, max(top, rows[-1] + 2 - self.size.height)) - top)

    def _style(self, piece: Piece) -> str:
        return " ".join(
            [piece.tag, *["cursor"] * (piece == self.cursor), *["underline"] * (piece.entry in self.marked)]
        )

    def _note_rows(self, paragraph: Lines, first_row: int) -> None:
        for row, line in enumerate(paragraph, first_row):
            for span in line.spans:
                if (style := str(span.style)).startswith("@piece:"):
                    self.rows.setdefault(Piece.read(style.split()[0]), []).append(row)

    def _keep_place(self, stretch: float) -> None:
        """Once the book is set at another width, go back to about the same place in the same Chapter."""
        passed = [top for top in self._tops() if top <= self.scroll_offset.y]
        into = round((self.scroll_offset.y - passed[-1]) * stretch)
        self.call_later(lambda: self.scroll_by(self._tops()[: len(passed)][-1] + into - self.scroll_offset.y))

    def _tops(self) -> list[int]:
        return [0, *self._chapters]
