"""What a game gives so that Matinee can be the GM: story tables, a hero, opposition and its turns."""

from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.adventure import CLOCK_SIZE, Adventure, Drawn, Goal, SceneEnd, SoloScene
from matinee.games.core.desk import AdventureSet
from matinee.games.core.game_state import GameState
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

S = TypeVar("S", bound=GameState)


class StoryTables(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's `data/story.toml`. Texts may hold {hero}, {villain} and {prize}; {Villain} has a capital."""

    goal: tuple[Goal, ...]
    scene: tuple[SoloScene, ...]
    twists: tuple[str, ...]
    # How a scene closes.
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    # How an adventure closes: every scene won; the last won, but not all; the last lost; the hero fallen.
    triumphs: tuple[str, ...] = ()
    victories: tuple[str, ...] = ()
    defeats: tuple[str, ...] = ()
    falls: tuple[str, ...] = ()


class Solo(Generic[S]):
    """A game's `solo.SOLO`. The person playing holds a player's seat; in each turn here, `me` is the GM."""

    # Whether scenes end on the adventure's clocks, which `mark_clock` moves.
    clocked = False

    def make_hero(self, turn: Turn[S]) -> str:
        """Add a random character, and return its id."""
        raise NotImplementedError

    def oppose(self, turn: Turn[S], hero: str, episode: SoloScene, chance: Fraction) -> Fraction:
        """Face the hero with the episode's foe, made so that a try succeeds about this often.

        Returns the exact chance of what was made. Afterwards the game's prompt must tell the hero's player
        what to do. A GM calls on this too, at a table with no adventure and with an episode of no kind.
        """
        raise NotImplementedError

    def respond(self, turn: Turn[S], adventure: Adventure) -> SceneEnd | None:
        """Answer the player's move, whose events are in `turn.told`, and say if the scene is over.

        Take the opposition's turns, book rewards, and leave the player something to do.
        """
        raise NotImplementedError

    def rest(self, turn: Turn[S], adventure: Adventure) -> None:
        """Between scenes: clear the stage, and mend what would make the next scene hopeless."""

    def hint(self, view: View[S]) -> str:
        """One sentence that teaches what is in front of a newcomer, in their first scene."""
        raise NotImplementedError

    def begin_without_gm(self, turn: Turn[S], goal: Goal) -> None:
        """A game with no GM has no adventure, and sets itself up for one player here."""
        raise NotImplementedError


@cache
def story_tables(game: str) -> StoryTables:
    return shipped(game, "story.toml", StoryTables)


def solo_of(game: str) -> Solo[Any]:
    solo: Solo[Any] = import_module(f"matinee.games.{game}.solo").SOLO
    return solo


def mark_clock(turn: Turn, *, progress: int = 0, trouble: int = 0) -> SceneEnd | None:
    """Move the scene's clocks, and say if one has filled."""
    adventure = turn.table.desk.adventure
    assert adventure is not None
    progress, trouble = (
        min(adventure.progress + progress, CLOCK_SIZE),
        min(adventure.trouble + trouble, CLOCK_SIZE),
    )
    turn.emit(AdventureSet(replace(adventure, progress=progress, trouble=trouble)), GM_ONLY)
    state = f"progress {progress} of {CLOCK_SIZE}, trouble {trouble} of {CLOCK_SIZE}."
    turn.emit(Drawn("Clock (our rule)", state), EVERYONE)
    return "won" if progress == CLOCK_SIZE else "lost" if trouble == CLOCK_SIZE else None
