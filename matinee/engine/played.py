"""The current version of each move, however often it has been overruled or replayed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from matinee.commands.moves.overrule import Overruled
from matinee.engine.entries import Entry, Place, Rerun, Told
from matinee.engine.log import Record
from matinee.games.core.events import Event
from matinee.games.core.state import TableState


class Step(Struct, frozen=True):
    """An entry with its effect worked out, but not yet applied to the ledger."""

    entry: Entry[Event]
    before: TableState
    # What the entry was applied to. It differs from `before` only for an overruling.
    base: TableState
    after: TableState
    records: list[Record]
    log_start: int

    @property
    def log_end(self) -> int:
        return self.log_start + sum(not record.line.amends for record in self.records)


class Played(NamedTuple):
    """A move as it stands now. It keeps its number when a mending makes it again."""

    number: int
    at: int
    person: str
    told: tuple[Told[Event], ...]
    # Where the story tells of each event.
    places: tuple[Place, ...]
    typed: bool
    rerun: Rerun | None
    # The table that it began from, with the people who were there then, and how long the log was.
    base: TableState
    log_start: int


def played_in(steps: Iterable[Step]) -> list[Played]:
    moves: dict[int, Played] = {}
    for step in steps:
        entry = step.entry
        if entry.mending:
            remade = list(_remade(step, moves, step.log_start))
            moves = {each.number: each for each in moves.values() if each.number < remade[0].number}
            moves |= {each.number: each for each in remade}
            continue
        first = int(isinstance(entry.told[0].what, Overruled))
        if first and moves:
            moves.popitem()
        places = tuple((entry.number, index) for index in range(first, len(entry.told)))
        moves[entry.number] = Played(
            entry.number,
            entry.at,
            entry.person,
            entry.told[first:],
            places,
            entry.typed,
            entry.rerun,
            step.base,
            step.log_start,
        )
    return list(moves.values())


def _remade(step: Step, earlier: dict[int, Played], log_start: int) -> Iterator[Played]:
    entry, state = step.entry, step.base
    assert entry.mending is not None
    kept = dict(entry.mending.kept)
    for part, indexes in entry.mending.spans():
        told = tuple(entry.told[index] for index in indexes)
        places = tuple(kept.get(index, (entry.number, index)) for index in indexes)
        old = earlier.get(part.number)
        base, start = (replace(state, roster=old.base.roster), old.log_start) if old else (state, log_start)
        yield Played(part.number, part.at, part.person, told, places, part.typed, part.rerun, base, start)
        for each in told:
            state = state.after(each.what)
