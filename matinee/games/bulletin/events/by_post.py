"""What lets a table write on while its authors are elsewhere: standing picks, and a deadline."""

from msgspec.structs import replace

from matinee.games.bulletin.state import AutoPicks, State
from matinee.games.core.events import NoteEvent


class AutoSet(NoteEvent, frozen=True, tag="bulletin.auto-set"):
    author: str
    picks: AutoPicks

    def apply(self, state: State) -> State:
        return state.with_author(self.author, auto=self.picks)


class DeadlineSet(NoteEvent, frozen=True, tag="bulletin.deadline-set"):
    seconds: int

    def apply(self, state: State) -> State:
        return replace(state, deadline=self.seconds)


class MissedSet(NoteEvent, frozen=True, tag="bulletin.missed-set"):
    author: str
    missed: int

    def apply(self, state: State) -> State:
        return state.with_author(self.author, missed=self.missed)


EVENTS = (AutoSet, DeadlineSet, MissedSet)
