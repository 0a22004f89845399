"""Surges of the strongest suit, and the power-ups that they feed."""

from typing import Annotated

from matinee.games.bust.challenge import Plan
from matinee.games.bust.events import change
from matinee.games.bust.fields import Mine
from matinee.games.bust.hand import Hand
from matinee.games.bust.harm import tidy_queue
from matinee.games.bust.picks import hero_for
from matinee.games.bust.state import OUT, POWER_UPS, SURGE_READY, State
from matinee.games.core.kinds import Flag
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# By the rating, then by how many cards are of the suit.
SURGES = {
    2: {2: 1},
    3: {3: 4},
    4: {3: 2, 4: 8},
    5: {4: 6, 5: 12},
    6: {4: 4, 5: 10, 6: 16},
    7: {5: 6, 6: 12, 7: 18},
}
EFFECTS = {
    "Cold Fury": "wounds cost nothing until the fifth level, and those dealt are a level worse",
    "In The Zone": "fights and athletic feats are a card easier",
    "Read And Weep": "no court card explodes, and busts are a degree milder",
    "Deadly Deceit": "the next play against anything that can be fooled is 2 cards easier",
}


def surge_points(hand: Hand, suit_letter: str) -> int:
    row = min(hand.terms.cards, max(SURGES))
    matches = sum(dealt.card[-1] == suit_letter for dealt in hand.cards)
    return SURGES.get(row, {}).get(min(matches, row), 0)


def gather_surge(turn: Turn[State], id: str, plan: Plan, hand: Hand) -> str:
    hero = turn.state.heroes[id]
    dominant, points = hero.sheet.dominant_trait, surge_points(hand, hero.sheet.suit_letter)
    if (
        not points
        or hero.condition.power_up
        or not dominant
        or dominant.name not in (*plan.traits, *plan.halves)
    ):
        return ""
    change(turn, id, surge=hero.condition.surge + points)
    hero = turn.state.heroes[id]
    ready = f": {POWER_UPS[hero.sheet.suit or '']} is ready" if hero.surge_ready else ""
    return f"Surge +{points}, to {hero.surge_meter}{ready}."


def end_power_up(turn: Turn[State], id: str) -> None:
    hero = turn.state.heroes[id]
    note = f"{hero.name}'s {hero.condition.power_up} is over."
    if hero.furious and hero.condition.injury >= OUT and not hero.out:
        change(turn, id, f"{note} Their wounds kill them.", "power-ups", power_up=None, fate="dead")
    else:
        change(turn, id, note, "power-ups", power_up=None)


class Vent(Move, frozen=True):
    """Vent a full surge as the power-up of your strongest suit, or end one that is running."""

    word = "power"
    character: Mine = ""
    end: Annotated[bool, Arg(Flag(), "end it before the scene does", key="end")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        mine = [view.game.heroes[each.id] for each in view.mine]
        if any(hero.surge_ready or hero.condition.power_up for hero in mine):
            return None
        return f"No surge is ready. One must reach {SURGE_READY}."

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        able = [
            each.id
            for each in view.mine
            if (
                turn.state.heroes[each.id].condition.power_up
                if self.end
                else turn.state.heroes[each.id].surge_ready
            )
        ]
        hero = hero_for(view, self.character or (able[0] if len(able) == 1 else ""))
        running = hero.condition.power_up
        if self.end:
            if not running:
                raise Illegal(f"{hero.name} has no power-up running.")
            end_power_up(turn, hero.id)
            tidy_queue(turn)
            return
        if running:
            raise Illegal(f"{hero.name}'s {running} is still running. Add “end” to end it.")
        if not hero.surge_ready or not hero.sheet.suit:
            raise Illegal(
                f"{hero.name}'s surge is at {hero.surge_meter}, and must be raised to {SURGE_READY}."
            )
        if hero.out or ((pending := turn.state.pending(hero.id)) and pending.faced):
            raise Illegal("A surge is vented before a play, by someone who is still standing.")
        power_up = POWER_UPS[hero.sheet.suit]
        change(
            turn,
            hero.id,
            f"{hero.name} powers up. {power_up}: {EFFECTS[power_up]}.",
            "power-ups",
            surge=0,
            power_up=power_up,
        )


MOVES = (Vent,)
