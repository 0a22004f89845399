"""The game sheet: a title, four secret Locations each, and a Location for each of nine Chapters."""

from typing import Annotated

from matinee.games.bulletin.events.setup import LocationStruck, Titled
from matinee.games.bulletin.moves.base import AuthorsMove
from matinee.games.bulletin.moves.fields import Legal
from matinee.games.bulletin.moves.flow import count_locations, place_chapter, write_location
from matinee.games.bulletin.rules.authors import NO_AUTHOR, acting_author, alone
from matinee.games.bulletin.rules.ideas import ideas, shuffled_for, title_ideas
from matinee.games.bulletin.rules.locations import check_location, my_locations
from matinee.games.bulletin.rules.waiting import why_not_my_turn
from matinee.games.bulletin.state import EPPINGS, LOCATIONS_EACH, State
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Context, Name, Option, Pick
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

LONGEST_TITLE = 120


def _title_options(context: Context) -> list[Option]:
    return [Option(title, title) for title in title_ideas(context.view.of(State))]


class SetTitle(AuthorsMove, frozen=True):
    """Give the book its title. It can be changed at any time, and any author can /veto a new one."""

    word = "title"
    example = "/title Admiral Bulletin and the Stolen Tuesday"
    title: Annotated[str, Arg(Name("TITLE", LONGEST_TITLE, _title_options))]

    def make(self, turn: Turn[State]) -> None:
        if self.title == turn.state.title:
            raise Illegal("That is the title already.")
        turn.emit(Titled(self.title), EVERYONE)
        if not alone(turn.view()):
            turn.emit(
                Announced(note="Any author may turn it down, with /veto title.", rule="setup"), EVERYONE
            )


def _location_options(context: Context) -> list[Option]:
    view = context.view.of(State)
    written = set(map(fold, my_locations(view)))
    locations = shuffled_for(f"{view.table_name}:{view.me.acting}", ideas().locations)
    return [Option(location, location) for location in locations if fold(location) not in written]


def _why_no_list(view: View[State]) -> str | None:
    if view.game.sheet_is_closed:
        return "Every Chapter has its Location, so no more are needed."
    return None if view.me.acting else NO_AUTHOR


class WriteLocation(AuthorsMove, frozen=True):
    """Write one of your four secret Locations."""

    word = "location"
    example = "/location The Clock Tower"
    secret = True
    location: Annotated[
        str, Arg(Name("LOCATION", suggest=_location_options), "as exact or as vague as you like")
    ]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        author = acting_author(view.game, view.me)
        if author and author.written == LOCATIONS_EACH and not view.game.sheet_is_closed:
            return f"{author.name} has written four Locations. /strike makes room for another."
        return _why_no_list(view)

    def make(self, turn: Turn[State]) -> None:
        author = turn.state.author(turn.me.acting or "")
        check_location(self.location, author.unused_locations)
        write_location(turn, author, self.location)
        count_locations(turn, author)


def _my_list(context: Context) -> list[Option]:
    return [Option(location, location, "yours") for location in my_locations(context.view.of(State))]


class StrikeLocation(AuthorsMove, frozen=True):
    """Strike a Location from your secret list, to write another."""

    word = "strike"
    example = "/strike The Clock Tower"
    secret = True
    location: Annotated[str, Arg(Pick("Location", _my_list))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _why_no_list(view) or (None if my_locations(view) else "Your list has no Location to strike.")

    def make(self, turn: Turn[State]) -> None:
        author = turn.state.author(turn.me.acting or "")
        turn.emit(LocationStruck(author.id, self.location), Audience(characters=(author.id,)))
        count_locations(turn, author)


def _known_locations(context: Context) -> list[Option]:
    used = [chapter.location for chapter in context.game(State).sheet]
    public = [Option(location, location, "a return" if used else "") for location in used or [EPPINGS]]
    known: dict[str, Option] = {}
    for option in _my_list(context) + public:
        known.setdefault(fold(option.label), option)
    return list(known.values())


def _why_not_placed(context: Context, location: str) -> str | None:
    state = context.game(State)
    if not state.sheet and location != EPPINGS and not state.has_theme("Spinoff Adventure"):
        return f"A Bulletin book always starts at {EPPINGS}"
    if len(state.sheet) == 1 and location not in my_locations(context.view.of(State)):
        return "Chapter 2 takes a Location from your own list. From Chapter 3, you can reuse an earlier one."
    return None


CHAPTER_LOCATION = Legal("Location", _known_locations, _why_not_placed)


class PlaceChapter(AuthorsMove, frozen=True):
    """Put the next Chapter on the game sheet: at one of your Locations, or at one already used."""

    word = "chapter"
    example = "/chapter Eppings"
    location: Annotated[
        str, Arg(CHAPTER_LOCATION, "/locations uncovers your list, and /sheet shows those used")
    ]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.sheet_is_closed:
            return "Every Chapter has its Location."
        return why_not_my_turn(view, "sheet", "choose a Location")

    def make(self, turn: Turn[State]) -> None:
        place_chapter(turn, self.location)


MOVES = (SetTitle, WriteLocation, StrikeLocation, PlaceChapter)
