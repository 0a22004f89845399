"""What the moves that change pages have in common: who owns the page, and the limits on size and number."""

from msgspec.structs import replace

from matinee.commands.moves.people import HOST
from matinee.games.core.page_events import OwnPageChanged, PageChanged
from matinee.games.core.pages.changes import Change, LineAdded, Marked, Stored
from matinee.games.core.pages.page import LONGEST_PAGE, MOST_PAGES, NO_PAGES, Page, PageKind, Shelf
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import GM_ONLY, Audience
from matinee.games.core.turn import Turn
from matinee.text import shortened

_NOUNS = {"page": "page", "note": "note", "npc": "NPC", "thread": "thread"}


def on_desk(turn: Turn, page: Page | None) -> bool:
    """Whether a page of mine, or a new one, is the GM's. What a GM wrote as a player stays their own."""
    desk = turn.table.desk
    return desk.kept_by(turn.me) and (page is None or page.id in desk.pages.by_id)


def shelf_of(turn: Turn, page: Page | None) -> Shelf:
    table = turn.table
    return table.desk.pages if on_desk(turn, page) else table.papers.by_writer.get(turn.me.person, NO_PAGES)


def keeper_of(turn: Turn) -> Audience:
    """Who is told of a change to the desk's private things."""
    return Audience(gm=True, people=(HOST,)) if turn.table.desk.adventure else GM_ONLY


def writer_of(turn: Turn, page: Page | None) -> Audience:
    return keeper_of(turn) if on_desk(turn, page) else Audience(people=(turn.me.person,))


def record(turn: Turn, page: Page | None, change: Change, note: str = "") -> None:
    """Change a page of mine, or with None add some."""
    audience = writer_of(turn, page)
    if on_desk(turn, page):
        turn.emit(PageChanged(change, note=note, bookkeeping=True), audience)
    else:
        turn.undoable = False
        turn.emit(OwnPageChanged(turn.me.person, change, note=note, bookkeeping=True), audience)


def tidied(text: str) -> str:
    return text.rstrip().lstrip("\n")


def check_length(title: str, length: int) -> None:
    if length > LONGEST_PAGE:
        raise Illegal(f"“{title}” would have {length:,} characters, and the limit is {LONGEST_PAGE:,}.")


def check_room(shelf: Shelf, more: int = 1) -> None:
    if len(shelf.by_id) + more > MOST_PAGES:
        raise Illegal(f"That would make {len(shelf.by_id) + more:,} pages, and the limit is {MOST_PAGES:,}.")


def make_page(turn: Turn, title: str, text: str, kind: PageKind) -> Page:
    check_room(shelf_of(turn, None))
    check_length(title, len(text))
    page = Page(turn.new_id(), title, text, kind)
    record(turn, None, Stored((page,)), f"New {_NOUNS[kind]} “{title}”{_quoted(text)}")
    return page


def mark(turn: Turn, page: Page, kind: PageKind) -> Page:
    """Make it a page of this kind, and open."""
    if page.kind != kind or page.closed:
        now = "open again" if page.kind == kind else f"now {'an' if kind == 'npc' else 'a'} {_NOUNS[kind]}"
        record(turn, page, Marked(page.id, kind), f"“{page.title}” is {now}.")
    return replace(page, kind=kind, closed=False)


def jot(turn: Turn, title: str, text: str, kind: PageKind | None = None) -> Page:
    """Add any text to my page of this title, making it if need be."""
    page = turn.view().pages.titled(title)
    if page is None:
        return make_page(turn, title, text, kind or "page")
    if kind and page.kind != kind and page.kind in ("npc", "thread"):
        raise Illegal(f"“{page.title}” is your {_NOUNS[page.kind]}. Choose another title.")
    page = mark(turn, page, kind) if kind else page
    if text:
        check_length(page.title, len(page.text) + 1 + len(text))
        record(turn, page, LineAdded(page.id, text), f"Added to “{page.title}”{_quoted(text)}")
    return page


def _quoted(text: str) -> str:
    return f": {shortened(text, 200)}" if text else "."
