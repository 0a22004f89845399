"""The story log: every line that the journal's events word, and one seat's reading of them."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.core.events import Event
from matinee.games.core.seats import Audience, Viewer
from matinee.games.core.story import Line, Shown
from matinee.table.entries import Entry
from matinee.text import fold


class Record(NamedTuple):
    entry: int
    person: str
    audience: Audience
    line: Line
    typed: bool


def records_of(entry: Entry[Event]) -> list[Record]:
    return [
        Record(entry.number, entry.person, told.to, line, entry.typed and line.kind == "result")
        for told in entry.told
        for line in told.what.lines()
    ]


class Log:
    def __init__(self) -> None:
        self.records: list[Record] = []
        self.amendments: dict[int, list[Record]] = {}
        self.undone: set[int] = set()
        self.overruled: set[int] = set()

    def extend(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.line.amends:
                self.amendments.setdefault(record.line.amends, []).append(record)
            else:
                self.records.append(record)

    def amended_by(self, entry: int, viewer: Viewer) -> list[Shown]:
        """The earlier lines that an entry mended or pinned a badge to, as they read now."""
        targets = {target for target, records in self.amendments.items() if records[-1].entry == entry}
        if not targets:
            return []
        recent = takewhile(lambda shown: shown.entry >= min(targets), SeatStory(self, viewer).backward())
        return [shown for shown in recent if shown.entry in targets and shown.line.speaker]


class SeatStory:
    """The log as one viewer may read it. Reading costs only as much as is read."""

    def __init__(self, log: Log, viewer: Viewer, end: int | None = None) -> None:
        self._log, self._viewer, self._end = log, viewer, end

    @property
    def end(self) -> int:
        return len(self._log.records) if self._end is None else self._end

    def forward(self, start: int = 0) -> Iterator[Shown]:
        return self._read(range(start, self.end))

    def backward(self, before: int | None = None) -> Iterator[Shown]:
        return self._read(reversed(range(self.end if before is None else min(before, self.end))))

    def search(self, words: str) -> Iterator[Shown]:
        wanted = fold(words).split()
        for shown in self.backward():
            text = fold(f"{shown.line.speaker} {shown.line.text} {shown.line.detail}")
            if all(word in text for word in wanted):
                yield shown

    def _readable(self, record: Record) -> bool:
        return record.entry not in self._log.undone and record.audience.includes(self._viewer)

    def _read(self, positions: Iterable[int]) -> Iterator[Shown]:
        for position in positions:
            record = self._log.records[position]
            if self._readable(record):
                line, badges = self._amended(record)
                private, overruled = not record.audience.everyone, record.entry in self._log.overruled
                yield Shown(
                    position, record.entry, record.person, line, badges, private, record.typed, overruled
                )

    def _amended(self, record: Record) -> tuple[Line, tuple[str, ...]]:
        line, badges = record.line, []
        if line.speaker and line.kind in ("speech", "aside"):
            for amendment in filter(self._readable, self._log.amendments.get(record.entry, ())):
                if amendment.line.kind == "mend":
                    line = replace(line, text=amendment.line.text)
                else:
                    badges.append(amendment.line.text)
        return line, tuple(badges)
