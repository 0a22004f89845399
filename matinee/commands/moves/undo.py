"""Undo and redo. They add entries, and erase nothing."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.core.events import Event
from matinee.games.core.kinds import Flag
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import PastMove, View


class Undone(Event, frozen=True, tag="undone"):
    target: int
    by: str
    summary: str

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"{self.by} undid {_quoted(self.summary)}.")]


class Redone(Event, frozen=True, tag="redone"):
    target: int
    by: str
    summary: str

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"{self.by} redid {_quoted(self.summary)}.")]


def _quoted(summary: str) -> str:
    return f"“{summary}”" if summary else "a move"


def _announce(turn: Turn, event: type[Undone | Redone], past: PastMove) -> None:
    """Tell everyone, unless the move was one that the table never saw."""
    summary = past.public_summary or past.summary
    audience = EVERYONE if summary == past.public_summary else Audience(people=(turn.me.person,))
    turn.emit(event(past.entry, turn.me.name, summary), audience)


class Undo(Move, frozen=True):
    """Take back the newest move. What people have said stays in the story."""

    word = "undo"
    entry = "admin"
    anyway: Annotated[bool, Arg(Flag(), "even though it is someone else's", key="anyway")] = False
    # The entry that the person saw as the newest.
    target: int | None = None

    @classmethod
    def barred(cls, view: View) -> str | None:
        past, me = view.last_move, view.me
        judge = f"the {view.rules.gm_title or 'host'}"
        if past is None:
            return "There is no move to undo."
        if me.gm or me.host:
            return None
        if past.person != me.person:
            return f"The newest move is not yours, so only {judge} can undo it."
        return (
            f"That move showed cards, dice or a secret, so only {judge} can undo it."
            if past.revealed
            else None
        )

    def decide(self, turn: Turn) -> None:
        past = turn.last_move
        if past is None or self.target not in (None, past.entry):
            raise Illegal("Someone has moved since, so nothing was undone. Look, and try again.")
        if past.person != turn.me.person and not self.anyway:
            question = f"Undo {_quoted(past.summary)}, by {turn.table.roster.people[past.person].name}?"
            raise Unconfirmed(question, "Type /undo anyway.", Undo(True, past.entry))
        _announce(turn, Undone, past)


class Redo(Move, frozen=True):
    """Put back the move that was undone, with the same outcome."""

    word = "redo"
    entry = "admin"

    @classmethod
    def barred(cls, view: View) -> str | None:
        past, me = view.undone_move, view.me
        if past is None:
            return "There is no move to redo."
        return None if me.gm or me.host or past.person == me.person else "You can redo only what you undid."

    def decide(self, turn: Turn) -> None:
        assert turn.undone_move is not None
        _announce(turn, Redone, turn.undone_move)


MOVES = (Undo, Redo)
EVENTS = (Undone, Redone)
