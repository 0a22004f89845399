"""The story log: the lines that every event adds to the story, and what one seat may read of them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from matinee.engine.entries import Entry, Place
from matinee.games.core.events import Event
from matinee.games.core.seats import Audience, Viewer
from matinee.games.core.story import Line, Shown
from matinee.text import fold, fold_letters

PAGE_LENGTH = 128


class Record(Struct, frozen=True, array_like=True, gc=False):
    entry: int
    person: str
    audience: Audience
    line: Line
    typed: bool
    # The index of its event, and the entry that holds the event if it was replayed after an overruling.
    event: int = 0
    mending: int = 0


def records_of(entry: Entry[Event]) -> list[Record]:
    mending, records = entry.mending, []
    for index, told in enumerate(entry.told[: mending.notes] if mending else entry.told):
        for line in told.what.lines():
            typed = entry.typed and line.kind == "result"
            records.append(Record(entry.number, entry.person, told.to, line, typed, index))
    if mending:
        kept = dict(mending.kept)
        records += [
            Record(
                part.number,
                part.person,
                told.to,
                line,
                part.typed and line.kind == "result",
                index,
                entry.number,
            )
            for part, indexes in mending.spans()
            for index in indexes
            if index not in kept
            for told in [entry.told[index]]
            for line in told.what.lines()
        ]
    return records


@lru_cache(maxsize=2048)
def searchable(line: Line) -> str:
    return fold(_words_in(line))


def searchable_lines(records: Iterable[Record]) -> list[str]:
    """Folding many at once is much quicker."""
    lines = [_words_in(record.line).replace("\n", " ") for record in records]
    return fold_letters("\n".join(lines)).split("\n")


def vocabulary_of(records: Iterable[Record]) -> str:
    words = " ".join([_words_in(record.line) for record in records]).split()
    return fold_letters(" ".join(set(words)))


def _words_in(line: Line) -> str:
    return f"{line.speaker} {line.text} {line.detail}"


class Archive(Protocol):
    """Where the older records of a long log are kept, in pages of `PAGE_LENGTH`."""

    def page(self, number: int) -> list[Record]: ...

    def positions_with(self, words: Sequence[str], entries: Sequence[int], pages: int) -> Iterator[int]:
        """Newest first, at least those records that hold all the words or belong to these entries."""


class Log:
    def __init__(self) -> None:
        self.amendments: dict[int, list[Record]] = {}
        self.undone: set[int] = set()
        self.overruled: set[int] = set()
        self.struck: set[Place] = set()
        self._recent: list[Record] = []
        self._archived_pages = 0
        self._archive: Archive | None = None
        self._page: tuple[int, list[Record]] = (-1, [])

    def __len__(self) -> int:
        return self._archived_pages * PAGE_LENGTH + len(self._recent)

    def __getitem__(self, position: int) -> Record:
        if (recent := position - self._archived_pages * PAGE_LENGTH) >= 0:
            return self._recent[recent]
        number, index = divmod(position, PAGE_LENGTH)
        # Another thread may turn to another page meanwhile.
        page = self._page
        if page[0] != number and self._archive:
            page = self._page = number, self._archive.page(number)
        return page[1][index]

    def extend(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.line.amends:
                self.amendments.setdefault(record.line.amends, []).append(record)
            else:
                self._recent.append(record)

    def is_overruled(self, record: Record) -> bool:
        return record.entry in self.overruled or (record.mending or record.entry, record.event) in self.struck

    def is_withdrawn(self, record: Record) -> bool:
        entry = record.entry if record.line.is_talk else record.line.quotes
        return any(each.line.kind == "withdrawal" for each in self.amendments.get(entry, ()))

    def positions_to_search(self, words: Sequence[str]) -> Iterator[int]:
        """Newest first, at least those records that hold all the words, as written or as mended."""
        mended = {
            target
            for target, records in self.amendments.items()
            if any(word in searchable(record.line) for record in records for word in words)
        }
        for position, record in reversed(list(enumerate(self._recent, self._archived_pages * PAGE_LENGTH))):
            text = searchable(record.line)
            if record.entry in mended or all(word in text for word in words):
                yield position
        if self._archive:
            yield from self._archive.positions_with(words, list(mended), self._archived_pages)

    def full_pages(self) -> dict[int, list[Record]]:
        """The records that could go to an archive, by page. The newest page or two always stay."""
        starts = range(0, len(self._recent) - 2 * PAGE_LENGTH + 1, PAGE_LENGTH)
        return {
            self._archived_pages + at: self._recent[start : start + PAGE_LENGTH]
            for at, start in enumerate(starts)
        }

    def archive_to(self, archive: Archive | None) -> None:
        """Forget the full pages, which the archive now holds."""
        pages = len(self.full_pages())
        self._recent = self._recent[pages * PAGE_LENGTH :]
        self._archived_pages += pages
        self._archive, self._page = archive, (-1, [])

    def amended_by(self, entry: int, viewer: Viewer) -> list[Shown]:
        """The earlier lines that an entry mended, withdrew or pinned a badge to, as they read now."""
        targets = {target for target, records in self.amendments.items() if records[-1].entry == entry}
        if not targets:
            return []
        recent = takewhile(lambda shown: shown.written_in >= min(targets), SeatStory(self, viewer).backward())
        return [shown for shown in recent if shown.entry in targets and shown.line.speaker]


class SeatStory:
    """The log as one viewer may read it. Reading costs only as much as is read."""

    def __init__(self, log: Log, viewer: Viewer, end: int | None = None) -> None:
        self._log, self._viewer, self._end = log, viewer, end

    @property
    def end(self) -> int:
        return len(self._log) if self._end is None else self._end

    def forward(self, start: int = 0) -> Iterator[Shown]:
        return self._read(range(start, self.end))

    def backward(self, before: int | None = None) -> Iterator[Shown]:
        return self._read(reversed(range(self.end if before is None else min(before, self.end))))

    def search(self, words: str) -> Iterator[Shown]:
        wanted = fold(words).split()
        for shown in self._read(at for at in self._log.positions_to_search(wanted) if at < self.end):
            text = searchable(shown.line)
            if all(word in text for word in wanted):
                yield shown

    def _readable(self, record: Record) -> bool:
        undone = (record.mending or record.entry) in self._log.undone
        return not undone and (record.audience.everyone or record.audience.includes(self._viewer))

    def _read(self, positions: Iterable[int]) -> Iterator[Shown]:
        log = self._log
        for position in positions:
            record = log[position]
            if self._readable(record) and not (record.line.quotes and log.is_withdrawn(record)):
                line, badges = self._amended(record) if record.entry in log.amendments else (record.line, ())
                private, overruled = not record.audience.everyone, log.is_overruled(record)
                yield Shown(
                    position,
                    record.entry,
                    record.person,
                    line,
                    badges,
                    private,
                    record.typed,
                    overruled,
                    record.mending,
                )

    def _amended(self, record: Record) -> tuple[Line, tuple[str, ...]]:
        line, badges = record.line, []
        for amendment in filter(self._readable, self._log.amendments[record.entry]):
            if (amendment.mending or amendment.entry, amendment.event) in self._log.struck:
                continue
            kind, text = amendment.line.kind, amendment.line.text
            if line.is_talk and kind == "withdrawal":
                return Line("system", text, line.speaker), ()
            if (line.is_talk and kind == "mend") or (
                line.kind == "heading" and line.tag and kind == "retitle"
            ):
                line = replace(line, text=text, tag=amendment.line.tag or line.tag)
            elif (line.is_talk and kind == "badge") or (line.kind == "result" and kind == "result-badge"):
                badges.append(text)
        return line, tuple(badges)
