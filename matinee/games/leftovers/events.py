"""What happens at a Leftovers table, as its file holds it."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.events import CharacterSaved, Event, NoteEvent, PendingSet
from matinee.games.core.story import Line
from matinee.games.leftovers.state import Attempt, Character, Staged, State, Trial
from matinee.games.leftovers.text.rolls import TONES, purpose_words, result_words, result_working


class TraitsListed(NoteEvent, frozen=True, tag="leftovers.traits"):
    traits: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, traits=self.traits)


class Rolled(Event, frozen=True, tag="leftovers.rolled"):
    staged: Staged

    def apply(self, state: State) -> State:
        others = (each for each in state.staged if each.audience != self.staged.audience)
        return replace(state, staged=(*others, self.staged))

    def lines(self) -> Sequence[Line]:
        roll = self.staged.roll
        text, detail = result_words(roll), result_working(roll)
        rule = "contests" if roll.rival else "rolling"
        return [Line("result", text, detail=detail, tone=TONES[roll.outcome], rule=rule)]


class Ruled(Event, frozen=True, tag="leftovers.ruled"):
    """An outcome that was reached without Matinee's dice."""

    name: str
    outcome: str
    purpose: str

    def lines(self) -> Sequence[Line]:
        text = f"{self.name}{purpose_words(self.purpose)}: {self.outcome}."
        return [Line("result", text, tone=TONES[self.outcome], rule="rolling")]


class StageCleared(Event, frozen=True, tag="leftovers.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, pending=(), staged=())


class TrialSet(Event, frozen=True, tag="leftovers.trial"):
    trial: Trial

    def apply(self, state: State) -> State:
        return replace(state, trial=self.trial)


EVENTS = (CharacterSaved[Character], PendingSet[Attempt], TraitsListed, Rolled, Ruled, StageCleared, TrialSet)
