"""Surges of the strongest suit, and the power-ups that they feed."""

from typing import Annotated

from matinee.games.bust.moves.challenge_fields import Mine
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.queue import tidy_queue
from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.surges import EFFECTS, surge_points
from matinee.games.bust.state.challenge import Plan
from matinee.games.bust.state.characters import OUT, POWER_UPS, SURGE_READY
from matinee.games.bust.state.hand import Hand
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Flag
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def gather_surge(turn: Turn[State], id: str, plan: Plan, hand: Hand) -> str:
    character = turn.state.characters[id]
    dominant, points = character.sheet.dominant_trait, surge_points(hand, character.sheet.suit_letter)
    if (
        not points
        or character.condition.power_up
        or not dominant
        or dominant.name not in (*plan.traits, *plan.halves)
    ):
        return ""
    change(turn, id, surge=character.condition.surge + points)
    character = turn.state.characters[id]
    ready = f": {POWER_UPS[character.sheet.suit or '']} is ready" if character.surge_ready else ""
    return f"Surge +{points}, to {character.surge_meter}{ready}."


def end_power_up(turn: Turn[State], id: str) -> None:
    character = turn.state.characters[id]
    note = f"{character.name}'s {character.condition.power_up} is over."
    if character.furious and character.condition.injury >= OUT and not character.out:
        change(turn, id, f"{note} Their wounds kill them.", "power-ups", power_up=None, fate="dead")
    else:
        change(turn, id, note, "power-ups", power_up=None)


class Vent(Move, frozen=True):
    """Vent a full surge as the power-up of your strongest suit, or end one that is running."""

    word = "power"
    example = "/power Mara"
    character: Mine = ""
    end: Annotated[bool, Arg(Flag(), "end it before the scene does", key="end")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        mine = [view.game.characters[each.id] for each in view.mine]
        if any(character.surge_ready or character.condition.power_up for character in mine):
            return None
        return f"No surge is ready. A power-up needs a surge of {SURGE_READY}."

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        able = [
            each.id
            for each in view.mine
            if (
                turn.state.characters[each.id].condition.power_up
                if self.end
                else turn.state.characters[each.id].surge_ready
            )
        ]
        character = character_for(view, self.character or (able[0] if len(able) == 1 else ""))
        running = character.condition.power_up
        if self.end:
            if not running:
                raise Illegal(f"{character.name} has no power-up running.")
            end_power_up(turn, character.id)
            tidy_queue(turn)
            return
        if running:
            raise Illegal(f"{character.name}'s {running} is still running. Add “end” to end it.")
        if not character.surge_ready or not character.sheet.suit:
            raise Illegal(
                f"{character.name}'s surge is at {character.surge_meter}, "
                f"and must be raised to {SURGE_READY}."
            )
        if character.out or ((pending := turn.state.challenge_of(character.id)) and pending.faced):
            raise Illegal("A surge is vented before a play, by someone who is still standing.")
        power_up = POWER_UPS[character.sheet.suit]
        change(
            turn,
            character.id,
            f"{character.name} powers up. {power_up}: {EFFECTS[power_up]}.",
            "power-ups",
            surge=0,
            power_up=power_up,
        )


MOVES = (Vent,)
