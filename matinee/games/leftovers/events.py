"""What happens at a Leftovers table, as its file holds it."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.events import Event
from matinee.games.core.story import Line
from matinee.games.leftovers import wording
from matinee.games.leftovers.state import Attempt, Being, Staged, State, Trial


class Saved(Event, frozen=True, tag="leftovers.saved"):
    """A survivor or a threat arrives or changes."""

    being: Being
    news: str = ""
    # News with no rule behind it is bookkeeping, which exports leave out.
    rule: str = ""

    def apply(self, state: State) -> State:
        return replace(state, beings=state.beings | {self.being.id: self.being})

    def lines(self) -> Sequence[Line]:
        return [Line("note" if self.rule else "system", self.news, rule=self.rule)] if self.news else ()


class Left(Event, frozen=True, tag="leftovers.left"):
    who: str
    name: str

    def apply(self, state: State) -> State:
        beings = {id: being for id, being in state.beings.items() if id != self.who}
        attempts = tuple(attempt for attempt in state.attempts if not attempt.involves(self.who))
        return replace(state, beings=beings, attempts=attempts)

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.name} leaves the story.")] if self.name else ()


class TraitsListed(Event, frozen=True, tag="leftovers.traits"):
    traits: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, traits=self.traits)

    def lines(self) -> Sequence[Line]:
        return [Line("system", wording.trait_list_words(self.traits), rule="traits")]


class Attempted(Event, frozen=True, tag="leftovers.attempted"):
    attempt: Attempt
    news: str

    def apply(self, state: State) -> State:
        return replace(state, attempts=(*state.attempts, self.attempt))

    def lines(self) -> Sequence[Line]:
        return [Line("system", self.news, rule="asking")] if self.news else ()


class Closed(Event, frozen=True, tag="leftovers.closed"):
    """A waiting roll is answered, replaced or called off."""

    attempt: str
    news: str = ""

    def apply(self, state: State) -> State:
        return replace(state, attempts=tuple(each for each in state.attempts if each.id != self.attempt))

    def lines(self) -> Sequence[Line]:
        return [Line("system", self.news)] if self.news else ()


class Rolled(Event, frozen=True, tag="leftovers.rolled"):
    staged: Staged

    def apply(self, state: State) -> State:
        others = (each for each in state.staged if each.audience != self.staged.audience)
        return replace(state, staged=(*others, self.staged))

    def lines(self) -> Sequence[Line]:
        roll = self.staged.roll
        text, detail = wording.result_words(roll), wording.result_working(roll)
        rule = "contests" if roll.rival else "rolling"
        return [Line("result", text, detail=detail, tone=wording.TONES[roll.outcome], rule=rule)]


class Ruled(Event, frozen=True, tag="leftovers.ruled"):
    """An outcome that was reached without Matinee's dice."""

    name: str
    outcome: str
    purpose: str

    def lines(self) -> Sequence[Line]:
        text = f"{self.name}{wording.purpose_words(self.purpose)}: {self.outcome}."
        return [Line("result", text, tone=wording.TONES[self.outcome], rule="rolling")]


class StageCleared(Event, frozen=True, tag="leftovers.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, attempts=(), staged=())


class TrialSet(Event, frozen=True, tag="leftovers.trial"):
    trial: Trial

    def apply(self, state: State) -> State:
        return replace(state, trial=self.trial)


EVENTS = (Saved, Left, TraitsListed, Attempted, Closed, Rolled, Ruled, StageCleared, TrialSet)
