"""The book's breaths, each under the number by which it is typed: 2.7 is Chapter 2's seventh."""

from collections import Counter, defaultdict
from typing import NamedTuple

from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.marks import Edit, Mark, Wording
from matinee.games.core.story import Line, Shown
from matinee.games.core.view import View


class BookLine(NamedTuple):
    entry: int
    number: str
    chapter: int
    turn: int
    # The author's id, and the name that they wrote it under.
    author: str
    name: str
    wording: Wording
    # Those that can be taken back, oldest first, and the entry of the last that was made.
    edits: tuple[Edit, ...]
    edited_in: int

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def edited_by_others(self) -> bool:
        return any(edit.editor != self.author for edit in self.edits)


def book_lines(view: View[State]) -> dict[int, BookLine]:
    """By entry, in order. A line that was withdrawn is left out, and the others keep their numbers."""
    speech: dict[int, Line] = {}
    edits: defaultdict[int, list[Edit]] = defaultdict(list)
    edited_in: dict[int, int] = {}
    for shown in view.story.forward():
        if shown.line.kind == "speech":
            speech[shown.entry] = shown.line
        elif shown.line.quotes and (edit := Mark.read(shown.line.tag).edit):
            earlier = _standing(edits[edit.line], edit.was)
            edits[edit.line] = earlier[:-1] if edit.reverts else [*earlier, edit]
            edited_in[edit.line] = shown.entry
    counts: Counter[int] = Counter()
    lines = {}
    for spoken in view.game.spoken:
        entry, chapter = spoken.entry, spoken.chapter
        counts[chapter] += 1
        if line := speech.get(entry):
            number, wording = (
                f"{chapter}.{counts[chapter]}",
                Wording(line.text, Mark.read(line.tag).paragraphing),
            )
            standing = tuple(_standing(edits[entry], wording))
            lines[entry] = BookLine(
                entry,
                number,
                chapter,
                spoken.turn,
                spoken.author,
                line.speaker,
                wording,
                standing,
                edited_in.get(entry, 0),
            )
    return lines


def _standing(edits: list[Edit], wording: Wording) -> list[Edit]:
    """The edits that can be taken back.

    There are none once the author has used /mend, since reverting would lose that correction.
    """
    return edits if edits and edits[-1].now == wording else []


def my_edited_lines(view: View[State]) -> list[BookLine]:
    """My lines that someone else has changed, the latest change last."""
    mine = (line for line in book_lines(view).values() if view.me.runs(line.author) and line.edited_by_others)
    return sorted(mine, key=lambda line: line.edited_in)


def chapter_headings(view: View[State]) -> dict[int, Shown]:
    """The line that opened each Chapter, by its number."""
    headings = (
        (Mark.read(each.line.tag), each) for each in view.story.forward() if each.line.kind == "heading"
    )
    return {mark.number: shown for mark, shown in headings if mark.part == "chapter"}
