"""Table talk: chat out of character. A game may also treat a line with no slash as this."""

from typing import Annotated

from matinee.games.core.events import SaidAside
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


class Aside(Move, frozen=True):
    """Talk out of character. It stays out of the exported story."""

    word = "ooc"
    example = "/ooc Back in five minutes."
    who = Who.ANYONE
    entry = "talk"
    private_or_talk = True
    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn) -> None:
        turn.emit(SaidAside(turn.me.name, self.text), EVERYONE)
