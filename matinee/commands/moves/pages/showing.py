"""Giving others a copy of a page."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.commands.moves.pages.fields import MY_PAGE, page_in
from matinee.commands.moves.pages.shelving import check_room, on_desk, writer_of
from matinee.commands.recipients import LISTENER, MOST_LISTENERS
from matinee.games.core.kinds import Many
from matinee.games.core.moves import Arg, Move
from matinee.games.core.page_events import OwnPageShown, PageShown
from matinee.games.core.pages.library import EVERY_READER, Library, shelves_shown_to
from matinee.games.core.pages.markdown import WITHHELD, veiled, without_secrets
from matinee.games.core.pages.page import NO_PAGES, Page
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import listed


def text_for(turn: Turn, page: Page, text: str, readers: Sequence[str], *, with_page: bool = False) -> str:
    """Some of a page's text as these people may read it, or with none named everyone."""
    mine, table = turn.view().pages, turn.table
    libraries = [
        Library((), shelves_shown_to(reader, table.desk.shown, table.papers.shown))
        for reader in readers or [EVERY_READER]
    ]

    def known_as(target: str) -> str | None:
        linked = mine.linked(target, page)
        if linked is None or (with_page and linked.id == page.id):
            return linked.title if linked else None
        # The title on their copies, since the page may have been renamed since.
        titles = {copy.title if copy else None for copy in (library.get(linked.id) for library in libraries)}
        return titles.pop() if len(titles) == 1 else None

    def formerly(target: str) -> Sequence[str]:
        linked = mine.linked(target, page)
        return linked.formerly if linked else ()

    return veiled(without_secrets(text), known_as, formerly)


class ShowPage(Move, frozen=True):
    """Give a copy of a page to everyone, or to those named. Lines that start “secret:” are left out."""

    word = "show"
    example = "/show Docks to Ana"
    page: Annotated[str, Arg(MY_PAGE)]
    people: Annotated[
        tuple[str, ...],
        Arg(Many(LISTENER, MOST_LISTENERS), "who gets it; with nobody named, everyone", key="to"),
    ] = ()

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.pages.has_own else "You have no page to show. /page TITLE: TEXT makes one."

    def decide(self, turn: Turn) -> None:
        page = page_in(turn.view().pages, self.page)
        text = text_for(turn, page, page.text, self.people, with_page=True)
        kind = "page" if page.kind == "note" else page.kind
        copy = Page(page.id, page.title, text, kind, page.closed, shown_by=turn.me.name)
        turn.undoable, turn.revealed = on_desk(turn, page), on_desk(turn, page)
        shown = turn.table.desk.shown if turn.undoable else turn.table.papers.shown
        for shelf in (shown.get(reader, NO_PAGES) for reader in self.people or [EVERY_READER]):
            check_room(shelf, page.id not in shelf.by_id)
        names = listed(turn.table.roster.people[each].name for each in self.people) or "everyone"
        writer = writer_of(turn, page)
        audience = replace(writer, people=(*writer.people, *self.people)) if self.people else EVERYONE
        event = (PageShown if turn.undoable else OwnPageShown)(copy, self.people, names)
        turn.emit(event.abridged(shown), audience)
        if page.text and not text:
            turn.warnings.append("Every line is secret, so they get only the title.")
        if text.count(WITHHELD) > page.text.count(WITHHELD):
            turn.warnings.append(
                f"Links to pages that they have not been shown read as {WITHHELD}. Show those first,"
                " or write [[Title|other words]]."
            )


MOVES = (ShowPage,)
