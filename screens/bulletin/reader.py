"""The reading view, and the editing pass in it."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from matinee.games.bulletin.moves.editing import EditLine, Revert
from matinee.games.bulletin.moves.looks import Read
from matinee.games.bulletin.moves.speaking import Award
from matinee.games.bulletin.rules.authors import is_awaited
from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.book import book_of
from matinee.games.bulletin.text.book_lines import BookLine, book_lines
from matinee.games.bulletin.text.edits import change_text
from matinee.games.core.book import Block
from matinee.games.core.moves import why_not
from matinee.games.core.refusals import Illegal
from matinee.text import counted
from screens.bulletin.editing import LineForm, joining, splits, title_form
from screens.bulletin.pages import Pages, Piece
from screens.controller import Controller
from screens.dialogs.picker import Picker
from screens.page import Page, TableChanged
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, joined, spread, voice, wrap

_READING = ("scroll", "dismiss", "edit", "copy")
_EDITING = ("step", "mend", "split", "join", "title", "award", "revert", "stop_editing")
_MARGIN_ROWS = 2


class BookReader(Page):
    """It keeps up with the table, and says when the reader is awaited there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,e", "mend", "mend", id="book.mend"),
        Binding("s", "split", "split", id="book.split"),
        Binding("J", "join", "join", id="book.join"),
        Binding("t", "title", "title", id="book.title"),
        Binding("u", "revert", "take back", id="book.revert"),
        Binding("a,f2", "award", "Awesome", id="book.award"),
        Binding("down,j", "step(1)", "line", key_display="↑↓", id="book.next_line"),
        Binding("up,k", "step(-1)", "previous line", show=False, id="book.previous_line"),
        Binding("escape,q", "stop_editing", "done", id="book.stop_editing"),
        Binding("space,pagedown", "turn_page(1)", "page", id="book.next_page"),
        Binding("pageup", "turn_page(-1)", "previous page", show=False, id="book.previous_page"),
        Binding("right", "turn_to_chapter(1)", "chapter", key_display="←→", id="book.next_chapter"),
        Binding("left", "turn_to_chapter(-1)", "previous chapter", show=False, id="book.previous_chapter"),
        Binding("e", "edit", "edit or reward", id="book.edit"),
        Binding("down,j", "scroll(1)", "scroll", key_display="↑↓", id="book.down"),
        Binding("up,k", "scroll(-1)", "up", show=False, id="book.up"),
        Binding("home", "to_end(-1)", "title page", show=False, id="book.start"),
        Binding("end", "to_end(1)", "last page", show=False, id="book.end"),
        Binding("Y", "copy", "copy", id="book.copy"),
        Binding("escape", "dismiss", "close", id="book.close"),
        Binding("enter,q", "dismiss", "close", show=False, id="book.done"),
    ]

    def __init__(self, table: Controller[State], *, editing: bool = False) -> None:
        """With `editing`, it opens with the cursor on the newest line."""
        super().__init__()
        self.table, self._opens_editing = table, editing
        self._running_head = Drawing(self._draw_head, id="running-head")
        self._margin = Drawing(self._draw_margin, fitted=True, id="margin")
        self.pages = Pages(book_of(table.view), self._running_head)
        self._read_lines()

    @property
    def _line(self) -> BookLine:
        assert self.pages.cursor is not None
        return self._lines[self.pages.cursor.entry]

    def compose(self) -> ComposeResult:
        yield self._running_head
        yield Center(self.pages)
        yield from (self._margin, self.message_line, KeyFooter())

    def on_mount(self) -> None:
        if self._opens_editing:
            self.call_after_refresh(lambda: self._put_cursor(next(reversed(self.pages.rows), None)))

    def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            self.pages.book = book_of(self.table.view)
            self._read_lines()
            self._keep_cursor()

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        if event.tag == "piece" and not why_not(EditLine, self.table.view):
            self._put_cursor(Piece.read(event.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        editing = self.pages.cursor is not None
        if action in (_READING if editing else _EDITING):
            return False
        if action == "edit":
            return not why_not(EditLine, self.table.view)
        return action != "revert" or bool(self._line.edits)

    def action_scroll(self, rows: int) -> None:
        self.pages.scroll_by(rows)

    def action_turn_page(self, step: int) -> None:
        self.pages.scroll_by(step * max(1, self.pages.size.height - 1))
        self._bring_cursor()

    def action_turn_to_chapter(self, step: int) -> None:
        self.pages.turn_to_chapter(step)
        self._bring_cursor()

    def action_to_end(self, step: int) -> None:
        self.pages.scroll_by(step * len(self.pages.lines))
        self._bring_cursor()

    def action_copy(self) -> None:
        self.app.copy_text("\n\n".join(Read().answer(self.table.view)))

    def action_edit(self) -> None:
        if not self.pages.rows:
            raise Illegal("Every line so far was said aloud. /mend writes one of yours in.")
        self._put_cursor(self.pages.first_in_sight())

    def action_stop_editing(self) -> None:
        self._put_cursor(None)

    def action_step(self, step: int) -> None:
        pieces = list(self.pages.rows)
        if self.pages.cursor in pieces:
            self._put_cursor(pieces[max(0, min(pieces.index(self.pages.cursor) + step, len(pieces) - 1))])

    def action_mend(self) -> None:
        self.table.open(LineForm(self.table, self._line))

    async def action_split(self) -> None:
        assert self.pages.cursor is not None
        entry, part = self.pages.cursor
        starts = any(block.lines[0].entry == entry for block in self._paragraphs_of(entry)[part : part + 1])
        places = splits(self._line, part, starts_a_paragraph=starts)
        if not places:
            raise Illegal("A paragraph starts there already.")
        if len(places) == 1:
            await self.table.send(places[0].value)
        else:
            self.table.open(Picker("Start a paragraph at", places, self.table.send))

    async def action_join(self) -> None:
        assert self.pages.cursor is not None
        await self.table.send(joining(self._line, self.pages.cursor.part))

    def action_title(self) -> None:
        self.table.open(title_form(self.table, self._line.chapter))

    async def action_revert(self) -> None:
        await self.table.send(Revert(self._line.entry))

    async def action_award(self) -> None:
        line = self._line
        await self.table.send(Award(line=line.entry))
        self.app.tell(f"{line.name} has a piece of the Awesome for that.")

    def _paragraphs_of(self, entry: int) -> list[Block]:
        return [block for block in self.pages.book.blocks if any(line.entry == entry for line in block.lines)]

    def _read_lines(self) -> None:
        view = self.table.view
        self._lines = book_lines(view)
        self.pages.marked = {
            entry
            for entry, line in self._lines.items()
            if line.edited_by_others and view.me.runs(line.author)
        }

    def _keep_cursor(self) -> None:
        """Keep the cursor on a part that exists. Its own may have been joined to another, or undone."""
        cursor = self.pages.cursor
        if cursor and (parts := len(self._paragraphs_of(cursor.entry))):
            self.pages.cursor = cursor._replace(part=min(cursor.part, parts - 1))
        else:
            self.pages.cursor = None
        self.pages.redraw()
        self._margin.redraw()
        self.refresh_bindings()

    def _bring_cursor(self) -> None:
        if self.pages.cursor:
            self._put_cursor(self.pages.first_in_sight())

    def _put_cursor(self, piece: Piece | None) -> None:
        self.pages.put_cursor(piece)
        self._margin.redraw()
        self.refresh_bindings()

    def _draw_margin(self, width: int, height: int) -> Lines:
        """Whose the line under the cursor is, and what was last done to it."""
        if self.pages.cursor is None:
            news = f"Others have edited {counted(len(self.pages.marked), 'line')} of yours, underlined."
            return wrap(Text(news, "warn"), width) if self.pages.marked else []
        line = self._line
        about = joined((f"{line.number} ", "dim"), (line.name, voice(line.name)))
        if line.edits:
            edit = line.edits[-1]
            about.append(f"  Edited by {edit.name}: {change_text(edit.was, edit.now)}.", "warn")
        return [*wrap(about, width), Text()][:_MARGIN_ROWS]

    def _draw_head(self, width: int, height: int) -> Lines:
        view, pages = self.table.view, self.pages
        awaited = len(view.me.characters) < len(view.game.authors) and is_awaited(view)
        title = Text("Your turn", "banner") if awaited else Text(pages.book.title, "title")
        return [spread(title, Text(" · ".join(filter(None, (pages.chapter, pages.more))), "dim"), width)]
