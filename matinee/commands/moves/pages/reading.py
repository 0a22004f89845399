"""Reading a page, and listing them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from matinee.commands.moves.pages.fields import ANY_PAGE, label_of, page_in
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Prose
from matinee.games.core.moves import Arg, Look
from matinee.games.core.pages.npcs import standing_for
from matinee.games.core.pages.page import Page
from matinee.games.core.refusals import Malformed
from matinee.games.core.upgrades import Json
from matinee.games.core.view import View
from matinee.text import best_matches, counted, fold, shortened

_MOST_LISTED = 200
_MOST_NAMED = 30
_MOST_MENTIONS = 2000


def numbers_now(view: View, page: Page) -> Json | None:
    """An NPC's numbers as they stand on the table, or as they last stood."""
    npcs = game_of(view).npc_format
    standing = standing_for(page, view.cast) if page.id in view.desk.pages.by_id else None
    return npcs.numbers_of(view.game.member(standing.id)) if npcs and standing else page.numbers


def scenes_of(view: View, page: Page) -> list[str]:
    """The headings under which the story, as this seat reads it, names the page."""
    mentions: set[int] = set()
    for title in (page.title, *page.formerly):
        named = re.compile(rf"(?<![a-z0-9]){re.escape(fold(title))}(?![a-z0-9])")
        found = islice(view.story.search(title), _MOST_MENTIONS)
        # Being listed as left behind, or in a game session's title, does not count as appearing in a scene.
        told = (each for each in found if each.line.kind != "system" and not each.line.session)
        mentions |= {
            each.position for each in told if named.search(fold(f"{each.line.speaker} {each.line.text}"))
        }
    if not mentions:
        return []
    lines = view.story.search("scene" if view.rules.gm_title else "chapter")
    headings = {each.position: each.line.text for each in lines if each.line.kind == "heading"}
    starts = sorted(headings)
    return [
        headings[starts[at - 1]] for at in sorted({bisect_right(starts, each) for each in mentions}) if at
    ]


def footnotes(view: View, page: Page) -> list[str]:
    """What is known of a page beside its text."""
    lines = []
    npcs, numbers = game_of(view).npc_format, numbers_now(view, page)
    if npcs and numbers is not None:
        where = "On the table" if standing_for(page, view.cast) else "Numbers"
        lines.append(f"{where}: {npcs.summary(npcs.npc_from(numbers, page.title))}")
    linking = [each.title for each in view.pages.linking_to(page)]
    for heading, names in (("Linked from", linking), ("Came up in", scenes_of(view, page))):
        more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
        lines += [f"{heading}: {' · '.join(more + names[-_MOST_NAMED:])}"] if names else []
    return lines


def in_place_of_text(page: Page) -> str:
    """A copy does not say whether its page is empty or all secret."""
    return "You were shown only its title." if page.shown_by else "Nothing is written yet."


def _heading_of(page: Page) -> str:
    return page.title + (f" ({label})" if (label := label_of(page)) else "")


class ReadPage(Look, frozen=True):
    """Read the pages that have a title, or the one whose title starts so."""

    title: str

    def answer(self, view: View) -> Sequence[str]:
        pages = [page for page in view.pages.all if page.key == fold(self.title)]
        if not pages and not best_matches(self.title, view.pages.all, lambda page: page.key):
            title = shortened(self.title, 60)
            raise Malformed(f"No page is called “{title}”. To make one, add a colon and its first line.")
        pages = pages or [page_in(view.pages, ANY_PAGE.read(self.title, Context(view, {})))]
        lines: list[str] = []
        for page in pages:
            # Indented, so that a page's text cannot be mistaken for a line that Matinee wrote.
            text = [f"  {line}".rstrip() for line in (page.text or in_place_of_text(page)).split("\n")]
            lines += [f"== {_heading_of(page)} ==", *text, *footnotes(view, page)]
        return lines


class ListPages(Look, frozen=True):
    """List your pages and those that you have been shown, or the ones that hold some words."""

    word = "pages"
    example = "/pages flood"
    words: Annotated[str, Arg(Prose("WORDS", 200))] = ""

    def answer(self, view: View) -> Sequence[str]:
        pages = view.pages.matching(self.words)
        if not pages and self.words:
            return [f"No page holds “{shortened(self.words)}”."]
        left = len(pages) - _MOST_LISTED
        more = [f"And {counted(left, 'more page')}. /pages WORDS finds some."] if left > 0 else []
        return [*map(_heading_of, pages[:_MOST_LISTED]), *more] or [
            "No pages yet. /page TITLE: TEXT makes one."
        ]


MOVES = (ListPages,)
