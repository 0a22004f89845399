"""A short book for one author: no votes, lists or draft, and a Chapter to each Act."""

from matinee.games.bulletin import flow
from matinee.games.bulletin.authors import add_author
from matinee.games.bulletin.lore import STOCK, ideas
from matinee.games.bulletin.plotting import full_title
from matinee.games.bulletin.setup_events import PremiseSet, Titled
from matinee.games.bulletin.state import Column, Novel
from matinee.games.core.adventure import Goal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo
from matinee.games.core.turn import Turn


class SoloBulletin(Solo[Novel, Novel]):
    def begin_without_gm(self, turn: Turn[Novel], goal: Goal) -> None:
        add_author(turn, turn.chance.rng.choice(ideas().pen_names))
        cast: dict[str, Column] = {name: "pro" for name, stock in STOCK.items() if stock.must_be_in_play}
        turn.emit(PremiseSet(goal, cast | {goal.villain: "vil"}), EVERYONE)
        turn.emit(Titled(full_title(turn.state, goal.title[0].lower() + goal.title[1:])), EVERYONE)
        flow.carry_on(turn)
        flow.roll_events(turn)
        flow.carry_on(turn)


SOLO = SoloBulletin()
