"""Table talk, which a game may also make of a plain line."""

from collections.abc import Sequence
from typing import Annotated, Any

from matinee.games.core.events import Event
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.seats import EVERYONE
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn


class SaidAside(Event, frozen=True, tag="aside"):
    speaker: str
    text: str

    def lines(self) -> Sequence[Line]:
        return [Line("aside", self.text, self.speaker)]


class Aside(Move, frozen=True):
    """Talk out of character. It stays out of the exported story."""

    word = "ooc"
    who = Who.ANYONE
    entry = "talk"
    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn[Any]) -> None:
        turn.emit(SaidAside(turn.me.name, self.text), EVERYONE)
