"""The game sheet: a title, four secret Locations each, and a Location for each of nine Chapters."""

from typing import Annotated

from matinee.games.bulletin.flow import count_locations, place_chapter, write_location
from matinee.games.bulletin.lore import ideas, shuffled_for
from matinee.games.bulletin.moves import NO_AUTHOR, AuthorsMove, Legal, acting_author, why_not_my_turn
from matinee.games.bulletin.setup_events import LocationStruck, Titled
from matinee.games.bulletin.sheet import check_location
from matinee.games.bulletin.state import EPPINGS, LOCATIONS_EACH, Novel
from matinee.games.core.kinds import Context, Name, Option, Pick
from matinee.games.core.moves import Arg
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

LONGEST_TITLE = 120


def full_title(novel: Novel, idea: str) -> str:
    hero = next(iter(novel.column("pro")), "Admiral Bulletin")
    return f"{hero} and {idea}"


def title_ideas(view: View[Novel]) -> list[str]:
    return [full_title(view.game, idea) for idea in shuffled_for(view.table_name, ideas().titles)]


def _title_options(context: Context) -> list[Option]:
    return [Option(title, title) for title in title_ideas(context.view)]


class SetTitle(AuthorsMove, frozen=True):
    """Give the book its title. It can be changed at any time."""

    word = "title"
    title: Annotated[str, Arg(Name("TITLE", LONGEST_TITLE, _title_options))]

    def make(self, turn: Turn[Novel]) -> None:
        turn.emit(Titled(self.title), EVERYONE)


def _location_options(context: Context) -> list[Option]:
    view = context.view
    written = set(map(fold, my_locations(view)))
    locations = shuffled_for(f"{view.table_name}:{view.me.acting}", ideas().locations)
    return [Option(location, location) for location in locations if fold(location) not in written]


def my_locations(view: View[Novel]) -> tuple[str, ...]:
    """One list at a time, even at a keyboard that runs several authors."""
    author = acting_author(view.game, view.me)
    return author.unused_locations if author else ()


def writing_locations(view: View[Novel]) -> bool:
    """Whether a plain line of mine is a secret. It still is if the table has begun the sheet without me."""
    author = acting_author(view.game, view.me)
    return view.game.step in ("locations", "sheet") and author is not None and author.written < LOCATIONS_EACH


def _why_no_list(view: View[Novel]) -> str | None:
    if view.game.sheet_is_closed:
        return "Every Chapter has its Location, so no more are needed."
    return None if view.me.acting else NO_AUTHOR


class WriteLocation(AuthorsMove, frozen=True):
    """Write one of your four secret Locations."""

    word = "location"
    secret = True
    location: Annotated[
        str, Arg(Name("LOCATION", suggest=_location_options), "as exact or as vague as you like")
    ]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        author = acting_author(view.game, view.me)
        if author and author.written == LOCATIONS_EACH and not view.game.sheet_is_closed:
            return f"{author.name} has written four Locations. /strike makes room for another."
        return _why_no_list(view)

    def make(self, turn: Turn[Novel]) -> None:
        author = turn.state.author(turn.me.acting or "")
        check_location(self.location, author.unused_locations)
        write_location(turn, author, self.location)
        count_locations(turn, author)


def _my_list(context: Context) -> list[Option]:
    return [Option(location, location, "yours") for location in my_locations(context.view)]


class StrikeLocation(AuthorsMove, frozen=True):
    """Strike a Location from your secret list, to write another."""

    word = "strike"
    secret = True
    location: Annotated[str, Arg(Pick("Location", _my_list))]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return _why_no_list(view) or (None if my_locations(view) else "Your list has no Location to strike.")

    def make(self, turn: Turn[Novel]) -> None:
        author = turn.state.author(turn.me.acting or "")
        turn.emit(LocationStruck(author.id, self.location), Audience(characters=(author.id,)))
        count_locations(turn, author)


def _known_locations(context: Context) -> list[Option]:
    used = [chapter.location for chapter in context.view.game.sheet]
    public = [Option(location, location, "a return" if used else "") for location in used or [EPPINGS]]
    known: dict[str, Option] = {}
    for option in _my_list(context) + public:
        known.setdefault(fold(option.label), option)
    return list(known.values())


def _why_not_placed(context: Context, location: str) -> str | None:
    novel: Novel = context.view.game
    if not novel.sheet and location != EPPINGS and not novel.has_theme("Spinoff Adventure"):
        return f"A Bulletin book always starts at {EPPINGS}"
    if len(novel.sheet) == 1 and location not in my_locations(context.view):
        return "Chapter 2 takes a Location from your own list. Returns start at Chapter 3."
    return None


CHAPTER_LOCATION = Legal("Location", _known_locations, _why_not_placed)


class PlaceChapter(AuthorsMove, frozen=True):
    """Put the next Chapter on the game sheet: at one of your Locations, or at one already used."""

    word = "chapter"
    location: Annotated[
        str, Arg(CHAPTER_LOCATION, "/locations uncovers your list, and /sheet shows those used")
    ]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        if view.game.sheet_is_closed:
            return "Every Chapter has its Location."
        return why_not_my_turn(view, "sheet", "choose a Location")

    def make(self, turn: Turn[Novel]) -> None:
        place_chapter(turn, self.location)


MOVES = (SetTitle, WriteLocation, StrikeLocation, PlaceChapter)
