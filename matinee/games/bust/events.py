"""What a table of Bust saves. A `note` is the sentence that the story shows, as it was worded then."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import Character, Condition, Threat
from matinee.games.bust.state.table import HouseRules, Play, Result, State
from matinee.games.bust.text.rolls import result_line
from matinee.games.core.cards import Card
from matinee.games.core.events import CharacterSaved, Event, NoteEvent, PendingSet
from matinee.games.core.story import Line


class Changed(NoteEvent, frozen=True, tag="bust.condition"):
    character: str
    condition: Condition

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.character], condition=self.condition))


class ThreatSet(NoteEvent, frozen=True, tag="bust.threat"):
    threat: Threat

    @property
    def npc(self) -> str:
        return self.threat.name

    def apply(self, state: State) -> State:
        return replace(state, threats=state.threats | {self.threat.id: self.threat})


class PlayBegun(NoteEvent, frozen=True, tag="bust.play"):
    challenge: Challenge

    def apply(self, state: State) -> State:
        play, newest = Play(self.challenge), {self.challenge.character: self.challenge}
        if self.challenge.stakes.in_secret:
            return replace(state, secret_play=play, secret_habits=state.secret_habits | newest)
        secret_habits = state.secret_habits.copy()
        secret_habits.pop(self.challenge.character, None)
        habits = state.habits | newest
        return replace(
            state, play=play, secret_play=None, habits=habits, secret_habits=secret_habits, seized=False
        )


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


class Shuffled(NoteEvent, frozen=True, tag="bust.shuffled"):
    def apply(self, state: State) -> State:
        return replace(state, seen=())


class StageCleared(NoteEvent, frozen=True, tag="bust.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, seen=(), pending=(), play=None, secret_play=None, linked=False, seized=False)


class Linked(NoteEvent, frozen=True, tag="bust.linked"):
    linked: bool

    def apply(self, state: State) -> State:
        return replace(state, linked=self.linked)


class Seized(NoteEvent, frozen=True, tag="bust.seized"):
    def apply(self, state: State) -> State:
        return replace(state, seized=True)


class JokersMoved(NoteEvent, frozen=True, tag="bust.jokers"):
    holders: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, jokers=self.holders)


class HouseSet(NoteEvent, frozen=True, tag="bust.house"):
    house: HouseRules

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)


EVENTS = (
    CharacterSaved[Character],
    PendingSet[Challenge],
    Changed,
    ThreatSet,
    PlayBegun,
    Resolved,
    Shuffled,
    StageCleared,
    Linked,
    Seized,
    JokersMoved,
    HouseSet,
)
