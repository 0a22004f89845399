"""What happens at a Scattershot table, as its file holds it."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.events import CharacterSaved, Event, NoteEvent, PendingSet
from matinee.games.core.story import Line, Tone
from matinee.games.scattershot.state import (
    CATASTROPHE,
    TELLING_BLOW,
    Actions,
    Advantage,
    Attempt,
    Character,
    Density,
    Fight,
    House,
    Place,
    Result,
    State,
)
from matinee.games.scattershot.text.rolls import headline, juncture_words, working

RESULTS_KEPT = 12


class _Bookkeeping(NoteEvent, frozen=True, kw_only=True):
    bookkeeping: bool = True


class HouseSet(_Bookkeeping, frozen=True, tag="scattershot.house"):
    house: House

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)


class Charted(_Bookkeeping, frozen=True, tag="scattershot.chart"):
    facet: str
    entries: tuple[str, ...]

    def apply(self, state: State) -> State:
        chart = state.chart | {self.facet: self.entries}
        return replace(state, chart={facet: entries for facet, entries in chart.items() if entries})


class DensitySet(NoteEvent, frozen=True, tag="scattershot.density"):
    """It ends any Mechanical play."""

    density: Density

    def apply(self, state: State) -> State:
        return replace(state, density=self.density, fight=None, pending=() if state.fight else state.pending)


class StageCleared(NoteEvent, frozen=True, tag="scattershot.cleared"):
    def apply(self, state: State) -> State:
        return replace(state, density="general", fight=None, pending=(), results=())


class Rolled(Event, frozen=True, tag="scattershot.rolled"):
    result: Result
    # The density that the roll moves play to, if any.
    density: Density | None = None

    def apply(self, state: State) -> State:
        new = self.result
        fight = replace(state.fight, exchange=new.id) if state.fight and new.attempt.in_turn else state.fight
        # Each audience's results are counted apart, or a secret roll would show by pushing out another.
        alike = [each.id for each in state.results if each.attempt.audience == new.attempt.audience]
        stale = set(alike[: 1 - RESULTS_KEPT]) - {fight.exchange if fight else ""}
        kept = (each for each in state.results if each.id not in stale or each.owed or each.offered)
        return replace(
            state,
            results=(*kept, new),
            fight=fight,
            pending=tuple(each for each in state.pending if each.id != new.id),
            density=self.density or state.density,
        )

    def lines(self) -> Sequence[Line]:
        result = self.result
        rule = "contests" if result.contested else "checks"
        rule = "flurries" if result.attempt.flurry else rule
        rule = {TELLING_BLOW: "telling-blows", CATASTROPHE: "catastrophes"}.get(result.outcome, rule)
        rule = "telling-blows" if result.defender_blow else rule
        tone: Tone = "good" if result.succeeded else "bad"
        line = Line("result", headline(result), "", working(result), tone, rule, begins=result.id)
        owed = (f"Critical Juncture: describe {juncture_words(each)}." for each in result.owed)
        return [line, *(Line("system", text) for text in owed)]


class Amended(_Bookkeeping, frozen=True, tag="scattershot.amended"):
    """A result after an offer, or after its Critical Juncture has been dealt with."""

    result: Result

    def apply(self, state: State) -> State:
        results = (self.result if each.id == self.result.id else each for each in state.results)
        return replace(state, results=tuple(results))


class Bought(Amended, frozen=True, tag="scattershot.bought"):
    def lines(self) -> Sequence[Line]:
        return [Line("result", self.note, tone="good", rule="buying", follows=self.result.id)]


class Sold(Amended, frozen=True, tag="scattershot.sold"):
    def lines(self) -> Sequence[Line]:
        return [Line("result", self.note, tone="good", rule="selling", follows=self.result.id)]


class FightBegan(NoteEvent, frozen=True, tag="scattershot.fight"):
    started_by: str
    order: tuple[Place, ...]

    def apply(self, state: State) -> State:
        return replace(state, fight=Fight(self.started_by, self.order, self.order[0].id))


class Seated(_Bookkeeping, frozen=True, tag="scattershot.seating"):
    seating: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, seating=self.seating)


class _FightChange(NoteEvent, frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, fight=self.changed(state.fight)) if state.fight else state

    def changed(self, fight: Fight) -> Fight:
        raise NotImplementedError


class OrderSet(_FightChange, frozen=True, tag="scattershot.order"):
    order: tuple[Place, ...]

    def changed(self, fight: Fight) -> Fight:
        fight = replace(fight, order=self.order)
        held = (each for each in fight.advantages if {each.holder, each.over} <= set(fight.fighters))
        return replace(fight, advantages=tuple(held))


class TurnPassed(_FightChange, frozen=True, tag="scattershot.passed"):
    round: int
    turn: str
    refreshed: tuple[str, ...]

    def changed(self, fight: Fight) -> Fight:
        actions = {key: used for key, used in fight.actions.items() if key not in self.refreshed}
        return replace(fight, round=self.round, turn=self.turn, actions=actions, exchange="")


class ActionsSet(_FightChange, frozen=True, tag="scattershot.actions"):
    character: str
    actions: Actions

    def changed(self, fight: Fight) -> Fight:
        return replace(fight, actions=fight.actions | {self.character: self.actions})


class ExchangeEnded(_FightChange, frozen=True, tag="scattershot.exchange-ended"):
    def changed(self, fight: Fight) -> Fight:
        return replace(fight, exchange="")


class AdvantageSet(_FightChange, frozen=True, tag="scattershot.advantage"):
    advantage: Advantage

    def changed(self, fight: Fight) -> Fight:
        pairs = {(each.holder, each.over): each for each in (*fight.advantages, self.advantage)}
        return replace(fight, advantages=tuple(each for each in pairs.values() if each.points))


class ScopeSet(_FightChange, frozen=True, tag="scattershot.scope"):
    scope: str

    def changed(self, fight: Fight) -> Fight:
        return replace(fight, scope=self.scope)


EVENTS = (
    CharacterSaved[Character],
    PendingSet[Attempt],
    HouseSet,
    Charted,
    DensitySet,
    StageCleared,
    Rolled,
    Amended,
    Bought,
    Sold,
    FightBegan,
    Seated,
    OrderSet,
    TurnPassed,
    ActionsSet,
    ExchangeEnded,
    AdvantageSet,
    ScopeSet,
)
