"""The whole state of a table, and the view that one person has of it."""

from typing import Any, Generic, Protocol

from msgspec import Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from matinee.games.core.departures import Departed
from matinee.games.core.desk import Desk
from matinee.games.core.events import CharacterLeft, Event
from matinee.games.core.game_state import GameState
from matinee.games.core.pages.library import Library, Papers, shelves_shown_to
from matinee.games.core.pages.npcs import standing_for, voices_of
from matinee.games.core.pages.page import NO_PAGES, Page
from matinee.games.core.seats import ONLOOKER, Roster, Viewer
from matinee.games.core.story import Story
from matinee.games.core.view import GameFacts, View

S = TypeVar("S", bound=GameState, default=GameState, covariant=True)
# Each person's lines, by name.
Macros = dict[str, dict[str, str]]


class Viewing(GameFacts, Protocol):
    """What a game must provide for a `View` to be built."""

    def view(self, state: Any, viewer: Viewer) -> Any: ...

    def default_actor(self, state: Any, viewer: Viewer) -> str | None: ...


class TableState(Struct, Generic[S], frozen=True):
    name: str
    roster: Roster
    desk: Desk
    game: S
    macros: Macros = field(default_factory=dict)
    papers: Papers = field(default_factory=Papers)

    def after(self, event: Event) -> "TableState[S]":
        table = self._remembering(event.character) if type(event) is CharacterLeft else self
        before = getattr(table, event.part)
        after = event.apply(before)
        return table if after is before else replace(table, **{event.part: after})

    def _remembering(self, character: str) -> "TableState[S]":
        who = next((each for each in self.game.cast() if each.id == character), None)
        if who is None:
            return self
        departed = Departed(who, self.game.member(character), self.desk.scene_number)
        return replace(self, desk=replace(self.desk, departures=self.desk.departures.including(departed)))

    def rewound_to(self, earlier: "TableState") -> "TableState[S]":
        """The game as it was then, with the people who are at the table now."""
        return replace(self, desk=earlier.desk, game=earlier.game)


def viewer_of(rules: Viewing, state: TableState, person: str, acting: str | None = None) -> Viewer:
    """A person's role and characters now. Someone with no seat sees only what is public."""
    roster = state.roster
    role = roster.role_of(person)
    if role is None:
        return ONLOOKER
    me = roster.people[person]
    cast = state.game.cast()
    # In a game with no GM, the host acts for characters who have no player.
    stand_in = me if me.host and not rules.gm_title else None
    mine = frozenset(
        each.id for each in cast if each.playable and (roster.player_of(each.id) or stand_in) == me
    )
    viewer = Viewer(person, me.name, role, me.host, mine)
    if not any(each.id == acting and viewer.runs(each.id) for each in cast):
        page = _speaking_page(state, viewer, acting) if acting else None
        standing = standing_for(page, cast) if page and viewer.gm else None
        if page and not standing:
            viewer = replace(viewer, voice=page.title)
        acting = standing.id if standing else rules.default_actor(state.game, viewer)
    return replace(viewer, acting=acting)


def _speaking_page(state: TableState, viewer: Viewer, acting: str) -> Page | None:
    """The NPC's page that an id names. A GM goes on speaking for a kept NPC who leaves the table."""
    shelf = voices_of(_library_of(state, viewer), viewer, alone=state.desk.adventure is not None)
    page = shelf.by_id.get(acting) or shelf.by_character.get(acting)
    return page if page and page.kind == "npc" else None


def _library_of(state: TableState, viewer: Viewer) -> Library:
    own = state.papers.by_writer.get(viewer.person, NO_PAGES)
    mine = (state.desk.pages, own) if state.desk.kept_by(viewer) else (own,)
    return Library(mine, shelves_shown_to(viewer.person, state.desk.shown, state.papers.shown))


def view_of(rules: Viewing, state: TableState[S], viewer: Viewer, story: Story) -> View[S]:
    cast = tuple(each for each in state.game.cast() if each.audience.includes(viewer))
    desk, game = state.desk.seen_by(viewer), rules.view(state.game, viewer)
    macros = state.macros.get(viewer.person, {})
    pages = _library_of(state, viewer)
    return View(state.name, rules, viewer, state.roster, cast, desk, game, story, macros=macros, pages=pages)
