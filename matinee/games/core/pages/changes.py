"""The ways in which a `Shelf` of pages changes.

Each is saved in an event, and holds no more than what changed.
"""

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.pages.markdown import relinked
from matinee.games.core.pages.page import Page, PageKind, Shelf
from matinee.games.core.upgrades import Json

_MOST_FORMER_TITLES = 8


class Stored(Struct, frozen=True, forbid_unknown_fields=True, tag="stored"):
    pages: tuple[Page, ...]

    def apply(self, shelf: Shelf) -> Shelf:
        return shelf.including(self.pages)


class _OfOnePage(Struct, frozen=True, forbid_unknown_fields=True):
    page: str

    def apply(self, shelf: Shelf) -> Shelf:
        return shelf.including([self.changed(shelf.by_id[self.page])])

    def changed(self, page: Page) -> Page:
        raise NotImplementedError


class LineAdded(_OfOnePage, frozen=True, tag="line-added"):
    line: str

    def changed(self, page: Page) -> Page:
        return replace(page, text=f"{page.text}\n{self.line}" if page.text else self.line)


class Edited(_OfOnePage, frozen=True, tag="edited"):
    """The lines from `start` up to `end` give way to others."""

    start: int
    end: int
    lines: tuple[str, ...]

    def changed(self, page: Page) -> Page:
        lines = page.text.split("\n")
        lines[self.start : self.end] = self.lines
        return replace(page, text="\n".join(lines))


class Marked(_OfOnePage, frozen=True, tag="marked"):
    kind: PageKind
    closed: bool = False

    def changed(self, page: Page) -> Page:
        return replace(page, kind=self.kind, closed=self.closed)


class NumbersKept(_OfOnePage, frozen=True, tag="numbers-kept"):
    character: str
    numbers: Json | None

    def changed(self, page: Page) -> Page:
        return replace(page, character=self.character, numbers=self.numbers)


class Retitled(_OfOnePage, frozen=True, tag="retitled"):
    title: str
    # The pages that link to it, whose links follow.
    linking: tuple[str, ...]

    def apply(self, shelf: Shelf) -> Shelf:
        def means_it(target: str) -> bool:
            return shelf.linked(target) is shelf.by_id[self.page]

        linking = (shelf.by_id[each] for each in self.linking)
        pages = [replace(each, text=relinked(each.text, means_it, self.title)) for each in linking]
        return _OfOnePage.apply(self, shelf.including(pages))

    def changed(self, page: Page) -> Page:
        return replace(page, title=self.title, formerly=(*page.formerly, page.title)[-_MOST_FORMER_TITLES:])


class Removed(_OfOnePage, frozen=True, tag="removed"):
    def apply(self, shelf: Shelf) -> Shelf:
        return shelf.without(self.page)


Change = Stored | LineAdded | Edited | Marked | NumbersKept | Retitled | Removed
