"""The reading view: the book so far, set as pages."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from matinee.games.bulletin.moves.looks import Read
from matinee.games.bulletin.rules.authors import is_awaited
from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.book import book_of
from matinee.games.core.book import Block, Book
from screens.controller import Controller
from screens.page import Page, TableChanged
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, centred, spread, wrap


def _centred(text: str, width: int, style: str = "") -> Lines:
    return [centred(row, width) for row in wrap(Text(text, style), width)] if text else []


def _title_page(book: Book, width: int) -> Lines:
    rule = Text("═" * width, "accent")
    title = [*_centred(book.title.upper(), width, "title"), *_centred(book.subtitle, width, "italic")]
    title += _centred(book.tagline, width, "dim")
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


class Pages(Drawing):
    def __init__(self, book: Book, running_head: Drawing) -> None:
        super().__init__()
        self.book, self._running_head = book, running_head
        # What each Chapter is called, by the row at which it starts. An Act's heading goes with its first.
        self._chapters: dict[int, str] = {}
        self._set_for_width = 0

    @property
    def chapter(self) -> str:
        """The heading of the Chapter at the top of the page, or "" on the title page."""
        return self._chapters.get(max(top for top in self._tops() if top <= self.scroll_offset.y), "")

    def draw(self, width: int, height: int) -> Lines:
        lines, top, before = _title_page(self.book, width), 0, ""
        if self.scroll_offset.y and width != self._set_for_width:
            self._keep_place(self._set_for_width / width)
        self._chapters, self._set_for_width = {}, width
        for block in self.book.blocks:
            if block.kind in ("part", "chapter") and before != "part":
                top = len(lines)
            if block.kind == "chapter":
                self._chapters[top] = block.detail
            lines += _set(block, before in ("paragraph", "synopsis"), width)
            before = block.kind
        # The last Chapter can stand at the top of the page too, however short it is.
        return lines + [Text()] * (top + height - len(lines))

    def drawn(self) -> None:
        self._running_head.redraw()

    def turn_to_chapter(self, step: int) -> None:
        distances = (step * (top - self.scroll_offset.y) for top in self._tops())
        self.scroll_by(step * min((each for each in distances if each > 0), default=0))

    def _keep_place(self, stretch: float) -> None:
        """Once the book is set at another width, go back to about the same place in the same Chapter."""
        passed = [top for top in self._tops() if top <= self.scroll_offset.y]
        into = round((self.scroll_offset.y - passed[-1]) * stretch)
        self.call_later(lambda: self.scroll_by(self._tops()[: len(passed)][-1] + into - self.scroll_offset.y))

    def _tops(self) -> list[int]:
        return [0, *self._chapters]


class BookReader(Page):
    """It keeps up with the table, and says when the reader is awaited there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,pagedown", "turn_page(1)", "page", id="book.next_page"),
        Binding("pageup", "turn_page(-1)", "previous page", show=False, id="book.previous_page"),
        Binding("right", "turn_to_chapter(1)", "chapter", key_display="←→", id="book.next_chapter"),
        Binding("left", "turn_to_chapter(-1)", "previous chapter", show=False, id="book.previous_chapter"),
        Binding("down,j", "scroll(1)", "scroll", key_display="↑↓", id="book.down"),
        Binding("up,k", "scroll(-1)", "up", show=False, id="book.up"),
        Binding("home", "to_end(-1)", "title page", show=False, id="book.start"),
        Binding("end", "to_end(1)", "last page", show=False, id="book.end"),
        Binding("Y", "copy", "copy", id="book.copy"),
        Binding("escape", "dismiss", "close", id="book.close"),
        Binding("enter,q", "dismiss", "close", show=False, id="book.done"),
    ]

    def __init__(self, table: Controller[State]) -> None:
        super().__init__()
        self.table = table
        self._running_head = Drawing(self._draw_head, id="running-head")
        self.pages = Pages(book_of(table.view), self._running_head)

    def compose(self) -> ComposeResult:
        yield self._running_head
        yield Center(self.pages)
        yield from (self.message_line, KeyFooter())

    def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            self.pages.book = book_of(self.table.view)
            self.pages.redraw()

    def action_scroll(self, rows: int) -> None:
        self.pages.scroll_by(rows)

    def action_turn_page(self, step: int) -> None:
        self.pages.scroll_by(step * max(1, self.pages.size.height - 1))

    def action_turn_to_chapter(self, step: int) -> None:
        self.pages.turn_to_chapter(step)

    def action_to_end(self, step: int) -> None:
        self.pages.scroll_by(step * len(self.pages.lines))

    def action_copy(self) -> None:
        self.app.copy_text("\n\n".join(Read().answer(self.table.view)))

    def _draw_head(self, width: int, height: int) -> Lines:
        view, pages = self.table.view, self.pages
        awaited = len(view.me.characters) < len(view.game.authors) and is_awaited(view)
        title = Text("Your turn", "banner") if awaited else Text(pages.book.title, "title")
        return [spread(title, Text(" · ".join(filter(None, (pages.chapter, pages.more))), "dim"), width)]
