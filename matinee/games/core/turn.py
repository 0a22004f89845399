"""The working space in which one move is decided. Nothing is saved unless the whole move succeeds."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from matinee.games.core.chance import Chance
from matinee.games.core.desk import SceneOpened
from matinee.games.core.events import Announced, Assigned, Event, Said
from matinee.games.core.game_state import GameState
from matinee.games.core.npc_format import NpcFormat
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience, CastEntry, Viewer
from matinee.games.core.state import TableState, Viewing, view_of, viewer_of
from matinee.games.core.story import Story
from matinee.games.core.view import PastMove, Verdict, View
from matinee.text import fold, listed

S = TypeVar("S", bound=GameState, default=GameState, covariant=True)

LARGEST_CAST = 200


class TurnRules(Viewing, Protocol):
    npc_format: NpcFormat[Any] | None

    def open_scene(self, turn: "Turn[Any]") -> None: ...


class Playable(Protocol):
    def play_in(self, turn: "Turn") -> None: ...


class Turn(Generic[S]):
    def __init__(
        self,
        rules: TurnRules,
        table: TableState[S],
        me: Viewer,
        story: Story,
        chance: Chance,
        entry: int,
    ) -> None:
        self.rules, self.table, self.me, self.chance = rules, table, me, chance
        # The number that this move's entry will have.
        self.entry = entry
        self.told: list[tuple[Event, Audience]] = []
        self.verdicts: list[Verdict] = []
        # Shown only to whoever made the move, and not saved.
        self.warnings: list[str] = []
        # Set by a move that discloses a secret, which a player then cannot undo.
        self.revealed = False
        # Cleared by a move that concerns only a player's own pages, which is then saved as talk.
        self.undoable = True
        # Outcomes that the GM has overruled, by what they are about.
        self.rulings: dict[str, str] = {}
        self.last_move: PastMove | None = None
        self.undone_move: PastMove | None = None
        self._story = story
        self._ids_made = 0

    @property
    def state(self) -> S:
        """The game's state, with every event emitted so far applied."""
        return self.table.game

    def view(self) -> View[S]:
        me = viewer_of(self.rules, self.table, self.me.person, self.me.acting)
        return view_of(self.rules, self.table, me, self._story)

    def emit(self, event: Event, audience: Audience) -> None:
        self.table = self.table.after(event)
        self.told.append((event, audience))

    def play(self, move: Playable) -> None:
        """Make another move as part of this one, with all of its checks."""
        move.play_in(self)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Whatever is emitted inside is taken back afterwards."""
        kept = self.table, self.told, self.warnings, self.verdicts, self.revealed
        self.told, self.warnings, self.verdicts = [*self.told], [], []
        try:
            yield
        finally:
            self.table, self.told, self.warnings, self.verdicts, self.revealed = kept

    def new_id(self) -> str:
        """An id that nothing at this table has had or will have."""
        self._ids_made += 1
        return f"{self.entry}.{self._ids_made}"

    def verdict(self, about: str, worked_out: str) -> str:
        """The outcome to act on: the one worked out, unless the GM has overruled it."""
        outcome = self.rulings.get(about, worked_out)
        self.verdicts.append(Verdict(about, outcome, about in self.rulings))
        return outcome

    def open_scene(self, title: str, opening: str = "") -> None:
        self.emit(SceneOpened(self.table.desk.scene_number + 1, title), EVERYONE)
        cast = self.state.cast()
        self.rules.open_scene(self)
        self._tell_who_is_left(cast)
        if opening:
            self.emit(Said(self.rules.gm_title, opening), EVERYONE)

    def _tell_who_is_left(self, cast_before: list[CastEntry]) -> None:
        staying = {each.id for each in self.state.cast()}
        left = [each for each in cast_before if each.id not in staying]
        hint = "" if self.table.desk.adventure else f" The {self.rules.gm_title} can /restore them."
        if seen := [each.name for each in left if not each.hidden]:
            self.emit(Announced(note=f"Left behind: {listed(seen)}.{hint}", bookkeeping=True), EVERYONE)
        if unseen := [each.name for each in left if each.hidden]:
            self.emit(Announced(note=f"Left behind unseen: {listed(unseen)}.", bookkeeping=True), GM_ONLY)

    def check_name(self, name: str, keeping: str | None = None) -> None:
        """Refuse a name that someone else has in the cast as the mover sees it, or a cast too large."""
        others = [each for each in self.view().cast if each.id != keeping]
        if len(others) >= LARGEST_CAST:
            raise Illegal(f"The cast is full: the limit is {LARGEST_CAST}. Remove someone first.")
        if any(fold(each.name) == fold(name) for each in others):
            raise Illegal(f"There is already someone called {name}. Choose another name.")

    def claim(self, character: str) -> None:
        """Give a new character to the player who made it. One made by a GM or a host has no player yet."""
        seats = [seat for seat in self.table.roster.seats_of(self.me.person) if seat.role == "player"]
        if seats and not self.me.gm and (self.rules.gm_title or not self.me.host):
            self.emit(Assigned(character, seats[0].id), EVERYONE)
