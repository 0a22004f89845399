"""What a game gives so that Matinee can be the GM, and what its solo rules can call on."""

from collections.abc import Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from matinee.games.core.adventure import CLOCK_SIZE, Adventure, Drawn, Goal, SceneEnd, SoloScene
from matinee.games.core.adventure_events import AdventureSet, ClocksMarked, Used
from matinee.games.core.career import key_of
from matinee.games.core.events import Said
from matinee.games.core.game_state import BaseSheet, GameState
from matinee.games.core.prompts import Prompt
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.story_tables import check_has_solo
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

S = TypeVar("S", bound=GameState)
T = TypeVar("T", bound=BaseSheet)


class Outcome(NamedTuple):
    """How one roll or hand went, and the exact chance that it had."""

    succeeded: bool
    chance: Fraction
    working: str


class Solo(Generic[S]):
    """A game's `solo.SOLO`. The person playing holds a player's seat; in each turn here, `me` is the GM."""

    # Whether scenes end on the adventure's clocks, which `mark_clock` moves.
    clocked = False
    # These set an adventure's length. A scene won takes one segment of the clock, and a scene lost two.
    leads_needed = 4
    clock_size = 8
    # Points added to every chance that the opposition is made to, found with benchmarks/solo.py.
    tilt = 0

    def make_hero(self, turn: Turn[S]) -> str:
        """Add a random character whose name starts with a first name, and return its id."""
        raise NotImplementedError

    def equip(self, turn: Turn[S], adventure: Adventure) -> None:
        """As each adventure starts: give the hero what must last it. Some of their wounds should remain."""

    def oppose(self, turn: Turn[S], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        """Face the hero with the scene's foe, made so that the `measured` hero succeeds about this often.

        Returns the exact chance of the first choice that the hero, as they now are, will be offered.
        A GM calls on this too, at a table with no adventure and with a scene of no kind.
        """
        raise NotImplementedError

    def respond(self, turn: Turn[S], adventure: Adventure) -> SceneEnd | None:
        """Answer the player's move, whose events are in `turn.told`, and say if the scene is over.

        Take the opposition's turns, book rewards, and leave the player something to do.
        """
        raise NotImplementedError

    def rest(self, turn: Turn[S], adventure: Adventure, coming: SoloScene | None) -> None:
        """Clear the stage, and mend what would make the coming scene hopeless. None comes before a sequel."""

    def is_worn(self, turn: Turn[S], adventure: Adventure) -> bool:
        """Whether the hero may lie low even after a win."""
        return False

    def recover(self, turn: Turn[S], adventure: Adventure) -> None:
        """The hero lies low, at a cost in time: give back enough to be worth it."""

    def attempt(self, turn: Turn[S], hero: str, kind: str, chance: Fraction) -> Outcome:
        """One roll or hand at about this chance, which spends nothing and leaves any scene as it is."""
        raise NotImplementedError

    def reward(self, turn: Turn[S], adventure: Adventure) -> None:
        """After the epilogue: book what the hero has earned."""

    def purchases(self, view: View[S]) -> Prompt | None:
        """After the epilogue: what there is to spend, and up to three ways to spend it."""
        return None

    def survives(self, turn: Turn[S], adventure: Adventure) -> bool:
        """Whether the hero can have a sequel. If not, it passes to a new one."""
        return adventure.ends[-1] != "fallen"

    def hint(self, view: View[S]) -> str:
        """One sentence that teaches what is in front of a newcomer, in their first scene."""
        raise NotImplementedError

    def begin_without_gm(self, turn: Turn[S], goal: Goal) -> None:
        """A game with no GM has no adventure, and sets itself up for one player here."""
        raise NotImplementedError


def solo_of(game: str) -> Solo[Any]:
    check_has_solo(game)
    solo: Solo[Any] = import_module(f"matinee.games.{game}.solo").SOLO
    return solo


def adventure_in(turn: Turn) -> Adventure:
    assert turn.table.desk.adventure is not None
    return turn.table.desk.adventure


def measured(turn: Turn, sheet: T) -> T:
    """The hero's sheet as their last adventure left it, before they spent anything; or as it was made."""
    measure = turn.table.desk.career.measure
    return msgspec.convert(measure, type(sheet)) if measure else sheet


def mark_used(turn: Turn, text: str) -> None:
    if turn.table.desk.career.age(text):
        turn.emit(Used(key_of(text)), GM_ONLY)


def fresh_text(turn: Turn, texts: Sequence[str], name: str = "") -> str:
    """One of those that have gone unused for longest, filled in."""
    text = turn.chance.rng.choice(turn.table.desk.career.freshest(texts, str))
    mark_used(turn, text)
    return adventure_in(turn).told(text, name)


def narrate(turn: Turn, text: str) -> None:
    turn.emit(Said(turn.rules.gm_title, text), EVERYONE)


def narrate_clock(turn: Turn, lines: Sequence[str], marked: int, name: str = "") -> None:
    """Going by the segments marked puts the lines of a list that come late in a scene where they belong."""
    narrate(turn, fresh_text(turn, lines[marked % 2 :: 2], name))


def earn(turn: Turn, scenes_each: int, noun: str) -> None:
    """In a game with no experience of its own: one for every so many scenes won, and at least one."""
    adventure = adventure_in(turn)
    earned = max(1, adventure.ends.count("won") // scenes_each)
    turn.emit(AdventureSet(replace(adventure, earned=adventure.earned + earned)), GM_ONLY)
    turn.emit(Drawn("Earned (our rule)", f"{counted(earned, noun)} to spend.", "good"), EVERYONE)


def has_earnings(view: View) -> bool:
    adventure = view.desk.adventure
    return bool(adventure and adventure.over and adventure.earned and view.me.runs(adventure.hero))


def spend_earned(turn: Turn, character: str, cost: int) -> None:
    """Take from what a solo hero has earned, which is spent only after an ending."""
    adventure = turn.table.desk.adventure
    if adventure and adventure.over and adventure.earned and adventure.hero == character:
        turn.emit(AdventureSet(replace(adventure, earned=max(0, adventure.earned - cost))), GM_ONLY)


def mark_clock(turn: Turn, *, progress: int = 0, trouble: int = 0) -> SceneEnd | None:
    """Move the scene's clocks, and say if one has filled."""
    adventure = adventure_in(turn)
    progress = min(adventure.progress + progress, CLOCK_SIZE)
    trouble = min(adventure.trouble + trouble, CLOCK_SIZE)
    turn.emit(ClocksMarked(progress, trouble), GM_ONLY)
    state = f"progress {progress} of {CLOCK_SIZE}, trouble {trouble} of {CLOCK_SIZE}."
    turn.emit(Drawn("Scene (our rule)", state), EVERYONE)
    return "won" if progress == CLOCK_SIZE else "lost" if trouble == CLOCK_SIZE else None
