"""All that one person may know of a table. Everything shown or sent is built from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Protocol, cast

from msgspec import Struct
from typing_extensions import TypeVar

from matinee.games.core.chance import Draw
from matinee.games.core.desk import Desk
from matinee.games.core.game_state import GameState
from matinee.games.core.pages.library import Library
from matinee.games.core.seats import CastEntry, Roster, Viewer
from matinee.games.core.story import Story
from matinee.games.listing import Listing

S = TypeVar("S", bound=GameState, default=GameState, covariant=True)
T = TypeVar("T", bound=GameState)


class GameFacts(Protocol):
    """What a view says of the game being played. `core.game.game_of` gives the whole game."""

    key: str
    gm_title: str
    character_noun: str
    npc_noun: str
    outcomes: Sequence[str]

    @property
    def listing(self) -> Listing: ...


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    """An outcome that a move reached, kept so that the GM can overrule it."""

    about: str
    outcome: str
    overruled: bool = False


class PastMove(Struct, frozen=True):
    """The move that undo, redo or an overruling would act on. Draws and verdicts are for the GM alone."""

    entry: int
    person: str
    summary: str
    public_summary: str
    revealed: bool
    # Whether everyone saw all of it.
    public: bool
    draws: tuple[Draw, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    # True if it overruled an earlier move and replayed those after it. The draws are then theirs.
    mending: bool = False


@dataclass(frozen=True)
class View(Generic[S]):
    """`game` has the shape of the game's state, and holds only what this person may know."""

    table_name: str
    rules: GameFacts
    me: Viewer
    roster: Roster
    cast: tuple[CastEntry, ...]
    desk: Desk
    game: S
    story: Story
    last_move: PastMove | None = None
    undone_move: PastMove | None = None
    pages: Library = field(default_factory=Library)
    # My own lines, by name.
    macros: Mapping[str, str] = field(default_factory=dict)
    # For the GM alone: the moves of this scene that stand, oldest first.
    scene_moves: Callable[[], Sequence[PastMove]] = field(default=tuple, compare=False, repr=False)

    def of(self, state: type[T]) -> "View[T]":
        """The same view, known to be of the game that has this state."""
        assert isinstance(self.game, state)
        return cast("View[T]", self)

    def name_of(self, character: str | None) -> str:
        """A character's name. With none, the name under which I narrate."""
        found = next((each.name for each in self.cast if each.id == character), None)
        return found or (self.rules.gm_title if self.me.gm else "") or self.me.name

    @property
    def speaker(self) -> str:
        """The name under which I speak now."""
        return self.me.voice or self.name_of(self.me.acting)

    @cached_property
    def mine(self) -> tuple[CastEntry, ...]:
        """The playable characters that I may act for."""
        return tuple(each for each in self.cast if each.playable and self.me.runs(each.id))

    def player_name(self, character: str) -> str:
        """Who plays a character, or "" when it is free."""
        player = self.roster.player_of(character)
        return player.name if player else ""
