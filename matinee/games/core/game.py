"""What each game must provide, for the shared code to run it."""

from collections.abc import Collection, Mapping, Sequence
from importlib import import_module
from typing import Any, Generic, TypeVar

from matinee.games.core.book import Book, book_of_story
from matinee.games.core.events import CharacterSaved, Event
from matinee.games.core.game_state import BaseSheet, CastState, GameState
from matinee.games.core.moves import Move
from matinee.games.core.npc_format import NpcFormat
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.prompts import Prompt, Step
from matinee.games.core.ready import ReadyMade
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import Viewer
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.turn import Turn
from matinee.games.core.upgrades import Upgrade
from matinee.games.core.view import View
from matinee.games.listing import GAMES, Listing

S = TypeVar("S", bound=GameState)


class Game(Generic[S]):
    """A game's rules over its immutable state `S`. Each game's `game.py` makes one, as `GAME`."""

    key: str
    # Empty in a game that has no GM.
    gm_title: str
    start: S
    moves: Sequence[type[Move]]
    events: Sequence[type[Event]]
    # Keyed by the format that each upgrades from.
    upgrades: Mapping[int, Upgrade] = {}
    sheets: SheetFormat[Any]
    # The shape of its `data/ready.toml`.
    ready_shape: type[ReadyMade[Any]]
    # The outcomes that `Turn.verdict` can be overruled to.
    outcomes: Sequence[str] = ()
    # The move that puts opposition on the table. Prepared scenes and scenario files use it.
    threat_move: type[Move] | None = None
    # How a page stores an NPC's numbers.
    npc_format: NpcFormat[Any] | None = None
    # The moves for anything else that a prepared scene can hold, such as a place.
    scenery_moves: Sequence[type[Move]] = ()
    # For the top of the help: the game in a few sentences, and what a GM and a player do first.
    introduction = ""
    gm_steps: Sequence[Step] = ()
    player_steps: Sequence[Step] = ()
    character_noun = "character"
    # What the game calls one of the GM's own characters.
    npc_noun = "threat"
    # The move whose form a guest with no character is offered.
    character_move: type[Move] | None = None
    # The ids of the rules whose story lines a recap lists as awards.
    award_rules: Sequence[str] = ()

    @property
    def listing(self) -> Listing:
        return GAMES[self.key]

    def view(self, state: S, viewer: Viewer) -> S:
        """What this viewer may know. It names each field that it passes on, so a new one is secret."""
        raise NotImplementedError

    def found(self, turn: Turn[S]) -> None:
        """Set a new table's defaults here.

        Saved tables are replayed from `start`, so that must never change.
        """

    def ready_made(self) -> ReadyMade[BaseSheet]:
        return shipped(self.key, "ready.toml", self.ready_shape)

    def ready(self, turn: Turn[S]) -> None:
        """Add a ready-made cast and an opening scene to a new table."""
        ready = self.ready_made()
        for sheet in ready.character:
            turn.play(self.sheets.adding(sheet))
        ready.open(turn)

    def example_sheet(self) -> BaseSheet:
        return self.ready_made().character[0]

    def sheet_of(self, view: View[S], character: str) -> BaseSheet:
        """The sheet to carry to another table."""
        state: CastState = view.of(CastState).game
        return state.characters[character].sheet

    def look(self, view: View[S]) -> Sequence[str]:
        """The cast and the stage as plain lines."""
        raise NotImplementedError

    def default_actor(self, state: S, viewer: Viewer) -> str | None:
        """Whom a viewer acts as until they choose with /as."""
        mine = (each.id for each in state.cast() if each.id in viewer.characters)
        return None if viewer.gm else next(mine, None)

    def narration(self, view: View[S], text: str) -> Move | None:
        """The move to make for a line with no slash, or None to treat it as ordinary narration."""
        return None

    def prompt(self, view: View[S]) -> Prompt | None:
        return None

    def deadline(self, state: S) -> int:
        """The seconds that the table waits for someone who is not connected, or 0 for no limit."""
        return 0

    def missed_deadline(self, state: S, connected: Collection[str], after: int) -> Move | None:
        """The move that skips awaited characters who are not connected.

        It is valid only while `after` is the newest entry.
        """
        return None

    def awaits(self, view: View[S]) -> bool:
        """Whether play waits for this person."""
        prompt = self.prompt(view)
        return bool(prompt and prompt.choices)

    def open_scene(self, turn: Turn[S]) -> None:
        """Called as each scene opens, to shuffle or to clear the stage."""

    def restore(self, turn: Turn[S], member: Any, note: str) -> None:
        """Bring back a character who left. `member` is what `GameState.member` returned at the time."""
        turn.emit(CharacterSaved(member, note=note), member.audience)

    def numbers(self, view: View[S]) -> Sequence[ConsoleNumber]:
        return ()

    def set_number(self, turn: Turn[S], number: ConsoleNumber, value: int) -> None:
        """Emit the event that gives one of `numbers` a value within its bounds."""
        raise NotImplementedError

    def chapter(self, state: S) -> str:
        """Where the story stands, in a game that has its own divisions in place of scenes."""
        return ""

    def wounds(self, character: Any) -> str:
        """A player character's wounds, in a few words for a recap."""
        return ""

    def gist(self, text: str) -> str:
        """A result's text for a recap, without details that mattered only at the time."""
        return text

    def book(self, view: View[S]) -> Book:
        """The story laid out for export."""
        return book_of_story(view.table_name, self.listing, view.cast, view.story, self.gm_title)


AnyGame = Game[Any]


def load_game(key: str) -> AnyGame:
    game: AnyGame = import_module(f"matinee.games.{key}.game").GAME
    return game


def game_of(view: View) -> AnyGame:
    assert isinstance(view.rules, Game)
    return view.rules
