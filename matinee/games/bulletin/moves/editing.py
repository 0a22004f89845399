"""The editing pass. Its moves are saved as talk, so they take no turn and undo passes them by."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from matinee.games.bulletin.events.edits import ChapterTitled, LineEdited
from matinee.games.bulletin.moves.fields import LineOfBook
from matinee.games.bulletin.rules.authors import NO_AUTHOR, alone, sole_author
from matinee.games.bulletin.state import CHAPTERS, State
from matinee.games.bulletin.text.book import chapters_of
from matinee.games.bulletin.text.book_lines import BookLine, book_lines, chapter_headings, my_edited_lines
from matinee.games.bulletin.text.edits import change_text, on_one_line
from matinee.games.bulletin.text.marks import PARAGRAPH_BREAK, Edit, Mark, Wording
from matinee.games.core.kinds import Clearable, Context, Name, Number, Prose
from matinee.games.core.moves import Arg, Look, Move
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import shortened

_LINE = Arg(LineOfBook(), "a few of its words, or its number from /read numbered")
_CHAPTER = Number(1, CHAPTERS, "The Chapter")
_LONGEST_HEADING = 80
_NUMBER_OR_WORDS = re.compile(r"\s*(?:([0-9]+\.[0-9]+)(?::|\s|$)|([^:]*):?)(.*)", re.DOTALL)


class EditorsMove(Move, frozen=True):
    entry = "talk"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not view.me.characters:
            return NO_AUTHOR
        return None if view.game.spoken else "Nobody has written a line yet."


def _editor(turn: Turn[State]) -> tuple[str, str]:
    """An id and a name. At a shared keyboard nobody knows which author it is."""
    author = sole_author(turn.state, turn.me)
    return (author.id, author.name) if author else ("", turn.me.name)


def _reword(turn: Turn[State], line: BookLine, now: Wording, *, reverts: bool = False) -> None:
    if now == line.wording:
        raise Illegal(f"Line {line.number} reads so already.")
    editor, name = _editor(turn)
    mine = turn.me.runs(line.author)
    what = f"line {line.number}" if editor == line.author else f"{line.name}'s line {line.number}"
    note = (
        f"{name} {'takes back an edit of' if reverts else 'edits'} {what}: {change_text(line.wording, now)}."
    )
    if not (mine or reverts or alone(turn.view())):
        note += f" /revert {line.number} takes it back."
    edit = Edit(line.entry, line.author if mine else editor, name, line.wording, now, reverts)
    turn.emit(LineEdited(edit, line.turn, note), EVERYONE)


class EditLine(EditorsMove, frozen=True):
    """Rewrite any author's line in the book. /read numbered shows the lines' numbers."""

    word = "edit"
    example = "/edit 1.1 The fog lifted."
    private_or_talk = True
    line: Annotated[int, _LINE]
    text: Annotated[str, Arg(Prose(), "the whole line, after a colon")]
    # The text that the editor started from.
    seen: str = ""

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        found = _NUMBER_OR_WORDS.fullmatch(words)
        assert found is not None
        return {"line": LineOfBook().read(found[1] or found[2], Context(view, {}))}, found[3]

    def decide(self, turn: Turn[State]) -> None:
        line = book_lines(turn.view())[self.line]
        if self.seen not in ("", line.text):
            raise Illegal(f"Someone has just changed it to “{shortened(on_one_line(line.text), 100)}”.")
        _reword(turn, line, line.wording._replace(text=self.text))


def _starts_a_paragraph(view: View[State], line: BookLine) -> bool:
    """Refuses a line that has no paragraph before it to be joined to."""
    for before, block in pairwise(block for chapter in chapters_of(view) for block in chapter):
        entries = [each.entry for each in block.lines]
        if line.entry in entries:
            if entries[0] == line.entry and before.kind != "paragraph":
                raise Illegal(
                    f"Line {line.number} follows a heading or a break, so it must start a paragraph."
                )
            return entries[0] == line.entry
    raise Illegal(f"Line {line.number} was said aloud. /edit writes it into the book.")


def _gap_before(line: BookLine, words: str) -> re.Match[str]:
    """The one space inside the line that these words follow."""
    ahead = r"\s+".join(map(re.escape, words.split()))
    gaps = list(re.finditer(rf"(?<!\s)\s++(?=[^\w\s]*{ahead})", line.text, re.IGNORECASE))
    if not gaps:
        raise Malformed(f"After its first word, line {line.number} has no “{shortened(words)}”.")
    if len(gaps) > 1:
        raise Ambiguous(f"Line {line.number} has “{shortened(words)}” more than once. Give more words.")
    return gaps[0]


class _Paragraphing(EditorsMove, frozen=True):
    line: Annotated[int, _LINE]
    words: Annotated[str, Arg(Name("WORDS", 200), "a place inside the line: just before these", key="at")] = (
        ""
    )

    def _reflow(self, turn: Turn[State], *, split: bool) -> None:
        view = turn.view()
        line = book_lines(view)[self.line]
        if self.words:
            gap = _gap_before(line, self.words)
            is_split = bool(PARAGRAPH_BREAK.fullmatch(gap[0]))
            text = line.text[: gap.start()] + ("\n\n" if split else " ") + line.text[gap.end() :]
            now = line.wording._replace(text=text)
        else:
            is_split = _starts_a_paragraph(view, line)
            now = Wording(line.text, "split" if split else "join")
        if is_split == split:
            raise Illegal("A paragraph starts there already." if split else "No paragraph starts there.")
        _reword(turn, line, now)


class Split(_Paragraphing, frozen=True):
    """Start a paragraph of the book at a line, or inside it."""

    word = "split"
    example = "/split 1.2"

    def decide(self, turn: Turn[State]) -> None:
        self._reflow(turn, split=True)


class Join(_Paragraphing, frozen=True):
    """Join the paragraph that starts at a line, or inside it, to the one before."""

    word = "join"
    example = "/join 1.2"

    def decide(self, turn: Turn[State]) -> None:
        self._reflow(turn, split=False)


class Revert(EditorsMove, frozen=True):
    """Take back a line's last edit. With no line named, the last that another author made to yours."""

    word = "revert"
    example = "/revert 1.1"
    line: Annotated[int | None, _LINE] = None

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        lines = [book_lines(view)[self.line]] if self.line else my_edited_lines(view)
        if not lines:
            raise Illegal("Nobody else has edited a line of yours. To take back an edit, name its line.")
        line = lines[-1]
        if not line.edits:
            raise Illegal(f"Line {line.number} has no edit to take back.")
        if not (view.me.runs(line.author) or view.me.runs(line.edits[-1].editor)):
            raise Illegal(f"Only {line.name}, whose line it is, or {line.edits[-1].name} can take that back.")
        _reword(turn, line, line.edits[-1].was, reverts=True)


