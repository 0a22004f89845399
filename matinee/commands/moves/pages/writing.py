"""Making pages, adding to them, and rewriting, renaming and erasing them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec.structs import replace

from matinee.commands.moves.pages.fields import MY_PAGE, PagePick, Title, checked_title, page_in
from matinee.commands.moves.pages.reading import ReadPage
from matinee.commands.moves.pages.shelving import (
    check_length,
    check_room,
    jot,
    make_page,
    mark,
    on_desk,
    record,
    shelf_of,
    tidied,
)
from matinee.games.core.edits import changed_spans
from matinee.games.core.kinds import Context, Prose, unquoted
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.pages.changes import Edited, Marked, NumbersKept, Removed, Retitled, Stored
from matinee.games.core.pages.library import Library
from matinee.games.core.pages.npcs import standing_for
from matinee.games.core.pages.page import Page, PageKind
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

LINE = Arg(Prose(), "a line to add, after a colon; one that starts with secret: is never shown")
_ANY_TITLE = Title("TITLE", lambda library: library.all)


class TitledMove(Move, frozen=True):
    """Its line is a title, and then a colon and some text."""

    private_or_talk = True
    title_field: ClassVar[str] = "title"

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        title, text = _ANY_TITLE.split(words, Context(view, {}))
        return {cls.title_field: title}, text


class WritePage(TitledMove, frozen=True):
    """Add a line to a private page of notes, making it if need be. With no text, read the page."""

    word = "page"
    example = "/page Docks: They flood at dusk."
    who = Who.ANYONE
    title: Annotated[str, Arg(_ANY_TITLE, "a page is private until you /show it")]
    text: Annotated[str, LINE] = ""

    def as_look(self, view: View) -> Look | None:
        return None if self.text else ReadPage(self.title)

    def decide(self, turn: Turn) -> None:
        if turn.me.role == "spectator":
            raise Illegal("A spectator can read what is shown, but cannot keep pages.")
        jot(turn, self.title, self.text)


def _open_threads(library: Library) -> list[Page]:
    return [page for page in library.own if page.kind == "thread" and not page.closed]


class OpenThread(TitledMove, frozen=True):
    """Keep an open question of the story as a page, add a line to it, or open it again."""

    word = "thread"
    example = "/thread Who paid Vex?"
    title: Annotated[str, Arg(Title("TITLE", _open_threads))]
    text: Annotated[str, LINE] = ""

    def as_look(self, view: View) -> Look | None:
        page = view.pages.titled(self.title)
        is_open = page and page.kind == "thread" and not page.closed
        return ReadPage(self.title) if is_open and not self.text else None

    def decide(self, turn: Turn) -> None:
        jot(turn, self.title, self.text, "thread")


class CloseThread(Move, frozen=True):
    """Close a thread of yours. Its page stays."""

    word = "close"
    example = "/close Who paid Vex?"
    private_or_talk = True
    thread: Annotated[str, Arg(PagePick("open thread", _open_threads, "THREAD"))]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.pages.has_own else "You have no thread. /thread TITLE opens one."

    def decide(self, turn: Turn) -> None:
        page, table = page_in(turn.view().pages, self.thread), turn.table
        record(turn, page, Marked(page.id, "thread", closed=True), f"The thread “{page.title}” is closed.")
        if any(
            page.id in shelf.by_id for shelf in (*table.desk.shown.values(), *table.papers.shown.values())
        ):
            turn.warnings.append("The copy that you showed is still open. /show it again to close that too.")


def _check_unused(turn: Turn, title: str, keeping: str = "") -> None:
    if (other := turn.view().pages.titled(title)) and other.id != keeping:
        raise Illegal(f"You already have a page called “{other.title}”.")


def _edits(page: Page, text: str) -> Iterator[Edited]:
    after = text.split("\n")
    for start, end, first, last in changed_spans(page.text.split("\n"), after):
        yield Edited(page.id, start, end, tuple(after[first:last]))


class SavePage(Move, frozen=True):
    """Save a whole page, as a new one unless one is named."""

    title: str
    text: str
    page: str = ""
    # The text as it was when editing began, to detect a change made meanwhile.
    basis: str | None = None
    # With none, it stays as it is.
    kind: PageKind | None = None

    def decide(self, turn: Turn) -> None:
        title, text, library = checked_title(self.title), tidied(self.text), turn.view().pages
        check_length(title, len(text))
        if not self.page:
            _check_unused(turn, title)
            make_page(turn, title, text, self.kind or "page")
            return
        page = library.get(self.page)
        if page is None or not library.is_mine(page):
            question = f"“{title}” is not among your pages now. Save it as a new one?"
            raise Unconfirmed(question, "Save again to do so.", replace(self, page=""))
        if self.basis is not None and self.basis != page.text:
            question = f"“{page.title}” has changed meanwhile. Save over that?"
            raise Unconfirmed(question, "Save again to do so.", replace(self, basis=page.text))
        for count, edit in enumerate(_edits(page, text) if text != page.text else ()):
            record(turn, page, edit, "" if count else f"Saved “{page.title}”.")
        if self.kind not in (None, page.kind):
            mark(turn, page, self.kind or page.kind)
        if title != page.title:
            turn.play(RenamePage(page.id, title))


class RenamePage(Move, frozen=True):
    """Give a page another title. Links to it follow."""

    page: Annotated[str, Arg(MY_PAGE)]
    title: Annotated[str, Arg(Title("TITLE", lambda _: ()), key="to")]

    def decide(self, turn: Turn) -> None:
        page = page_in(turn.view().pages, self.page)
        if self.title == page.title:
            raise Illegal(f"It is called “{page.title}” already.")
        _check_unused(turn, self.title, page.id)
        shelf = shelf_of(turn, page)
        pages = shelf.by_id.values()
        linking = tuple(each.id for each in pages if any(shelf.linked(link) is page for link in each.links))
        if on_desk(turn, page) and (standing := standing_for(page, turn.state.cast())):
            record(turn, page, NumbersKept(page.id, standing.id, page.numbers))
        record(turn, page, Retitled(page.id, self.title, linking), f"“{page.title}” is now “{self.title}”.")
        for each in map(shelf_of(turn, page).by_id.__getitem__, linking):
            check_length(each.title, len(each.text))


class RetitlePage(TitledMove, frozen=True):
    """Rename a page of yours. Links to it change too."""

    word = "retitle"
    example = "/retitle Docks: Pier Nine"
    title: Annotated[str, Arg(Title("TITLE", lambda library: library.own))]
    text: Annotated[str, Arg(Prose("NEW"), "its new title, after a colon")]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.pages.has_own else "You have no page. /page TITLE: TEXT makes one."

    def decide(self, turn: Turn) -> None:
        page = MY_PAGE.read(self.title, Context(turn.view(), {}))
        turn.play(RenamePage(page, unquoted(self.text)))


class ErasePage(Move, frozen=True):
    """Erase a page of yours. Any copies that you showed stay with their readers."""

    page: Annotated[str, Arg(MY_PAGE)]
    anyway: bool = False

    def decide(self, turn: Turn) -> None:
        page = page_in(turn.view().pages, self.page)
        if not (self.anyway or on_desk(turn, page)):
            question = f"Erase “{page.title}”? Undo cannot bring it back."
            raise Unconfirmed(question, "Add “anyway” to go ahead.", replace(self, anyway=True))
        record(turn, page, Removed(page.id), f"Erased: {page.title}")


class ImportPages(Move, frozen=True):
    """Add pages that were read from files and checked. One with a known id replaces that page."""

    pages: tuple[Page, ...]

    def decide(self, turn: Turn) -> None:
        check_room(shelf_of(turn, None), sum(not page.id for page in self.pages))
        shelf, whole = shelf_of(turn, None), []
        for page in self.pages:
            old = shelf.by_id.get(page.id)
            if old and replace(old, text=page.text) == page:
                for edit in _edits(old, page.text):
                    record(turn, None, edit)
            else:
                whole.append(replace(page, id=page.id or turn.new_id()))
        record(turn, None, Stored(tuple(whole)), f"Brought in {counted(len(self.pages), 'page')}.")


MOVES = (WritePage, OpenThread, CloseThread, SavePage, RenamePage, RetitlePage, ErasePage, ImportPages)
