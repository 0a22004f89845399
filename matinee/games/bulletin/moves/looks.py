"""Commands that only show: the game sheet, a secret list, the stock characters and the book."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bulletin.rules.authors import NO_AUTHOR
from matinee.games.bulletin.rules.cast_limits import columns_open_to, must_be_in_play
from matinee.games.bulletin.rules.locations import my_locations
from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import CHAPTERS, State, act_name
from matinee.games.bulletin.text.book import book_of, chapters_of
from matinee.games.bulletin.text.book_lines import book_lines
from matinee.games.bulletin.text.terms import themes_text
from matinee.games.core.book import Block
from matinee.games.core.kinds import Context, Flag, Number, Option, Pick
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.text import listed


class GameSheet(Look, frozen=True):
    """Show the game sheet: the title, the Themes, and each Chapter's Location and initials."""

    word = "sheet"

    def answer(self, view: View[State]) -> Sequence[str]:
        state = view.game
        lines = [
            state.title or "Untitled",
            f"With {themes_text(state.themes)}" if state.themes else "Themes to come",
        ]
        for number in range(1, state.length + 1):
            lines += [act_name(state.act_of(number))] * state.opens_an_act(number)
            chapter = state.sheet[number - 1] if number <= len(state.sheet) else None
            place = f"{chapter.location} ({state.author(chapter.author).initials})" if chapter else "…"
            lines.append(f"{'>' if number == state.chapter else ' '} {number}. {place}")
        return lines


class MyLocations(Look, frozen=True):
    """Uncover your unused Locations. Only you are shown them."""

    word = "locations"
    who = Who.PLAYERS

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.me.acting else NO_AUTHOR

    def answer(self, view: View[State]) -> Sequence[str]:
        return [f"{view.name_of(view.me.acting)}'s list: {'; '.join(my_locations(view)) or 'empty'}"]


def _stock_names(context: Context) -> list[Option]:
    return [Option(name, name, stock.about) for name, stock in STOCK.items()]


class StockCharacters(Look, frozen=True):
    """Describe the ten stock characters, or one, with their limits under this book's Themes."""

    word = "stock"
    example = "/stock Miranda"
    character: Annotated[str, Arg(Pick("character", _stock_names))] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        state, lines = view.game, []
        for name in [self.character] if self.character else STOCK:
            stock = STOCK[name]
            limits = ["/".join(column.title() for column in columns_open_to(state, name))]
            limits += ["must be in play"] * must_be_in_play(state, name)
            limits += [f"requires {listed(stock.requires, 'or')}"] * bool(stock.requires)
            lines += [f"{name} ({', '.join(limits)}): {stock.about}.", f"  {stock.notes}"]
        return lines


def _plain(block: Block) -> str:
    match block.kind:
        case "part" | "chapter" | "end":
            return f"== {block.heading} =="
        case "break":
            return f"* * * {block.text}".strip()
    return f"[{block.text}]" if block.kind == "synopsis" else block.text


def _numbered(view: View[State], chapter: int) -> list[str]:
    lines = list(book_lines(view).values())
    chapter = chapter or (lines[-1].chapter if lines else 1)
    wanted = [line for line in lines if line.chapter == chapter]
    if not wanted:
        raise Illegal(f"Chapter {chapter} has not been written yet.")
    return [f"{line.number} {line.name}: {line.text}".replace("\n", "\n  ") for line in wanted]


class Read(Look, frozen=True):
    """Read the book so far, or one Chapter of it."""

    word = "read"
    example = "/read 1"
    chapter: Annotated[int, Arg(Number(1, CHAPTERS, "The Chapter"))] = 0
    numbered: Annotated[bool, Arg(Flag(), "a Chapter's lines, each with its number", key="numbered")] = False

    def answer(self, view: View[State]) -> Sequence[str]:
        if self.numbered:
            return _numbered(view, self.chapter)
        if not self.chapter:
            book = book_of(view)
            return [book.title, *[book.byline] * bool(book.authors), *map(_plain, book.blocks)]
        chapters = chapters_of(view)
        if self.chapter > len(chapters):
            raise Illegal(f"Chapter {self.chapter} has not been written yet.")
        return [_plain(block) for block in chapters[self.chapter - 1]]


MOVES = (GameSheet, MyLocations, StockCharacters, Read)
