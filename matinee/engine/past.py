"""A past move in a few words, as one seat may know it."""

import re
from collections.abc import Sequence

from msgspec import Raw

from matinee.engine.entries import Rerun, Told
from matinee.engine.log import Log
from matinee.engine.played import Played, Step
from matinee.games.core.events import Event
from matinee.games.core.seats import ONLOOKER, Viewer
from matinee.games.core.story import Line
from matinee.games.core.view import PastMove
from matinee.text import shortened

# Four letters first, so that "Dr. Gear" is not cut short.
_SENTENCE_END = re.compile(r"(?<=\w{4})\. ")


def is_public(told: Sequence[Told[Event]]) -> bool:
    return all(each.to.everyone for each in told)


def past_of_step(log: Log, step: Step, person: str, viewer: Viewer) -> PastMove:
    def summary(reader: Viewer) -> str:
        readable = (each for each in step.records if each.audience.includes(reader))
        return _summary([each.line for each in readable if not each.mending and not log.is_withdrawn(each)])

    entry = step.entry
    public = is_public(entry.told)
    rerun = entry.rerun if viewer.gm else None
    draws, verdicts = (rerun.draws, rerun.verdicts) if rerun else ((), ())
    return PastMove(
        entry.number,
        person,
        summary(viewer),
        summary(ONLOOKER),
        entry.revealed,
        public,
        draws,
        verdicts,
        mending=entry.mending is not None,
    )


def past_of(move: Played, viewer: Viewer) -> PastMove:
    """For a GM alone, since it holds the draws."""
    rerun = move.rerun or Rerun("", Raw(), "")
    summaries = _summary(lines_of(move.told, viewer)), _summary(lines_of(move.told, ONLOOKER))
    return PastMove(
        move.number, move.person, *summaries, True, is_public(move.told), rerun.draws, rerun.verdicts
    )


def lines_of(told: Sequence[Told[Event]], reader: Viewer) -> list[Line]:
    return [line for each in told if each.to.includes(reader) for line in each.what.lines()]


def _summary(lines: Sequence[Line]) -> str:
    results = [line for line in lines if line.kind == "result"]
    return shortened(_SENTENCE_END.split((results or lines)[0].text)[0], 60).rstrip(".") if lines else ""
