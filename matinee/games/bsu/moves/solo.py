"""The two moves of a player who has no Director: to roll, and to stand."""

from msgspec.structs import replace

from matinee.games.bsu.events import Stood
from matinee.games.bsu.moves.results import InAction
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.rules.solo_scenes import damage_is_due, earned_a_bonus, stock_for
from matinee.games.bsu.state import STUNTS, State
from matinee.games.core.adventure import Adventure
from matinee.games.core.moves import Move
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_NOT_SOLO = "That is for a scene of a solo game. At this table the Director calls the action."


class RollOn(Move, frozen=True):
    """Playing alone, roll the next action, or the damage roll that is due."""

    word = "roll"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.adventure and view.desk.adventure.now):
            return f"{_NOT_SOLO} /dice rolls any dice."
        return "These dice are not settled yet. /stand ends the action." if view.game.open_action else None

    def decide(self, turn: Turn[State]) -> None:
        adventure, last = turn.table.desk.adventure, turn.state.action
        assert adventure and adventure.now
        spent = list(last.spent if last else ())
        if last and earned_a_bonus(last, adventure.hero):
            spent = [each for each in spent if each.holder != adventure.hero or each.hindering]
        if damage_is_due(last, adventure.hero):
            replace(damage_roll(turn, adventure), spent=tuple(spent)).decide(turn)
            return
        foes = tuple(each.id for each in turn.state.npcs if each.able)
        kind = next(each for each in STUNTS if each == adventure.now.kind)
        StartAction((adventure.hero,), foes, kind, spent=tuple(spent)).decide(turn)
        # Nobody is there to hear the Director's reminders.
        turn.warnings.clear()


def damage_roll(turn: Turn[State], adventure: Adventure) -> RollDamage:
    assert adventure.now
    wound = turn.chance.rng.choice(stock_for(adventure.now.kind).wounds)
    return RollDamage((adventure.hero,), wound, anyway=True)


class Stand(InAction, frozen=True):
    """Playing alone, leave the dice as they lie. The opposition may answer before the action ends."""

    word = "stand"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.adventure and view.desk.adventure.now):
            return _NOT_SOLO
        return None if view.game.open_action else "No dice are on the table. /roll rolls them."

    def decide(self, turn: Turn[State]) -> None:
        self.action_in(turn)
        turn.emit(Stood(), EVERYONE)


MOVES = (RollOn, Stand)
