"""The reading view: the book so far, set as pages."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.book import Block, Book
from screens.widgets.dialog import Reader
from screens.widgets.lines import Hint, Lines, centred, wrap


def _centred(text: str, width: int, style: str = "") -> Lines:
    return [centred(row, width) for row in wrap(Text(text, style), width)] if text else []


def _title_page(book: Book, width: int) -> Lines:
    rule = Text("═" * width, "accent")
    title = [*_centred(book.title.upper(), width, "title"), *_centred(book.subtitle, width, "italic")]
    cast = [row for name in book.cast for row in _centred(name, width, "dim")]
    return [rule, Text(), *title, Text(), *_centred(book.byline, width), Text(), rule, Text(), *cast]


def _set(block: Block, follows_prose: bool, width: int) -> Lines:
    match block.kind:
        case "part" | "end":
            return [Text(), *_centred(" ".join(block.text.upper()), width, "title")]
        case "chapter":
            heading = [*_centred(block.detail.upper(), width, "dim"), *_centred(block.text, width, "bold")]
            return [Text(), *heading, Text()]
        case "break":
            return [Text(), *_centred(block.text or "*   *   *", width, "dim italic"), Text()]
        case "synopsis":
            return wrap(Text(block.text, "italic"), width)
    return wrap("   " * follows_prose + block.text, width)


class BookReader(Reader):
    tall = True

    def __init__(self, book: Book) -> None:
        super().__init__(book.title, self._pages, 76)
        self._book = book
        self._set_for: tuple[int, Lines] = (0, [])
        self._chapter_tops = [0]

    def hints(self) -> Sequence[Hint]:
        return [(" ", "turn the page"), ("←→", "chapter"), *super().hints()]

    async def press(self, key: str) -> None:
        if key == "right":
            self.top = next((top for top in self._chapter_tops if top > self.top), self.top)
        elif key == "left":
            self.top = max((top for top in self._chapter_tops if top < self.top), default=0)
        else:
            await super().press(key)

    def _pages(self, width: int) -> Lines:
        if self._set_for[0] != width:
            lines, self._chapter_tops, before = _title_page(self._book, width), [0], ""
            for block in self._book.blocks:
                if block.kind in ("part", "chapter") and before != "part":
                    self._chapter_tops.append(len(lines))
                lines += _set(block, before in ("paragraph", "synopsis"), width)
                before = block.kind
            self._set_for = width, lines
        return self._set_for[1]
