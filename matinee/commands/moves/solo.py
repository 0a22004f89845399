"""Playing alone: Matinee holds the GM's seat, and leads one hero through three scenes to an ending."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from matinee.commands.moves.people import HOST, HOUSE, Found, Seated
from matinee.games.core.adventure import Adventure, Drawn, Goal, SceneEnd, SoloScene
from matinee.games.core.desk import AdventureSet
from matinee.games.core.events import Assigned, Event, Said
from matinee.games.core.game import game_of
from matinee.games.core.moves import Move
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.seats import EVERYONE, GM_ONLY, Person, Seat
from matinee.games.core.solo import solo_of, story_tables
from matinee.games.core.state import viewer_of
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

T = TypeVar("T", Goal, SoloScene)

ODDS = {"gentle": 80, "fair": 68, "grim": 55}
# Points of chance, for each act: the adventure starts easily and ends hard.
_RISING_STAKES = {1: 8, 2: 0, 3: -8}


class HouseSeated(Seated, frozen=True, tag="house-seated"):
    def lines(self) -> Sequence[Line]:
        return ()


class AdventureEnded(Event, frozen=True, tag="adventure-ended"):
    title: str

    def lines(self) -> Sequence[Line]:
        return [Line("heading", self.title)]


@contextmanager
def _as_house(turn: Turn) -> Iterator[None]:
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

    def decide(self, turn: Turn) -> None:
        rules = turn.rules
        solo, tables = solo_of(rules.key), story_tables(rules.key)
        goal = turn.chance.rng.choice(_unseen(tables.goal, self.seen))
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
            plan = self._plan(turn, tables.scene)
            adventure = Adventure(
                hero, turn.view().name_of(hero), goal, self.chance, plan, clocked=solo.clocked
            )
            turn.emit(Drawn(goal.title, adventure.told(goal.text)), EVERYONE)
            _open_next_scene(turn, adventure)

    def _plan(self, turn: Turn, episodes: Sequence[SoloScene]) -> tuple[SoloScene, ...]:
        """A scene for each act: unseen if there is one, and then unlike the scene before it."""
        plan: list[SoloScene] = []
        for act in _RISING_STAKES:
            unseen = _unseen([each for each in episodes if each.act == act], self.seen)
            unlike = [each for each in unseen if not plan or each.kind != plan[-1].kind]
            plan.append(turn.chance.rng.choice(unlike or unseen))
        return tuple(plan)


def _open_next_scene(turn: Turn, adventure: Adventure) -> None:
    planned = adventure.to_come[0]
    foe = adventure.told(planned.foe)
    episode = replace(planned, text=adventure.told(planned.text), foe=foe[:1].upper() + foe[1:])
    turn.emit(
        AdventureSet(replace(adventure, to_come=adventure.to_come[1:], now=episode, progress=0, trouble=0)),
        GM_ONLY,
    )
    turn.open_scene(episode.title, episode.text)
    if adventure.ends:
        twists = story_tables(turn.rules.key).twists
        # Each act draws from its own half, so that one adventure never has a twist twice.
        turn.emit(
            Drawn("Twist", adventure.told(turn.chance.rng.choice(twists[episode.act % 2 :: 2]))), EVERYONE
        )
    chance = Fraction(adventure.chance + _RISING_STAKES[episode.act], 100)
    solo_of(turn.rules.key).oppose(turn, adventure.hero, episode, chance)


class Onward(Move, frozen=True):
    """Go on to the next scene of a solo game."""

    word = "onward"

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        if adventure is None or adventure.over:
            return "The tale is over." if adventure else "This is not a solo game."
        return "This scene is not over yet. /withdraw gives it up." if adventure.now else None

    def decide(self, turn: Turn) -> None:
        adventure = turn.table.desk.adventure
        assert adventure is not None
        with _as_house(turn):
            solo_of(turn.rules.key).rest(turn, adventure)
            _open_next_scene(turn, adventure)


class Withdraw(Move, frozen=True):
    """Give up this scene of a solo game, and count it as lost."""

    word = "withdraw"

    @classmethod
    def barred(cls, view: View) -> str | None:
        return (
            None if view.desk.adventure and view.desk.adventure.now else "No scene of a solo game is in play."
        )

    def decide(self, turn: Turn) -> None:
        _close_scene(turn, "lost")


def answer_as_house(turn: Turn) -> None:
    """After the player's move, and as part of it, Matinee makes the GM's."""
    adventure = turn.table.desk.adventure
    if (
        adventure
        and adventure.now
        and not turn.me.gm
        and not any(isinstance(event, AdventureSet) for event, _ in turn.told)
    ):
        with _as_house(turn):
            end = solo_of(turn.rules.key).respond(turn, adventure)
        if end:
            _close_scene(turn, end)


def _close_scene(turn: Turn, end: SceneEnd) -> None:
    adventure, tables = turn.table.desk.adventure, story_tables(turn.rules.key)
    assert adventure is not None
    adventure = replace(
        adventure, now=None, ends=(*adventure.ends, end), over=end == "fallen" or not adventure.to_come
    )
    turn.emit(AdventureSet(adventure), GM_ONLY)
    if adventure.over:
        best = tables.victories if "lost" in adventure.ends else tables.triumphs
        closings = {"won": best, "lost": tables.defeats, "fallen": tables.falls}[end]
        turn.emit(AdventureEnded("The End"), EVERYONE)
    else:
        closings = (tables.won if end == "won" else tables.lost)[len(adventure.ends) % 2 :: 2]
    turn.emit(Said(turn.rules.gm_title, adventure.told(turn.chance.rng.choice(closings))), EVERYONE)


def prompt_of(view: View) -> Prompt | None:
    """What the table awaits: between a solo game's scenes the adventure's word, and otherwise the game's."""
    adventure = view.desk.adventure
    if adventure is None or adventure.now:
        return game_of(view).prompt(view)
    if adventure.over:
        won = adventure.ends.count("won")
        return Prompt(
            f"The end: {won} of {len(adventure.ends)} scenes won. Add a last word, or /export the story."
        )
    return Prompt(
        f"The scene is {adventure.ends[-1]}. Say how it ends, or go on.", (Choice("next scene", Onward()),)
    )


def hint_of(view: View) -> str:
    """A line of teaching, through the first scene of a solo game."""
    adventure = view.desk.adventure
    return solo_of(view.rules.key).hint(view) if adventure and adventure.now and not adventure.ends else ""


MOVES = (Onward, Withdraw)
EVENTS = (AdventureSet, HouseSeated, AdventureEnded)
