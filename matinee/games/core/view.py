"""All that one person may know of a table. Everything shown or sent is built from this."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from matinee.games.core.chance import Draw
from matinee.games.core.desk import Desk
from matinee.games.core.seats import Character, Roster, Viewer
from matinee.games.core.story import Story

if TYPE_CHECKING:
    from matinee.games.core.game import Game

V = TypeVar("V")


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


@dataclass(frozen=True)
class View(Generic[V]):
    table_name: str
    rules: "Game[Any, V]"
    me: Viewer
    roster: Roster
    cast: tuple[Character, ...]
    desk: Desk
    game: V
    story: Story
    last_move: PastMove | None = None
    undone_move: PastMove | None = None

    def name_of(self, character: str | None) -> str:
        """A character's name. With none, the name under which I narrate."""
        found = next((each.name for each in self.cast if each.id == character), None)
        return found or (self.rules.gm_title if self.me.gm else "") or self.me.name

    @property
    def mine(self) -> tuple[Character, ...]:
        """The playable characters that I may act for."""
        return tuple(each for each in self.cast if each.playable and self.me.runs(each.id))

    def player_name(self, character: str) -> str:
        """Who plays a character, or "" when it is free."""
        player = self.roster.player_of(character)
        return player.name if player else ""
