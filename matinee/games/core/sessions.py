"""Game sessions, such as an evening's play, and the part of the story that each holds."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from matinee.games.core.story import Shown, Story

MOST_SESSIONS = 2000


class GameSession(Struct, frozen=True):
    number: int = 1
    title: str = ""
    # The party's wounds at its end: a phrase for each character who was hurt.
    wounds: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"


class SessionStory:
    """One game session of a story. Finding it costs only as much as has been played since it began."""

    def __init__(self, story: Story, number: int) -> None:
        self._story, self._start, self.end = story, 0, story.end
        for shown in story.backward():
            if shown.line.session == number + 1:
                self.end = shown.position
            elif shown.line.session == number:
                self._start = shown.position
                break

    def forward(self, start: int = 0) -> Iterator[Shown]:
        return takewhile(self._holds, self._story.forward(max(start, self._start)))

    def backward(self, before: int | None = None) -> Iterator[Shown]:
        end = self.end if before is None else min(before, self.end)
        return takewhile(self._holds, self._story.backward(end))

    def search(self, words: str) -> Iterator[Shown]:
        return filter(self._holds, self._story.search(words))

    def _holds(self, shown: Shown) -> bool:
        return self._start <= shown.position < self.end
