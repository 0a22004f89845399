"""What a game gives the frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from matinee.games import GAMES, Listing
from matinee.games.core.book import Book, book_of_story
from matinee.games.core.events import Event
from matinee.games.core.moves import Move
from matinee.games.core.seats import Character, Viewer
from matinee.games.core.view import View

if TYPE_CHECKING:
    from matinee.games.core.turn import Turn

S = TypeVar("S")
V = TypeVar("V")


class Choice(NamedTuple):
    """One answer to a cue, as a typed line. With `form`, a screen opens the command's form instead."""

    label: str
    line: str
    form: bool = False


class Cue(NamedTuple):
    """What the table awaits, as a sentence for this seat. It has choices when the answer is theirs."""

    text: str
    choices: tuple[Choice, ...] = ()


class Figure(NamedTuple):
    """A number that the GM's console shows and changes in place. Labels are unique for an owner."""

    owner: str
    owner_name: str
    label: str
    value: int
    low: int
    high: int
    group: str = "Party"
    # For the game's own use in `set_figure`.
    key: str = ""
    # Whether its group is seldom wanted, and so goes after the notes.
    minor: bool = False


class Game(Generic[S, V]):
    """A game's rules over its immutable state `S`, of which a seat sees `V`."""

    key: str
    # Empty in a game that has no GM.
    gm_title: str
    start: S
    moves: Sequence[type[Move]]
    events: Sequence[type[Event]]
    # The outcomes that `Turn.verdict` can be overruled to.
    outcomes: Sequence[str] = ()
    # The move that puts opposition on the table. Prepared scenes and scenario files use it.
    threat_move: type[Move] | None = None
    character_noun = "character"
    # The move whose form a guest with no character is offered.
    character_move: type[Move] | None = None

    @property
    def listing(self) -> Listing:
        return GAMES[self.key]

    def view(self, state: S, viewer: Viewer) -> V:
        """What this viewer may know. Anything secret from them must be left out here."""
        raise NotImplementedError

    def cast(self, state: S) -> Sequence[Character]:
        """Everyone who can be spoken as, opposition included."""
        raise NotImplementedError

    def ready(self, turn: "Turn[S]") -> None:
        """Add a ready-made cast and an opening scene to a new table."""
        raise NotImplementedError

    def look(self, view: View[V]) -> Sequence[str]:
        """The cast and the stage as plain lines."""
        raise NotImplementedError

    def default_actor(self, state: S, viewer: Viewer) -> str | None:
        """Whom a viewer acts as until they choose with /as."""
        mine = (each.id for each in self.cast(state) if each.id in viewer.characters)
        return None if viewer.gm else next(mine, None)

    def narration(self, view: View[V], text: str) -> Move | None:
        """The move that a line with no slash makes, where it is more than talk."""
        return None

    def cue(self, view: View[V]) -> Cue | None:
        return None

    def open_scene(self, turn: "Turn[S]") -> None:
        """Called as each scene opens, to shuffle or to clear the stage."""

    def figures(self, view: View[V]) -> Sequence[Figure]:
        return ()

    def set_figure(self, turn: "Turn[S]", figure: Figure, value: int) -> None:
        """Emit the event that gives one of `figures` a value within its bounds."""
        raise NotImplementedError

    def book(self, view: View[V]) -> Book:
        """The story laid out for export."""
        return book_of_story(view.table_name, self.listing, view.cast, view.story)


AnyGame = Game[Any, Any]
