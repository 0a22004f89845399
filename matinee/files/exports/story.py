"""A table's story as a book: what everyone saw, or that and the GM's secrets."""

from matinee.commands.moves.console import desk_lines
from matinee.engine.ledger import Ledger
from matinee.engine.log import SeatStory
from matinee.games.core.book import Block, Book
from matinee.games.core.seats import Viewer
from matinee.games.core.state import view_of

# The GM's role with nobody in it, so that whispers to a person stay theirs.
_ANY_GM = Viewer("", "", "gm")


def book_of(ledger: Ledger, *, secrets: bool = False) -> Book:
    if not secrets or not ledger.rules.gm_title:
        return ledger.rules.book(ledger.view(""))
    view = view_of(ledger.rules, ledger.state, _ANY_GM, SeatStory(ledger.log, _ANY_GM))
    book = ledger.rules.book(view)
    desk = [Block("note", line) for line in desk_lines(view.desk, every_scene=True)]
    heading = [Block("chapter", f"The {ledger.rules.gm_title}'s desk")] if desk else []
    return book._replace(
        subtitle=f"{book.subtitle}, with its secrets", blocks=(*book.blocks, *heading, *desk)
    )
