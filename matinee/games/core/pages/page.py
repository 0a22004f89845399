"""A page, and a shelf: a collection of pages with one owner or reader."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Literal, get_args

from msgspec import Struct, field

from matinee.games.core.pages.markdown import LINK, target_of, titles_meant
from matinee.games.core.upgrades import Json
from matinee.text import fold

MOST_PAGES = 5000
LONGEST_PAGE = 50_000
LONGEST_TITLE = 200

PageKind = Literal["page", "note", "npc", "thread"]
PAGE_KINDS: tuple[PageKind, ...] = get_args(PageKind)
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_WORD_GROUPS = 32


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


class Page(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    id: str
    title: str
    text: str = ""
    kind: PageKind = "page"
    # A thread that has been answered.
    closed: bool = False
    # The scene that a note was prepared for. One written at the table has none, and always shows.
    scene: int = 0
    # An NPC's numbers when last off the table, in the shape of the game's `NpcFormat`.
    numbers: Json | None = None
    # The id that the NPC has in the cast, or last had.
    character: str = ""
    # Earlier titles, by which the story and prepared scenes may know it.
    formerly: tuple[str, ...] = ()
    # Only on a copy: who showed it.
    shown_by: str = ""

    @property
    def is_open_thread(self) -> bool:
        return self.kind == "thread" and not self.closed

    @cached_property
    def key(self) -> str:
        return fold(self.title)

    @cached_property
    def links(self) -> frozenset[str]:
        """The targets of its links, as written."""
        lines = (line for line in self.text.split("\n") if "[" in line)
        return frozenset(target_of(link) for line in lines for link in LINK.finditer(line))

    @cached_property
    def titles_linked(self) -> frozenset[str]:
        """Every folded title that one of its links may mean."""
        return frozenset(title for target in self.links for title in titles_meant(target))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Its distinct words, folded and grouped by first letter, so that a search reads little of it."""
        groups: list[list[str]] = [[""] for _ in range(_WORD_GROUPS)]
        for word in set(words_of(" ".join({self.title, *self.text.split()}))):
            groups[ord(word[0]) % _WORD_GROUPS].append(word)
        return tuple(map("\n".join, groups))


def holding(start: str, pages: Iterable[Page]) -> list[Page]:
    """The pages that have a word with this start."""
    sought, group = f"\n{start}", ord(start[0]) % _WORD_GROUPS
    return [page for page in pages if sought in page.words[group]]


class Shelf(Struct, frozen=True, dict=True):
    """One owner's pages, or the copies shown to one reader, in the order in which they were made."""

    by_id: dict[str, Page] = field(default_factory=dict)
    ids_by_key: dict[str, str] = field(default_factory=dict)

    @cached_property
    def notes(self) -> tuple[Page, ...]:
        return tuple(page for page in self.by_id.values() if page.kind == "note")

    @cached_property
    def npcs(self) -> tuple[Page, ...]:
        return tuple(page for page in self.by_id.values() if page.kind == "npc")

    @cached_property
    def open_threads(self) -> tuple[Page, ...]:
        return tuple(page for page in self.by_id.values() if page.is_open_thread)

    @cached_property
    def by_character(self) -> dict[str, Page]:
        return {page.character: page for page in self.npcs if page.character}

    def titled(self, title: str) -> Page | None:
        return self.by_id.get(self.ids_by_key.get(fold(title), ""))

    def linked(self, target: str) -> Page | None:
        ids = (self.ids_by_key[key] for key in titles_meant(target) if key in self.ids_by_key)
        return self.by_id.get(next(ids, ""))

    def unused_title(self, wanted: str) -> str:
        titles = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
        return next(title for title in titles if fold(title) not in self.ids_by_key)

    def including(self, pages: Iterable[Page]) -> "Shelf":
        by_id, ids = self.by_id.copy(), self.ids_by_key.copy()
        for page in pages:
            if (old := by_id.get(page.id)) and ids.get(old.key) == old.id:
                del ids[old.key]
            by_id[page.id], ids[page.key] = page, page.id
        return Shelf(by_id, ids)

    def without(self, page: str) -> "Shelf":
        if page not in self.by_id:
            return self
        by_id = {id: each for id, each in self.by_id.items() if id != page}
        return Shelf(by_id, {each.key: id for id, each in by_id.items()})


NO_PAGES = Shelf()
