"""What happens to the cast, the house rules and the rolls. Mechanical play has its own events."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from matinee.games.core.events import Event
from matinee.games.core.story import Line, LineKind
from matinee.games.scattershot.mib import CATASTROPHE, TELLING_BLOW
from matinee.games.scattershot.result import Attempt, Result
from matinee.games.scattershot.state import Density, House, Member, State
from matinee.games.scattershot.wording import headline, juncture_words, working

RESULTS_KEPT = 12


class Noted(Event, frozen=True, kw_only=True):
    """An event that the story tells of in one sentence, if at all."""

    # Bookkeeping is "system", which exports leave out.
    kind: ClassVar[LineKind] = "note"
    note: str = ""

    def lines(self) -> Sequence[Line]:
        return [Line(self.kind, self.note)] if self.note else ()


class MemberSet(Noted, frozen=True, tag="scattershot.member"):
    member: Member

    def apply(self, state: State) -> State:
        return replace(state, members=state.members | {self.member.id: self.member})


class SheetEdited(MemberSet, frozen=True, tag="scattershot.sheet"):
    kind = "system"


class Dismissed(Noted, frozen=True, tag="scattershot.dismissed"):
    character: str

    def apply(self, state: State) -> State:
        members = {key: member for key, member in state.members.items() if key != self.character}
        results = tuple(result for result in state.results if not result.attempt.involves(self.character))
        seating = tuple(each for each in state.seating if each != self.character)
        return replace(state, members=members, results=results, seating=seating)


class HouseSet(Noted, frozen=True, tag="scattershot.house"):
    kind = "system"
    house: House

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)


class Charted(Noted, frozen=True, tag="scattershot.chart"):
    kind = "system"
    facet: str
    entries: tuple[str, ...]

    def apply(self, state: State) -> State:
        chart = state.chart | {self.facet: self.entries}
        return replace(state, chart={facet: entries for facet, entries in chart.items() if entries})


class DensitySet(Noted, frozen=True, tag="scattershot.density"):
    """It ends any Mechanical play."""

    density: Density

    def apply(self, state: State) -> State:
        engagement = None if state.fight else state.engagement
        return replace(state, density=self.density, fight=None, engagement=engagement)


class StageCleared(Noted, frozen=True, tag="scattershot.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, density="general", fight=None, engagement=None, results=())


class Engaged(Noted, frozen=True, tag="scattershot.engaged"):
    kind = "system"
    attempt: Attempt

    def apply(self, state: State) -> State:
        return replace(state, engagement=self.attempt)


class Disengaged(Noted, frozen=True, tag="scattershot.disengaged"):
    def apply(self, state: State) -> State:
        return replace(state, engagement=None)


class Rolled(Event, frozen=True, tag="scattershot.rolled"):
    result: Result

    def apply(self, state: State) -> State:
        new = self.result
        fight = replace(state.fight, exchange=new.id) if state.fight and new.attempt.in_turn else state.fight
        # Each audience's results are counted apart, or a secret roll would show by pushing out another.
        alike = [each.id for each in state.results if each.attempt.audience == new.attempt.audience]
        stale = set(alike[: 1 - RESULTS_KEPT]) - {fight.exchange if fight else ""}
        kept = (each for each in state.results if each.id not in stale or each.owed or each.offered)
        answered = state.engagement is not None and state.engagement.id == new.id
        return replace(
            state,
            results=(*kept, new),
            fight=fight,
            engagement=None if answered else state.engagement,
            density=state.density if new.secret else "specific",
        )

    def lines(self) -> Sequence[Line]:
        result = self.result
        rule = "contests" if result.contested else "checks"
        rule = "flurries" if result.attempt.flurry else rule
        rule = {TELLING_BLOW: "telling-blows", CATASTROPHE: "catastrophes"}.get(result.outcome, rule)
        line = Line(
            "result", headline(result), "", working(result), "good" if result.succeeded else "bad", rule
        )
        owed = (f"Critical Juncture: describe {juncture_words(each)}." for each in result.owed)
        return [line, *(Line("system", text) for text in owed)]


class Amended(Noted, frozen=True, tag="scattershot.amended"):
    """A result after an offer, or after its Critical Juncture has been dealt with."""

    kind = "system"
    result: Result

    def apply(self, state: State) -> State:
        results = (self.result if each.id == self.result.id else each for each in state.results)
        return replace(state, results=tuple(results))


class Bought(Amended, frozen=True, tag="scattershot.bought"):
    def lines(self) -> Sequence[Line]:
        return [Line("result", self.note, tone="good", rule="buying")]


class Sold(Amended, frozen=True, tag="scattershot.sold"):
    def lines(self) -> Sequence[Line]:
        return [Line("result", self.note, tone="good", rule="selling")]


EVENTS = (
    MemberSet,
    SheetEdited,
    Dismissed,
    HouseSet,
    Charted,
    DensitySet,
    StageCleared,
    Engaged,
    Disengaged,
    Rolled,
    Amended,
    Bought,
    Sold,
)
