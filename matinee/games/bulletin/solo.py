"""A short book for one author: no votes, lists or draft, and a Chapter to each Act."""

from matinee.games.bulletin.events.setup import PremiseSet, Titled
from matinee.games.bulletin.moves.characters import add_author
from matinee.games.bulletin.moves.flow import carry_on, roll_events
from matinee.games.bulletin.rules.ideas import full_title, ideas
from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import Column, State
from matinee.games.core.adventure import Goal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo
from matinee.games.core.turn import Turn


class SoloBulletin(Solo[State]):
    def begin_without_gm(self, turn: Turn[State], goal: Goal) -> None:
        add_author(turn, turn.chance.rng.choice(ideas().pen_names))
        cast: dict[str, Column] = {name: "pro" for name, stock in STOCK.items() if stock.must_be_in_play}
        turn.emit(PremiseSet(goal, cast | {goal.villain: "vil"}), EVERYONE)
        turn.emit(Titled(full_title(turn.state, goal.title[0].lower() + goal.title[1:])), EVERYONE)
        carry_on(turn)
        roll_events(turn)
        carry_on(turn)


SOLO = SoloBulletin()
