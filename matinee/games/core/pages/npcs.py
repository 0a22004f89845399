"""Matching NPCs in the cast to pages: by the id saved on the page, or else by name."""

from collections.abc import Iterable

from matinee.games.core.pages.library import Library
from matinee.games.core.pages.page import NO_PAGES, Page, Shelf
from matinee.games.core.seats import CastEntry, Viewer
from matinee.text import fold


def standing_for(page: Page, cast: Iterable[CastEntry]) -> CastEntry | None:
    npcs = [each for each in cast if not each.playable and page.kind == "npc"]
    by_id = [each for each in npcs if each.id == page.character]
    return next(iter(by_id or [each for each in npcs if fold(each.name) == page.key]), None)


def page_of(npc: CastEntry, shelf: Shelf, cast: Iterable[CastEntry]) -> Page | None:
    page = shelf.by_character.get(npc.id) or shelf.titled(npc.name)
    return page if page and standing_for(page, cast) == npc else None


def voices_of(library: Library, viewer: Viewer, *, alone: bool) -> Shelf:
    """The pages whose NPCs someone may speak as.

    With others at the table only the GM may, since a player could give a page anyone's name.
    """
    return library.mine[0] if viewer.gm or alone else NO_PAGES
