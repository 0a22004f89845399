"""A table's story as a book: what everyone saw, or that and the GM's secrets."""

from dataclasses import replace

from matinee.commands.moves.console import desk_lines
from matinee.commands.moves.sessions import numbered_session
from matinee.engine.ledger import Ledger
from matinee.engine.log import SeatStory
from matinee.games.core.book import Block, Book
from matinee.games.core.seats import ONLOOKER, Viewer
from matinee.games.core.sessions import SessionStory
from matinee.games.core.state import view_of
from matinee.games.core.view import View

# A GM who is no particular person, so that whispers are left out.
_ANY_GM = Viewer("", "", "gm")


def book_of(
    ledger: Ledger, *, secrets: bool = False, session: int | None = None, story_only: bool = False
) -> Book:
    secrets = secrets and bool(ledger.rules.gm_title)
    viewer = _ANY_GM if secrets else ONLOOKER
    view = view_of(ledger.rules, ledger.state, viewer, SeatStory(ledger.log, viewer))
    book = ledger.rules.book(view) if session is None else _book_of_session(ledger, view, session)
    if story_only:
        book = book._replace(
            blocks=tuple(each for each in book.blocks if each.kind not in ("result", "note"))
        )
    if not secrets:
        return book
    desk = [] if story_only else [Block("note", line) for line in desk_lines(view.desk, every_scene=True)]
    heading = [Block("chapter", f"The {ledger.rules.gm_title}'s notes")] if desk else []
    return book._replace(
        subtitle=f"{book.subtitle}, with its secrets", blocks=(*book.blocks, *heading, *desk)
    )


def _book_of_session(ledger: Ledger, view: View, number: int) -> Book:
    session = numbered_session(view.desk, number)
    book = ledger.rules.book(replace(view, story=SessionStory(view.story, number)))
    # The ending belongs to the last session, and the last page to the whole book.
    blocks = tuple(each for each in book.blocks if each.kind != "end" or session is view.desk.session)
    return book._replace(subtitle=f"{book.subtitle}, session {number}", blocks=blocks, last_page=())
