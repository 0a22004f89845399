"""The table's house rules."""

from typing import Annotated

from matinee.games.bsu.events import HouseRuled
from matinee.games.bsu.state import House, State
from matinee.games.core.kinds import Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn

_SWITCH = Words("setting", ("on", "off"))


class SetHouseRules(Move, frozen=True):
    """Choose whether there is a fourth star, and whether Karma relief is capped."""

    word = "house"
    example = "/house fourth-star off"
    who = Who.GM
    fourth_star: Annotated[
        str, Arg(_SWITCH, "survivors rise to four in a sequel (on)", key="fourth-star")
    ] = ""
    relief_cap: Annotated[str, Arg(_SWITCH, "shed one Karma an action at most (off)", key="relief-cap")] = ""

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.house
        fourth_star = self.fourth_star == "on" if self.fourth_star else old.fourth_star
        relief_cap = self.relief_cap == "on" if self.relief_cap else old.relief_cap
        stars = "four stars" if fourth_star else "three stars"
        relief = "one Karma an action" if relief_cap else "one Karma each time"
        note = f"House rules: {stars} at most, and a weakness sheds {relief}."
        turn.emit(
            HouseRuled(House(fourth_star, relief_cap), note=note, rule="house", bookkeeping=True), EVERYONE
        )


MOVES = (SetHouseRules,)
