"""The table in words: the stage, the game sheet, a secret list, the stock characters and the book."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bulletin.limits import columns_open_to, is_dead, must_be_in_play
from matinee.games.bulletin.lore import STOCK
from matinee.games.bulletin.manuscript import book_of, chapters_of
from matinee.games.bulletin.moves import NO_AUTHOR
from matinee.games.bulletin.plotting import my_locations
from matinee.games.bulletin.prompting import passing_idea
from matinee.games.bulletin.state import CHAPTERS, COLUMNS, Author, Card, Novel
from matinee.games.bulletin.wording import ROLES, act_name, backstory_text, card_text, themes_text
from matinee.games.core.book import Block
from matinee.games.core.kinds import Number
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.text import listed


def open_threads(novel: Novel) -> list[str]:
    meanwhiles = (f"Meanwhile: {name}{' (on stage)' * (name == novel.thread)}" for name in novel.meanwhiles)
    return [*map(backstory_text, novel.backstories), *meanwhiles]


def _card(novel: Novel, card: Card) -> str:
    return f"{card.name} ({card_text(card.name, novel.act)}{'; no target' * is_dead(novel, card.name)})"


def _author(novel: Novel, author: Author) -> str:
    facts = [
        *["away"] * author.away,
        *[f"{author.awesome} extra Awesome"] * bool(author.awesome),
        *(_card(novel, card) for card in novel.hand(author.id).values()),
    ]
    return f"{author.name} ({author.initials})" + (f": {', '.join(facts)}" if facts else "")


def stage_lines(novel: Novel) -> list[str]:
    lines = [novel.title] if novel.title else []
    if novel.stage in ("draft", "story"):
        lines.append(
            f"{act_name(novel.act)}, Chapter {novel.chapter}: {novel.sheet[novel.chapter - 1].location}"
        )
    if novel.themes:
        lines += [f"{ROLES[column]}s: {listed(novel.column(column)) or 'none'}" for column in COLUMNS]
    if novel.eliminated:
        lines.append(f"Eliminated: {listed(novel.eliminated)}")
    lines += [_author(novel, author) for author in novel.authors]
    if pile := novel.hand(""):
        lines.append(f"To draft: {', '.join(_card(novel, card) for card in pile.values())}")
    return lines + open_threads(novel) + [f"Idea: {idea}" for idea in [passing_idea(novel)] if idea]


class GameSheet(Look, frozen=True):
    """Show the game sheet: the title, the Themes, and each Chapter's Location and initials."""

    word = "sheet"

    def answer(self, view: View[Novel]) -> Sequence[str]:
        novel = view.game
        lines = [
            novel.title or "Untitled",
            f"With {themes_text(novel.themes)}" if novel.themes else "Themes to come",
        ]
        for number in range(1, novel.length + 1):
            lines += [act_name(novel.act_of(number))] * novel.opens_an_act(number)
            chapter = novel.sheet[number - 1] if number <= len(novel.sheet) else None
            place = f"{chapter.location} ({novel.author(chapter.author).initials})" if chapter else "…"
            lines.append(f"{'>' if number == novel.chapter else ' '} {number}. {place}")
        return lines


class MyLocations(Look, frozen=True):
    """Uncover your unused Locations. Only you are shown them."""

    word = "locations"
    who = Who.PLAYERS

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return None if view.me.acting else NO_AUTHOR

    def answer(self, view: View[Novel]) -> Sequence[str]:
        return [f"{view.name_of(view.me.acting)}'s list: {'; '.join(my_locations(view)) or 'empty'}"]


class StockCharacters(Look, frozen=True):
    """List the ten stock characters, with their limits under this book's Themes."""

    word = "stock"

    def answer(self, view: View[Novel]) -> Sequence[str]:
        novel, lines = view.game, []
        for name, stock in STOCK.items():
            limits = ["/".join(column.title() for column in columns_open_to(novel, name))]
            limits += ["must be in play"] * must_be_in_play(novel, name)
            limits += [f"requires {listed(stock.requires, 'or')}"] * bool(stock.requires)
            lines.append(f"{name} ({', '.join(limits)}): {stock.about}.")
        return lines


def _plain(block: Block) -> str:
    match block.kind:
        case "part" | "chapter" | "end":
            return f"== {block.heading} =="
        case "break":
            return f"* * * {block.text}".strip()
    return f"[{block.text}]" if block.kind == "synopsis" else block.text


class Read(Look, frozen=True):
    """Read the book so far, or one Chapter of it."""

    word = "read"
    chapter: Annotated[int, Arg(Number(1, CHAPTERS, "The Chapter"))] = 0

    def answer(self, view: View[Novel]) -> Sequence[str]:
        if not self.chapter:
            book = book_of(view)
            return [book.title, *[book.byline] * bool(book.authors), *map(_plain, book.blocks)]
        chapters = chapters_of(view)
        if self.chapter > len(chapters):
            raise Illegal(f"Chapter {self.chapter} has not been written yet.")
        return [_plain(block) for block in chapters[self.chapter - 1]]


MOVES = (GameSheet, MyLocations, StockCharacters, Read)
