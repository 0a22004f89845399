"""Starting the next game session, and telling what happened in the last."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.desk import Desk
from matinee.games.core.events import Event
from matinee.games.core.kinds import Name, Number
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.sessions import MOST_SESSIONS, GameSession
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

SESSION_NUMBER = Number(1, MOST_SESSIONS, "The session")


class SessionBegun(Event, frozen=True, tag="session"):
    part = "desk"
    number: int
    title: str
    # Those of the session that it ends.
    wounds: tuple[str, ...] = ()

    def apply(self, state: Desk) -> Desk:
        ended = replace(state.session, wounds=self.wounds)
        return replace(state, sessions=(*state.sessions[:-1], ended, GameSession(self.number, self.title)))

    def lines(self) -> Sequence[Line]:
        return [Line("heading", GameSession(self.number, self.title).heading, session=self.number)]


def numbered_session(desk: Desk, number: int) -> GameSession:
    if not 1 <= number <= len(desk.sessions):
        raise Illegal(f"There is no session {number}. This table is in session {desk.session.number}.")
    return desk.sessions[number - 1]


class NextSession(Move, frozen=True):
    """Start the next game session. The first needs no command."""

    word = "session"
    example = "/session The Lighthouse"
    who = Who.GM_OR_HOST
    title: Annotated[str, Arg(Name("TITLE"))] = ""

    def decide(self, turn: Turn) -> None:
        from matinee.commands.recap import wounds_of

        number = turn.table.desk.session.number + 1
        if number > MOST_SESSIONS:
            raise Illegal(f"This table has had {MOST_SESSIONS:,} sessions, which is the limit.")
        turn.emit(SessionBegun(number, self.title, wounds_of(turn.view())), EVERYONE)


class Previously(Look, frozen=True):
    """Recap the last game session, or the one whose number you give."""

    word = "previously"
    example = "/previously 1"
    session: Annotated[
        int | None, Arg(SESSION_NUMBER, "which session; the present one is recapped so far")
    ] = None

    def answer(self, view: View) -> Sequence[str]:
        from matinee.commands.recap import recap_of

        session = numbered_session(view.desk, self.session or max(1, view.desk.session.number - 1))
        if not (lines := recap_of(view, session)):
            return [f"Nothing has happened in session {session.number}."]
        return [f"{'So far' if session is view.desk.session else 'Previously'}, in {session.heading}", *lines]


MOVES = (NextSession, Previously)
EVENTS = (SessionBegun,)
