"""Events that the frame and the games both emit."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.events import Event
from matinee.games.core.seats import Roster
from matinee.games.core.story import Line


class Said(Event, frozen=True, tag="said"):
    speaker: str
    text: str
    character: str | None = None

    def lines(self) -> Sequence[Line]:
        return [Line("speech", self.text, self.speaker)]


class Assigned(Event, frozen=True, tag="assigned"):
    """A character goes to a seat, or is set free."""

    part = "roster"
    character: str
    seat: str | None

    def apply(self, state: Roster) -> Roster:
        control = {
            character: seat for character, seat in state.control.items() if character != self.character
        }
        return replace(state, control=control | ({self.character: self.seat} if self.seat else {}))
