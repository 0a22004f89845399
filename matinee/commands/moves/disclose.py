"""Showing the table a roll or a hand that was secret."""

from collections.abc import Sequence
from itertools import groupby, islice

from msgspec import Struct

from matinee.games.core.dice import Throw
from matinee.games.core.events import Event
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.story import Line, Shown, Tone
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_LINES_SEARCHED = 2000
_MARK = "disclosed"


class ResultLine(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A result as it was worded for those who saw it."""

    entry: int
    text: str
    detail: str = ""
    tone: Tone = ""
    rule: str = ""
    throws: tuple[Throw, ...] = ()


class Disclosed(Event, frozen=True, tag="disclosed"):
    by: str
    results: tuple[ResultLine, ...]
    # Whether real cards or dice were typed in for it, and whether the GM changed it.
    typed: bool
    overruled: bool

    def lines(self) -> Sequence[Line]:
        how = " It was typed in." * self.typed + " It was overruled." * self.overruled
        entries = dict.fromkeys(each.entry for each in self.results)
        return [
            Line("note", f"{self.by} discloses a secret result.{how}"),
            *(
                Line("result", each.text, "", each.detail, each.tone, each.rule, throws=each.throws)
                for each in self.results
            ),
            *(Line("result-badge", _MARK, amends=entry) for entry in entries),
        ]


def _newest_secret(view: View) -> list[Shown]:
    """The lines of my newest secret result, newest first, with any versions that were overruled."""
    recent = islice(view.story.backward(), _LINES_SEARCHED)
    secret = (shown for shown in recent if shown.private and shown.line.kind == "result")
    rolls: list[list[Shown]] = []
    # Those whose first result has not been reached yet, by name.
    unbegun: dict[str, list[Shown]] = {}
    roll: list[Shown] = []
    for _, of_one_entry in groupby(secret, key=lambda shown: shown.entry):
        lines = list(of_one_entry)
        first = lines[-1].line
        # What was overruled comes just before the version that replaced it.
        if not lines[0].overruled:
            roll = unbegun.pop(first.begins or first.follows, [])
            if not roll:
                rolls.append(roll)
            if first.follows:
                unbegun[first.follows] = roll
        roll.extend(lines)
    # A player sees only the secret rolls that they are in. A GM sees everyone's.
    return next((roll for roll in rolls if not view.me.gm or roll[-1].person == view.me.person), [])


class Disclose(Move, frozen=True):
    """Show everyone your newest secret roll or hand."""

    word = "disclose"

    def decide(self, turn: Turn) -> None:
        view = turn.view()
        lines = _newest_secret(view)
        if not lines:
            raise Illegal("You have no recent secret roll or hand to disclose.")
        untold = [shown for shown in reversed(lines) if not shown.overruled and _MARK not in shown.badges]
        if not untold:
            raise Illegal("Your newest secret roll or hand has been disclosed already.")
        results = tuple(
            ResultLine(shown.entry, line.text, line.detail, line.tone, line.rule, line.throws)
            for shown in untold
            for line in [shown.line]
        )
        typed, overruled = any(each.typed for each in untold), any(each.overruled for each in lines)
        turn.revealed = True
        turn.emit(Disclosed(turn.me.name, results, typed, overruled), EVERYONE)


MOVES = (Disclose,)
EVENTS = (Disclosed,)
