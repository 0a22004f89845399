"""The story laid out as a novel: Acts, Chapters under their Locations, and breaths in paragraphs."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.credits import authors_of, cast_notes, last_page
from matinee.games.bulletin.text.marks import ACT_RULE, ALOUD, PARAGRAPH_BREAK, Mark
from matinee.games.bulletin.text.terms import themes_text
from matinee.games.core.book import Block, Book
from matinee.games.core.prose import ProseLine, flow
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.text import fold

_Marked = tuple[Mark, Shown]


def book_of(view: View[State]) -> Book:
    state = view.game
    blocks = [block for chapter in chapters_of(view) for block in chapter]
    blocks.append(Block("end", "The End" if state.stage == "end" else "To be continued"))
    themes = state.themes.names if state.themes else ()
    # Sorted, since the columns or the order of elimination would give the ending away.
    cast = tuple(sorted(state.in_play | state.eliminated, key=fold))
    return Book(
        state.title or view.table_name,
        f"An adventure in {'three' if state.premise else 'nine'} chapters",
        authors_of(view),
        cast,
        tuple(blocks),
        view.rules.listing.credit,
        themes=themes,
        tagline=f"Themes: {themes_text(state.themes)}" if state.themes and themes else "",
        cast_notes=cast_notes(view, cast),
        last_page=last_page(view),
    )


def chapters_of(view: View[State]) -> list[list[Block]]:
    """The blocks of each Chapter that has been opened. An Act begins where the story says that it did."""
    chapters: list[tuple[str, Mark, list[_Marked]]] = []
    act = ""
    for shown in view.story.forward():
        mark = Mark.read(shown.line.tag)
        if shown.line.kind == "heading" and shown.line.rule == ACT_RULE:
            act = shown.line.text
        elif mark.part == "chapter":
            chapters.append((act, mark, []))
            act = ""
        elif mark.part:
            # One game session may begin in the middle of a Chapter.
            chapters = chapters or [("", Mark("chapter", caption="Continued"), [])]
            chapters[-1][2].append((mark, shown))
    return [_chapter(*chapter) for chapter in chapters]


def _chapter(act: str, heading: Mark, lines: list[_Marked]) -> list[Block]:
    opening = " ".join(mark.news for mark, _ in lines if mark.part == "opening")
    lines = [line for line in lines if line[0].part != "opening"]
    body: list[Block] = []
    for block in _passages(lines):
        last = body[-1] if body else None
        if last and last.kind == block.kind == "synopsis":
            body[-1] = replace(last, text=f"{last.text} {block.text}")
        elif last and last.kind == block.kind == "paragraph":
            body[-1] = replace(last, lines=last.lines + block.lines)
        elif last and last.kind == block.kind == "break":
            body[-1] = block if block.text else replace(last, inset=block.inset)
        elif block.text or (last and last.kind == "paragraph"):
            body.append(block)
    if body and body[-1].kind == "break":
        body.pop()
    if lines and not body:
        body = [Block("synopsis", "Told aloud.")]
    body = [Block("synopsis", opening)] * bool(opening) + [each for block in body for each in _flowed(block)]
    part = [Block("part", act)] * bool(act)
    number = f"Chapter {heading.number}" if heading.number else ""
    return [*part, Block("chapter", heading.caption, detail=number, title=heading.title), *body]


def _passages(lines: list[_Marked]) -> Iterator[Block]:
    """Each typed breath and each shift of scene. What was told aloud leaves its Events."""
    flashbacks = 0
    for _, group in groupby(lines, key=lambda line: line[0].number):
        turn, monologue = list(group), False
        for index, (mark, shown) in enumerate(turn):
            if shown.line.rule == "backstory":
                flashbacks = max(0, flashbacks + bool(mark.caption) - (mark.part == "shift"))
            if mark.part != "breath":
                monologue = shown.line.rule == "backstory" and mark.part == "event" and not mark.caption
            if mark.part == "breath":
                if shown.line.text != ALOUD:
                    pieces = _pieces(mark, shown, monologue=monologue)
                    yield Block("paragraph", shown.line.text, lines=pieces, inset=flashbacks > 0)
            elif mark.news and not _is_written(turn, index):
                yield Block("synopsis", mark.news)
            elif mark.caption or mark.part == "shift":
                yield Block("break", mark.caption, inset=flashbacks > 0)


def _pieces(mark: Mark, shown: Shown, *, monologue: bool) -> tuple[ProseLine, ...]:
    texts = enumerate(PARAGRAPH_BREAK.split(shown.line.text))
    return tuple(
        ProseLine(text, shown.entry, mark.number, "split" if at else mark.paragraphing, monologue)
        for at, text in texts
    )


def _flowed(block: Block) -> list[Block]:
    """An unbroken run of breaths as its paragraphs."""
    if block.kind != "paragraph":
        return [block]
    return [
        replace(block, text=" ".join(line.text for line in lines), lines=lines) for lines in flow(block.lines)
    ]


def _is_written(turn: list[_Marked], index: int) -> bool:
    """Whether an Event's breath was typed: the next one in its turn, or failing that the one before."""
    nearest = (shown for mark, shown in (*turn[index:], *reversed(turn[:index])) if mark.part == "breath")
    return next((shown.line.text for shown in nearest), ALOUD) != ALOUD
