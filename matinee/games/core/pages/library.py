"""Who owns which pages, and which of them one person may read."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field

from matinee.games.core.pages.page import NO_PAGES, Page, Shelf, holding, words_of
from matinee.text import fold

# As the reader of a copy, this means everyone at the table, including those who join later.
EVERY_READER = ""
_MOST_WORDS_SOUGHT = 40
# The copies that have been shown, by reader.
Copies = dict[str, Shelf]


class Papers(Struct, frozen=True):
    """What the players have written and shown. Undo never touches it. The GM's pages are in `Desk`."""

    by_writer: dict[str, Shelf] = field(default_factory=dict)
    shown: Copies = field(default_factory=dict)


def with_copy(shown: Copies, copy: Page, readers: Sequence[str]) -> Copies:
    """A copy takes the place of any that its readers had. With no readers named, it is everyone's."""
    if not readers:
        shown = {reader: shelf.without(copy.id) for reader, shelf in shown.items()}
    return shown | {each: shown.get(each, NO_PAGES).including([copy]) for each in readers or [EVERY_READER]}


def shelves_shown_to(person: str, *shown: Mapping[str, Shelf]) -> tuple[Shelf, ...]:
    """A person's own copy comes first, since it is newer than everyone's."""
    readers = dict.fromkeys((person, EVERY_READER))
    return tuple(each[reader] for reader in readers for each in shown if reader in each)


class Library(Struct, frozen=True, dict=True):
    """The pages that one person may read.

    It refers to shelves and copies no page, so a view is cheap to make.
    """

    # New pages go on the first. A GM has a second, for whatever they wrote as a player.
    mine: tuple[Shelf, ...] = (NO_PAGES,)
    shown: tuple[Shelf, ...] = ()

    @cached_property
    def own(self) -> list[Page]:
        return [page for shelf in self.mine for page in shelf.by_id.values()]

    @cached_property
    def copies(self) -> list[Page]:
        return [page for shelf in self.shown for page in shelf.by_id.values() if self.get(page.id) is page]

    @cached_property
    def all(self) -> list[Page]:
        """In the order of their titles."""
        return sorted(self.own + self.copies, key=lambda page: page.key)

    @property
    def has_own(self) -> bool:
        return any(shelf.by_id for shelf in self.mine)

    def is_mine(self, page: Page) -> bool:
        return any(page.id in shelf.by_id for shelf in self.mine)

    def get(self, page: str) -> Page | None:
        return _first(shelf.by_id.get(page) for shelf in (*self.mine, *self.shown))

    def titled(self, title: str) -> Page | None:
        """One of my own."""
        return _first(shelf.titled(title) for shelf in self.mine)

    def linked(self, target: str, source: Page | None = None) -> Page | None:
        """Where a link leads. One in a copy leads to another copy before any page of mine."""
        shelves = (*self.shown, *self.mine) if source and source.shown_by else (*self.mine, *self.shown)
        found = _first(shelf.linked(target) for shelf in shelves)
        return found and self.get(found.id)

    def linking_to(self, page: Page) -> list[Page]:
        key = page.key
        likely = [each for each in self.all if key in each.titles_linked and each is not page]
        return [each for each in likely if any(self.linked(target, each) is page for target in each.links)]

    def matching(self, typed: str, *, titles_only: bool = False) -> list[Page]:
        """Pages with all of this in their titles, and then those that have a word starting with each word."""
        parts, starts = fold(typed).split(), words_of(typed)
        by_title = self.all
        for part in parts:
            by_title = [page for page in by_title if part in page.key]
        if not starts or len(by_title) == len(self.all):
            return by_title
        found, by_text = {page.id for page in by_title}, [] if titles_only else self._holding_all(starts)
        by_text = [page for page in by_text if page.id not in found] if found else by_text
        whole = " ".join(parts)
        return sorted(by_title, key=lambda page: not page.key.startswith(whole)) + by_text

    @cached_property
    def _searched(self) -> dict[str, list[Page]]:
        return {}

    def _holding_all(self, starts: Sequence[str]) -> list[Page]:
        """A search is typed a letter at a time, so each looks only among what the one before it found."""
        found, words = self.all, ""
        for start in starts[:_MOST_WORDS_SOUGHT]:
            words += f" {start}"
            if words not in self._searched:
                self._searched[words] = holding(start, self._searched.get(words[:-1], found))
            found = self._searched[words]
        return found

    def open_threads(self) -> list[Page]:
        return [page for page in self.own + self.copies if page.is_open_thread]


def _first(pages: Iterable[Page | None]) -> Page | None:
    return next(filter(None, pages), None)
