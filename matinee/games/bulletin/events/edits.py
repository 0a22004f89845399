"""The editing pass. It amends lines of the story, and leaves the game as it is."""

from collections.abc import Sequence

from matinee.games.bulletin.text.marks import Edit, Mark
from matinee.games.core.events import Event
from matinee.games.core.story import Line


class LineEdited(Event, frozen=True, tag="bulletin.line-edited"):
    edit: Edit
    # The turn in which the line was spoken.
    turn: int
    note: str

    def lines(self) -> Sequence[Line]:
        line, (text, paragraphing) = self.edit.line, self.edit.now
        return [
            Line("mend", text, tag=Mark("breath", self.turn, paragraphing=paragraphing).tag, amends=line),
            Line("note", self.note, rule="editing", tag=Mark("", edit=self.edit).tag, quotes=line),
        ]


class ChapterTitled(Event, frozen=True, tag="bulletin.chapter-titled"):
    # The entry that opened the Chapter.
    opened: int
    number: int
    location: str
    # Empty to take a title away.
    title: str
    note: str

    def lines(self) -> Sequence[Line]:
        place = f"{self.title} ({self.location})" if self.title else self.location
        tag = Mark("chapter", self.number, self.location, title=self.title).tag
        return [
            Line("retitle", f"Chapter {self.number}: {place}", tag=tag, amends=self.opened),
            Line("note", self.note, rule="editing"),
        ]


EVENTS = (LineEdited, ChapterTitled)
