"""The desk, which is what a GM keeps beside any game: the scene, pages, counters and prepared scenes."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.adventure import Adventure
from matinee.games.core.career import Career
from matinee.games.core.departures import Departures
from matinee.games.core.events import Event
from matinee.games.core.pages.library import Copies
from matinee.games.core.pages.page import NO_PAGES, Page, Shelf
from matinee.games.core.seats import Viewer
from matinee.games.core.sessions import GameSession
from matinee.games.core.story import Line

MOST_PREPARED, MOST_NOTES, MOST_COUNTERS = 200, 500, 50
LONGEST_READING, LONGEST_NOTE = 8000, 4000


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    """A number of the GM's making. With a `size` it is a clock."""

    id: str
    name: str
    value: int = 0
    size: int | None = None
    public: bool = False


class PreparedScene(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    read: str = ""
    notes: tuple[str, ...] = ()
    # Each as it would be typed after the game's command for a threat.
    threats: tuple[str, ...] = ()
    # Each a whole command, such as "/place Icy Road".
    scenery: tuple[str, ...] = ()


class Desk(Struct, frozen=True):
    """The part of a table that is the GM's and belongs to no one game. Undo restores it with the game."""

    scene_number: int = 0
    scene_title: str = ""
    pages: Shelf = NO_PAGES
    shown: Copies = field(default_factory=dict)
    counters: tuple[Counter, ...] = ()
    prepared: tuple[PreparedScene, ...] = ()
    adventure: Adventure | None = None
    career: Career = field(default_factory=Career)
    departures: Departures = Departures()
    sessions: tuple[GameSession, ...] = (GameSession(),)

    @property
    def session(self) -> GameSession:
        return self.sessions[-1]

    @property
    def notes(self) -> tuple[Page, ...]:
        return self.pages.notes

    def is_current(self, note: Page) -> bool:
        return note.scene in (0, self.scene_number)

    def kept_by(self, viewer: Viewer) -> bool:
        """Whether its pages and counters are theirs: a GM's, or those of someone who plays alone."""
        return viewer.gm or (viewer.host and self.adventure is not None)

    def seen_by(self, viewer: Viewer) -> "Desk":
        if viewer.gm:
            return self
        if self.adventure and viewer.host:
            adventure, departures = (
                replace(self.adventure, to_come=()),
                self.departures.seen_by_player(viewer),
            )
            return replace(self, adventure=adventure, departures=departures)
        shown = tuple(counter for counter in self.counters if counter.public)
        return Desk(
            self.scene_number,
            self.scene_title,
            counters=shown,
            adventure=self.adventure and replace(self.adventure, to_come=()),
            sessions=self.sessions,
            departures=self.departures.seen_by_player(viewer),
        )


def scene_heading(number: int, title: str) -> str:
    return f"Scene {number}: {title}" if title else f"Scene {number}"


class SceneOpened(Event, frozen=True, tag="scene"):
    part = "desk"
    number: int
    title: str

    def apply(self, state: Desk) -> Desk:
        return replace(state, scene_number=self.number, scene_title=self.title)

    def lines(self) -> Sequence[Line]:
        return [Line("heading", scene_heading(self.number, self.title))]
