"""Playing alone: Matinee holds the GM's seat, and leads one hero through three scenes to an ending."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import replace

from matinee.games.core.common import Assigned, Said
from matinee.games.core.events import Event
from matinee.games.core.game import Choice, Cue
from matinee.games.core.moves import Move
from matinee.games.core.seats import EVERYONE, GM_ONLY, Person, Seat
from matinee.games.core.solo import prompts_of, solo_of
from matinee.games.core.state import viewer_of
from matinee.games.core.story import Line
from matinee.games.core.tale import Episode, Goal, Prompted, SceneEnd, Tale, TaleSet
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.table.moves.people import HOST, HOUSE, Found, Seated

T = TypeVar("T", Goal, Episode)

ODDS = {"gentle": 80, "fair": 68, "grim": 55}
# Points of chance, for each act: the tale starts easily and ends hard.
_RISING_STAKES = {1: 8, 2: 0, 3: -8}


class HouseSeated(Seated, frozen=True, tag="house-seated"):
    def lines(self) -> Sequence[Line]:
        return ()


class TaleEnded(Event, frozen=True, tag="tale-ended"):
    title: str

    def lines(self) -> Sequence[Line]:
        return [Line("heading", self.title)]


@contextmanager
def _as_house(turn: Turn[Any]) -> Iterator[None]:
    player = turn.me
    gm = next(seat.person for seat in turn.table.roster.seats.values() if seat.role == "gm")
    turn.me = viewer_of(turn.rules, turn.table, gm)
    try:
        yield
    finally:
        turn.me = player


def _unseen(items: Sequence[T], seen: Collection[str]) -> Sequence[T]:
    return [item for item in items if item.title not in seen] or items


class FoundSolo(Move, frozen=True):
    """Seat the host alone, with a hero, a goal and an opening."""

    chance: int = ODDS["fair"]
    # Titles of goals and scenes met lately, which are passed over while there are others.
    seen: tuple[str, ...] = ()

    def decide(self, turn: Turn[Any]) -> None:
        rules = turn.rules
        solo, prompts = solo_of(rules.key), prompts_of(rules.key)
        goal = turn.chance.rng.choice(_unseen(prompts.goal, self.seen))
        if not rules.gm_title:
            Found().decide(turn)
            turn.me = viewer_of(rules, turn.table, HOST)
            solo.begin_without_gm(turn, goal)
            return
        seat = Seat(turn.new_id(), HOST, "player")
        turn.emit(Seated(Person(HOST, "Player", host=True), seat), EVERYONE)
        turn.emit(HouseSeated(Person(HOUSE, rules.gm_title), Seat(turn.new_id(), HOUSE, "gm")), EVERYONE)
        with _as_house(turn):
            hero = solo.make_hero(turn)
            turn.emit(Assigned(hero, seat.id), EVERYONE)
            plan = self._plan(turn, prompts.scene)
            tale = Tale(hero, turn.view().name_of(hero), goal, self.chance, plan, clocked=solo.clocked)
            turn.emit(Prompted(goal.title, tale.told(goal.text)), EVERYONE)
            _open_next_scene(turn, tale)

    def _plan(self, turn: Turn[Any], episodes: Sequence[Episode]) -> tuple[Episode, ...]:
        """A scene for each act: unseen if there is one, and then unlike the scene before it."""
        plan: list[Episode] = []
        for act in _RISING_STAKES:
            unseen = _unseen([each for each in episodes if each.act == act], self.seen)
            unlike = [each for each in unseen if not plan or each.kind != plan[-1].kind]
            plan.append(turn.chance.rng.choice(unlike or unseen))
        return tuple(plan)


def _open_next_scene(turn: Turn[Any], tale: Tale) -> None:
    planned = tale.to_come[0]
    foe = tale.told(planned.foe)
    episode = replace(planned, text=tale.told(planned.text), foe=foe[:1].upper() + foe[1:])
    turn.emit(TaleSet(replace(tale, to_come=tale.to_come[1:], now=episode, progress=0, trouble=0)), GM_ONLY)
    turn.open_scene(episode.title, episode.text)
    if tale.ends:
        twists = prompts_of(turn.rules.key).twists
        # Each act draws from its own half, so that one tale never has a twist twice.
        turn.emit(
            Prompted("Twist", tale.told(turn.chance.rng.choice(twists[episode.act % 2 :: 2]))), EVERYONE
        )
    chance = Fraction(tale.chance + _RISING_STAKES[episode.act], 100)
    solo_of(turn.rules.key).oppose(turn, tale.hero, episode, chance)


class Onward(Move, frozen=True):
    """Go on to the next scene of a solo game."""

    word = "onward"

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        tale = view.desk.tale
        if tale is None or tale.over:
            return "The tale is over." if tale else "This is not a solo game."
        return "This scene is not over yet. /withdraw gives it up." if tale.now else None

    def decide(self, turn: Turn[Any]) -> None:
        tale = turn.table.desk.tale
        assert tale is not None
        with _as_house(turn):
            solo_of(turn.rules.key).rest(turn, tale)
            _open_next_scene(turn, tale)


class Withdraw(Move, frozen=True):
    """Give up this scene of a solo game, and count it as lost."""

    word = "withdraw"

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if view.desk.tale and view.desk.tale.now else "No scene of a solo game is in play."

    def decide(self, turn: Turn[Any]) -> None:
        _close_scene(turn, "lost")


def answer_as_house(turn: Turn[Any]) -> None:
    """After the player's move, and as part of it, Matinee makes the GM's."""
    tale = turn.table.desk.tale
    if tale and tale.now and not turn.me.gm and not any(isinstance(event, TaleSet) for event, _ in turn.told):
        with _as_house(turn):
            end = solo_of(turn.rules.key).respond(turn, tale)
        if end:
            _close_scene(turn, end)


def _close_scene(turn: Turn[Any], end: SceneEnd) -> None:
    tale, prompts = turn.table.desk.tale, prompts_of(turn.rules.key)
    assert tale is not None
    tale = replace(tale, now=None, ends=(*tale.ends, end), over=end == "fallen" or not tale.to_come)
    turn.emit(TaleSet(tale), GM_ONLY)
    if tale.over:
        best = prompts.victories if "lost" in tale.ends else prompts.triumphs
        closings = {"won": best, "lost": prompts.defeats, "fallen": prompts.falls}[end]
        turn.emit(TaleEnded("The End"), EVERYONE)
    else:
        closings = (prompts.won if end == "won" else prompts.lost)[len(tale.ends) % 2 :: 2]
    turn.emit(Said(turn.rules.gm_title, tale.told(turn.chance.rng.choice(closings))), EVERYONE)


def cue_of(view: View[Any]) -> Cue | None:
    """What the table awaits: between a solo game's scenes the tale's word, and otherwise the game's."""
    tale = view.desk.tale
    if tale is None or tale.now:
        return view.rules.cue(view)
    if tale.over:
        won = tale.ends.count("won")
        return Cue(f"The end: {won} of {len(tale.ends)} scenes won. Add a last word, or /export the story.")
    return Cue(
        f"The scene is {tale.ends[-1]}. Say how it ends, or go on.", (Choice("next scene", "/onward"),)
    )


def hint_of(view: View[Any]) -> str:
    """A line of teaching, through the first scene of a solo game."""
    tale = view.desk.tale
    return solo_of(view.rules.key).hint(view) if tale and tale.now and not tale.ends else ""


MOVES = (Onward, Withdraw)
EVENTS = (TaleSet, HouseSeated, TaleEnded)