class TitleChapter(EditorsMove, frozen=True):
    """Give a Chapter a title."""

    word = "heading"
    example = "/heading 1: The Fog Lifts"
    chapter: Annotated[int, Arg(_CHAPTER)]
    title: Annotated[str, Arg(Clearable("TITLE"), 'after a colon; "" takes a title away')]

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        number, *title = re.split(r"[:\s]", words.strip(), maxsplit=1)
        return {"chapter": _CHAPTER.read(number, Context(view, {}))}, "".join(title).lstrip(": ")

    def decide(self, turn: Turn[State]) -> None:
        heading = chapter_headings(turn.view()).get(self.chapter)
        if heading is None:
            raise Illegal(f"Chapter {self.chapter} has not been written yet.")
        title = self.title and Name("TITLE", _LONGEST_HEADING).check(self.title, Context(turn.view(), {}))
        mark, (_, name) = Mark.read(heading.line.tag), _editor(turn)
        if title == mark.title:
            raise Illegal(f"Chapter {self.chapter} has {'that title already' if title else 'no title'}.")
        note = f"{name} takes the title “{mark.title}” from Chapter {self.chapter}."
        if title:
            note = f"{name} calls Chapter {self.chapter} “{title}”."
        turn.emit(ChapterTitled(heading.entry, self.chapter, mark.caption, title, note), EVERYONE)


class Edits(Look, frozen=True):
    """List the lines that have been edited, each as it was written and as it is now."""

    word = "edits"

    def answer(self, view: View[State]) -> Sequence[str]:
        told: list[str] = []
        for line in (each for each in book_lines(view).values() if each.edits):
            told.append(f"{line.number} {line.name} wrote: {on_one_line(line.edits[0].was.text)}")
            told += (f"  {edit.name}: {change_text(edit.was, edit.now)}." for edit in line.edits)
        return told or ["No line has been edited."]


MOVES = (EditLine, Split, Join, Revert, TitleChapter, Edits)
