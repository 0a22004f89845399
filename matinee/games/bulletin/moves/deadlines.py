"""The time after which the table stops waiting for an absent author."""

import re
from collections.abc import Collection
from typing import Annotated

from matinee.games.bulletin.events.by_post import DeadlineSet, MissedSet
from matinee.games.bulletin.events.setup import AwaySet, ThemesAgreed
from matinee.games.bulletin.moves.base import AuthorsMove, signature
from matinee.games.bulletin.moves.flow import begin_turn, carry_on, end_chapter
from matinee.games.bulletin.moves.shortcuts import fill_step
from matinee.games.bulletin.rules.deadlines import MISSES_UNTIL_AWAY, overdue
from matinee.games.bulletin.state import Author, State, Step
from matinee.games.bulletin.text.terms import TIME_UNITS, duration_text
from matinee.games.core.kinds import Context, Kind, Option
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold, shortened

_LONGEST = 30 * TIME_UNITS["day"]
_OUTCOMES: dict[Step, str] = {
    "themes": "they are taken to agree",
    "locations": "Matinee fills their list",
    "sheet": "Matinee places their Chapter",
    "draft": "Matinee drafts for them",
    "story": "their turn passes",
}


class Duration(Kind[int]):
    """Seconds, typed as `2 days`, `12h` or `off`."""

    placeholder = "TIME|off"

    def read(self, text: str, context: Context) -> int:
        if fold(text) == "off":
            return 0
        if found := re.fullmatch(r"([1-9][0-9]{0,5}) ?([a-z]+?)s?", fold(text)):
            for unit, seconds in TIME_UNITS.items():
                if unit.startswith(found[2]) or (unit, found[2]) == ("hour", "hr"):
                    return self.check(int(found[1]) * seconds, context)
        raise Malformed(f"“{shortened(text)}” is not a time such as 2 days, 12 hours or 30 minutes, or off.")

    def check(self, value: int, context: Context) -> int:
        if not 0 <= value <= _LONGEST or value % TIME_UNITS["minute"]:
            raise Illegal(f"A deadline is from 1 minute to {duration_text(_LONGEST)}.")
        return value

    def write(self, value: int, context: Context) -> str:
        return duration_text(value) if value else "off"

    def options(self, context: Context) -> list[Option[int]]:
        times = (minutes * TIME_UNITS["minute"] for minutes in (1440, 2880, 10080, 720, 60, 5, 0))
        return [Option(each, self.write(each, context)) for each in times]


class SetDeadline(AuthorsMove, frozen=True):
    """Set how long a hosted table waits for an author who is not connected, before their turn passes."""

    word = "deadline"
    example = "/deadline 12h"
    time: Annotated[int, Arg(Duration(), "such as 2 days or 12 hours, counted from the last move")]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return "The book is finished. /read shows it." if view.game.stage == "end" else None

    def make(self, turn: Turn[State]) -> None:
        if self.time == turn.state.deadline:
            raise Illegal("That is the deadline already." if self.time else "This table has no deadline.")
        news = "lifts the deadline"
        if self.time:
            news = f"sets a deadline: an absent author's turn passes after {duration_text(self.time)}"
        turn.emit(DeadlineSet(self.time, note=f"{signature(turn)} {news}.", rule="by-post"), EVERYONE)


class MissDeadline(Move, frozen=True):
    """Go on without these authors. The turn timer makes it, in the host's name."""

    who = Who.GM_OR_HOST
    authors: tuple[str, ...]
    # The newest entry when the time ran out.
    after: int

    def decide(self, turn: Turn[State]) -> None:
        if turn.entry != self.after + 1:
            raise Illegal("Someone has moved since the time ran out.")
        step = turn.state.step
        for author in map(turn.state.author, self.authors):
            waited = f"The table has waited {duration_text(turn.state.deadline)} for {author.name}"
            note = f"{waited}, so {_OUTCOMES[step]}."
            turn.emit(MissedSet(author.id, author.missed + 1, note=note, rule="by-post"), EVERYONE)
            _go_on_without(turn, author, step)
            if author.missed + 1 >= MISSES_UNTIL_AWAY:
                turn.emit(AwaySet(author.id, author.name, away=True), EVERYONE)
        carry_on(turn)


def _go_on_without(turn: Turn[State], author: Author, step: Step) -> None:
    if step == "themes":
        turn.emit(ThemesAgreed((author.id,)), EVERYONE)
    elif step != "story":
        fill_step(turn, author.id)
    elif turn.state.turn.hooked:
        end_chapter(turn)
    else:
        begin_turn(turn, turn.state.next_present(author.id))


def missed_deadline(state: State, connected: Collection[str], after: int) -> Move | None:
    late = overdue(state, connected)
    return MissDeadline(tuple(author.id for author in late), after) if late else None


MOVES = (SetDeadline, MissDeadline)
