"""What happens in Mechanical play."""

from msgspec.structs import replace

from matinee.games.scattershot.events import Noted
from matinee.games.scattershot.state import Actions, Advantage, Fight, Place, State


class FightBegan(Noted, frozen=True, tag="scattershot.fight"):
    started_by: str
    order: tuple[Place, ...]

    def apply(self, state: State) -> State:
        return replace(state, fight=Fight(self.started_by, self.order, self.order[0].id))


class Seated(Noted, frozen=True, tag="scattershot.seating"):
    kind = "system"
    seating: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, seating=self.seating)


class _FightChange(Noted, frozen=True):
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
    kind = "system"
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


EVENTS = (FightBegan, Seated, OrderSet, TurnPassed, ActionsSet, ExchangeEnded, AdvantageSet, ScopeSet)
