"""What a table of Bust saves. A `note` is the sentence that the story shows, as it was worded then."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state import Condition, Hero, HouseRules, Play, Result, State, Threat
from matinee.games.bust.wording import result_line
from matinee.games.core.cards import Card
from matinee.games.core.events import Event
from matinee.games.core.seats import EVERYONE
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.text import fold


class Told(Event, frozen=True, kw_only=True, omit_defaults=True, tag="bust.told"):
    """A sentence in the story. Its subclasses change something too."""

    note: str = ""
    rule: str = ""

    @property
    def bookkeeping(self) -> bool:
        """Whether the sentence stays out of an exported story."""
        return isinstance(self, Queued | Unqueued | Shuffled | Linked | HouseSet)

    def lines(self) -> Sequence[Line]:
        return (
            [Line("system" if self.bookkeeping else "note", self.note, rule=self.rule)] if self.note else ()
        )


class SheetSaved(Told, frozen=True, tag="bust.sheet"):
    character: str
    sheet: Sheet
    condition: Condition
    new: bool = False

    @property
    def bookkeeping(self) -> bool:
        return not self.new

    def apply(self, state: State) -> State:
        hero = Hero(self.character, self.sheet, self.condition)
        return replace(state, heroes=state.heroes | {hero.id: hero})


class Changed(Told, frozen=True, tag="bust.condition"):
    character: str
    condition: Condition

    def apply(self, state: State) -> State:
        hero = replace(state.heroes[self.character], condition=self.condition)
        return replace(state, heroes=state.heroes | {hero.id: hero})


class ThreatSet(Told, frozen=True, tag="bust.threat"):
    threat: Threat

    def apply(self, state: State) -> State:
        return replace(state, threats=state.threats | {self.threat.id: self.threat})


class Left(Told, frozen=True, tag="bust.left"):
    """A threat or a character leaves the table."""

    id: str

    def apply(self, state: State) -> State:
        return replace(
            state,
            heroes={id: hero for id, hero in state.heroes.items() if id != self.id},
            threats={id: threat for id, threat in state.threats.items() if id != self.id},
            jokers=tuple(holder for holder in state.jokers if holder != self.id),
        )


class Queued(Told, frozen=True, tag="bust.queued"):
    """A challenge is set, or moves on a step. It keeps its place in the queue."""

    challenge: Challenge

    def apply(self, state: State) -> State:
        queue = {each.character: each for each in (*state.queue, self.challenge)}
        return replace(state, queue=tuple(queue.values()))


class Unqueued(Told, frozen=True, tag="bust.unqueued"):
    character: str

    def apply(self, state: State) -> State:
        return replace(state, queue=tuple(each for each in state.queue if each.character != self.character))


class PlayBegun(Told, frozen=True, tag="bust.play"):
    challenge: Challenge

    def apply(self, state: State) -> State:
        play = Play(self.challenge)
        if self.challenge.stakes.in_secret:
            return replace(state, secret_play=play)
        habits = state.habits | {self.challenge.character: self.challenge}
        return replace(state, play=play, secret_play=None, habits=habits, seized=False)


class Resolved(Event, frozen=True, tag="bust.hand"):
    result: Result
    # The cards out of the deck afterwards. Those of a secret hand go back into it.
    seen: tuple[Card, ...]
    secret: bool = False

    def apply(self, state: State) -> State:
        play = state.secret_play if self.secret else state.play
        assert play is not None, "a play begins before its hands"
        play = replace(play, results=(*play.results, self.result))
        if self.secret:
            return replace(state, secret_play=play)
        return replace(state, seen=self.seen, play=play, secret_play=None)

    def lines(self) -> Sequence[Line]:
        return [result_line(self.result)]


class Shuffled(Told, frozen=True, tag="bust.shuffled"):
    def apply(self, state: State) -> State:
        return replace(state, seen=())


class StageCleared(Told, frozen=True, tag="bust.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, seen=(), queue=(), play=None, secret_play=None, linked=False, seized=False)


class Linked(Told, frozen=True, tag="bust.linked"):
    linked: bool

    def apply(self, state: State) -> State:
        return replace(state, linked=self.linked)


class Seized(Told, frozen=True, tag="bust.seized"):
    def apply(self, state: State) -> State:
        return replace(state, seized=True)


class JokersMoved(Told, frozen=True, tag="bust.jokers"):
    holders: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, jokers=self.holders)


class HouseSet(Told, frozen=True, tag="bust.house"):
    house: HouseRules

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)


EVENTS = (
    Told,
    SheetSaved,
    Changed,
    ThreatSet,
    Left,
    Queued,
    Unqueued,
    PlayBegun,
    Resolved,
    Shuffled,
    StageCleared,
    Linked,
    Seized,
    JokersMoved,
    HouseSet,
)


def change(turn: Turn[State], character: str, note: str = "", rule: str = "", **changes: Any) -> None:
    """Change some of a character's condition."""
    condition = replace(turn.state.heroes[character].condition, **changes)
    turn.emit(Changed(character, condition, note=note, rule=rule), EVERYONE)


def save_sheet(
    turn: Turn[State],
    character: str | None,
    sheet: Sheet,
    renamed: Mapping[str, str] | None = None,
    note: str = "",
) -> str:
    """Save a sheet, as a new character's if there is no id, and return the id.

    What was spent from a trait stays spent, even if the trait is `renamed`, old name to new.
    """
    turn.check_name(sheet.name, keeping=character)
    old = turn.state.heroes.get(character or "")
    condition = _carried(old.condition, sheet, renamed or {}) if old else Condition()
    id = character or turn.new_id()
    joins = f"{sheet.name} joins the cast{f': {sheet.tag}' if sheet.tag else ''}."
    note = note or (f"{sheet.name}'s sheet is changed." if old else joins)
    turn.emit(SheetSaved(id, sheet, condition, old is None, note=note), EVERYONE)
    if old is None:
        turn.claim(id)
    return id


def _carried(condition: Condition, sheet: Sheet, renamed: Mapping[str, str]) -> Condition:
    new_names = {fold(old): new for old, new in renamed.items()}

    def name_now(name: str) -> str:
        trait = sheet.trait(new_names.get(fold(name), name))
        return trait.name if trait else ""

    return replace(
        condition,
        aces_spent={
            trait.name: min(spent, trait.aces)
            for name, spent in condition.aces_spent.items()
            if (trait := sheet.trait(name_now(name)))
        },
        charges_spent={name_now(name): n for name, n in condition.charges_spent.items() if name_now(name)},
        items=tuple(replace(item, trait=name_now(item.trait) or item.trait) for item in condition.items),
    )
