"""The kinds of value that the moves of pages take."""

import re
from collections.abc import Callable, Iterable

from matinee.games.core.kinds import Context, Name, Option, Pick, quoted
from matinee.games.core.pages.library import Library
from matinee.games.core.pages.page import LONGEST_TITLE, Page
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import clean_line, shortened

Pages = Callable[[Library], Iterable[Page]]
_TITLE_FIRST = re.compile(r'\s*("[^"]*"(?=\s*(?::|$))|“[^”]*”(?=\s*(?::|$))|[^:]*)\s*:?(.*)', re.DOTALL)


def label_of(page: Page) -> str:
    """What sort of page it is, in a word or two."""
    kind = "closed thread" if page.closed else {"page": "", "npc": "NPC"}.get(page.kind, page.kind)
    return ", ".join(filter(None, (kind, page.shown_by and f"shown by {page.shown_by}")))


def checked_title(title: str) -> str:
    title = clean_line(title)
    if not title:
        raise Malformed("The title is empty. Put one before the colon.")
    if len(title) > LONGEST_TITLE:
        raise Malformed(
            f"“{shortened(title, 20)}” is too long a title: the limit is {LONGEST_TITLE} characters."
        )
    if re.search(r"\[\[|\]\]|\|", title):
        raise Malformed(f"“{shortened(title)}” cannot be a title, since [[, ]] and | belong to links.")
    return title


class Title(Name):
    """The title of a page that may not exist yet. A colon ends it."""

    ending = ": "

    def __init__(self, placeholder: str, suggested: Pages) -> None:
        def suggest(context: Context) -> list[Option]:
            return [Option(page.title, page.title, label_of(page)) for page in suggested(context.view.pages)]

        super().__init__(placeholder, LONGEST_TITLE, suggest)

    def check(self, value: str, context: Context) -> str:
        link = re.fullmatch(r"\[\[(.+)\]\]", value)
        return checked_title(link[1] if link else value)

    def write(self, value: str, context: Context) -> str:
        return (quoted(value) if ":" in value else value) + ":" * ("text" in context.values)

    def split(self, words: str, context: Context) -> tuple[str, str]:
        """The title that the words start with, and what follows its colon."""
        found = _TITLE_FIRST.fullmatch(words)
        assert found is not None
        return self.read(found[1], context), found[2]


class PagePick(Pick[str]):
    """One of some pages. Of two with the same title, mine is meant."""

    def __init__(self, noun: str, pages: Pages, placeholder: str = "TITLE") -> None:
        self._pages = pages
        super().__init__(noun, self._titles, placeholder)

    def _titles(self, context: Context) -> Iterable[Option]:
        by_key: dict[str, Page] = {}
        for page in self._pages(context.view.pages):
            by_key.setdefault(page.key, page)
        return (Option(page.id, page.title, label_of(page)) for page in by_key.values())

    def check(self, value: str, context: Context) -> str:
        if all(page.id != value for page in self._pages(context.view.pages)):
            raise Illegal(f"That {self.noun} cannot be chosen now.")
        return value


def page_in(library: Library, page: str) -> Page:
    found = library.get(page)
    assert found is not None, "its field has checked it"
    return found


MY_PAGE = PagePick("page of yours", lambda library: library.own)
ANY_PAGE = PagePick("page", lambda library: library.all)
