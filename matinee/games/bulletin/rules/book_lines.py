"""The book's breaths, each under the number by which it is typed: 2.7 is Chapter 2's seventh."""

from collections import Counter
from typing import NamedTuple

from matinee.games.bulletin.state import State
from matinee.games.core.story import Shown
from matinee.games.core.view import View


class BookLine(NamedTuple):
    number: str
    chapter: int
    author: str
    shown: Shown

    @property
    def text(self) -> str:
        return self.shown.line.text


def book_lines(view: View[State]) -> dict[int, BookLine]:
    """By entry, in order. A line that was withdrawn is left out, and the others keep their numbers."""
    speech = {shown.entry: shown for shown in view.story.forward() if shown.line.kind == "speech"}
    counts: Counter[int] = Counter()
    lines = {}
    for spoken in view.game.spoken:
        counts[spoken.chapter] += 1
        if shown := speech.get(spoken.entry):
            number = f"{spoken.chapter}.{counts[spoken.chapter]}"
            lines[spoken.entry] = BookLine(number, spoken.chapter, spoken.author, shown)
    return lines
