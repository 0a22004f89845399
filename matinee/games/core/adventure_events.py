"""The events of solo play."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, Drawn
from matinee.games.core.career import ADVENTURES_REMEMBERED, Standing
from matinee.games.core.desk import Desk
from matinee.games.core.events import Event
from matinee.games.core.story import Line, Tone
from matinee.games.core.upgrades import Json


class AdventureSet(Event, frozen=True, tag="adventure"):
    part = "desk"
    adventure: Adventure

    def apply(self, state: Desk) -> Desk:
        return replace(state, adventure=self.adventure)


class ClocksMarked(Event, frozen=True, tag="clocks-marked"):
    part = "desk"
    progress: int
    trouble: int

    def apply(self, state: Desk) -> Desk:
        assert state.adventure is not None
        return replace(
            state, adventure=replace(state.adventure, progress=self.progress, trouble=self.trouble)
        )


class AdventureBegun(Event, frozen=True, tag="adventure-begun"):
    number: int
    title: str

    def lines(self) -> Sequence[Line]:
        return [Line("heading", f"Adventure {self.number}: {self.title}", tag="part")]


class AdventureEnded(Event, frozen=True, tag="adventure-ended"):
    title: str

    def lines(self) -> Sequence[Line]:
        return [Line("heading", self.title)]


class MemoryTurned(Event, frozen=True, tag="memory-turned"):
    """What is used from now on belongs to another adventure. A new table is told of those at others."""

    part = "desk"
    elsewhere: tuple[tuple[str, ...], ...] = ()

    def apply(self, state: Desk) -> Desk:
        seen = (*filter(None, state.career.seen), *self.elsewhere, ())[-ADVENTURES_REMEMBERED:]
        return replace(state, career=replace(state.career, seen=seen))


class Used(Event, frozen=True, tag="used"):
    part = "desk"
    key: str

    def apply(self, state: Desk) -> Desk:
        *earlier, now = state.career.seen
        return replace(state, career=replace(state.career, seen=(*earlier, (*now, self.key))))


class StandingSet(Event, frozen=True, tag="standing-set"):
    part = "desk"
    page: str
    standing: Standing

    def apply(self, state: Desk) -> Desk:
        standing = state.career.standing | {self.page: self.standing}
        return replace(state, career=replace(state.career, standing=standing))


class HeroMeasured(Event, frozen=True, tag="hero-measured"):
    part = "desk"
    sheet: Json

    def apply(self, state: Desk) -> Desk:
        return replace(state, career=replace(state.career, measure=self.sheet))


class Told(Drawn, frozen=True, tag="told"):
    """A goal, a lead or the like. An export leaves off its label, and keeps it as part of the story."""

    def lines(self) -> Sequence[Line]:
        return [replace(line, tag="told") for line in super().lines()]


class Tried(Event, frozen=True, tag="tried"):
    """A challenge of the player's own, settled by one roll or hand."""

    text: str
    working: str
    tone: Tone

    def lines(self) -> Sequence[Line]:
        return [Line("result", self.text, detail=self.working, tone=self.tone)]


EVENTS = (
    AdventureSet,
    ClocksMarked,
    AdventureBegun,
    AdventureEnded,
    MemoryTurned,
    Used,
    StandingSet,
    HeroMeasured,
    Told,
    Tried,
)
