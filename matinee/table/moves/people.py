"""Who sits at the table, and who plays whom."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.core.common import Assigned
from matinee.games.core.events import Event
from matinee.games.core.kinds import Name
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, Person, Role, Roster, Seat
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.text import fold

# The id of the person at the keyboard where the table was made.
HOST = "host"


class Seated(Event, frozen=True, tag="seated"):
    part = "roster"
    person: Person
    seat: Seat

    def apply(self, state: Roster) -> Roster:
        people, seats = state.people | {self.person.id: self.person}, state.seats | {self.seat.id: self.seat}
        return replace(state, people=people, seats=seats)

    def lines(self) -> Sequence[Line]:
        return () if self.person.id == HOST else [Line("system", f"{self.person.name} takes a seat.")]


class Found(Move, frozen=True):
    """Seat the host at a new table."""

    def decide(self, turn: Turn[Any]) -> None:
        gm_title = turn.rules.gm_title
        seat = Seat(turn.new_id(), HOST, "gm" if gm_title else "player")
        turn.emit(Seated(Person(HOST, gm_title or "Host", host=True), seat), EVERYONE)


class Admit(Move, frozen=True):
    """Seat a new person, and hand them a character if one is named."""

    who = Who.GM_OR_HOST
    entry = "admin"
    person: str
    name: Annotated[str, Arg(Name())]
    role: Role = "player"
    character: str | None = None

    def decide(self, turn: Turn[Any]) -> None:
        if any(fold(person.name) == fold(self.name) for person in turn.table.roster.people.values()):
            raise Illegal(f"Someone at this table is already called {self.name}.")
        seat = Seat(turn.new_id(), self.person, self.role)
        turn.emit(Seated(Person(self.person, self.name), seat), EVERYONE)
        if self.character:
            turn.emit(Assigned(self.character, seat.id), EVERYONE)


MOVES = (Admit,)
EVENTS = (Seated,)
