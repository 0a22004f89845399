"""A book as CommonMark, with people's text escaped so that it stays text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from matinee.files.exports.inline import marked
from matinee.games.core.book import Block, Book
from matinee.games.core.prose import Span, typeset, unstyled
from matinee.text import clean

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_BLOCK_MARKUP = re.compile(r"[0-9]*(?=[-+=.):])")
_LONE_BREAK = re.compile(r"\n(?<!\n\n)(?!\n)")


def _inline(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text) if _INLINE_MARKUP.search(text) else text


def _line(text: str) -> str:
    text = text.strip()
    found = None if text[:1].isalpha() else _BLOCK_MARKUP.match(text)
    return f"{found[0]}\\{text[found.end() :]}" if found else text


def _lines(text: str) -> str:
    if "\n" not in text:
        return _line(text)
    # Two spaces keep a single line break, as in verse.
    return _LONE_BREAK.sub("  \n", "\n".join(map(_line, text.split("\n"))))


def _written(spans: Sequence[Span]) -> str:
    """Typesetting has cleaned them."""
    if len(spans) == 1 and not spans[0].emphasised:
        return _lines(_inline(spans[0].text))
    return _lines(marked(spans, _inline, r"*\g<0>*"))


def escaped(text: str) -> str:
    return _lines(_inline(clean(text)))


# A story has few speakers, and names them often.
_speaker = lru_cache(escaped)


def _phrase(text: str) -> str:
    return _written(typeset(text))


def _italic(text: str) -> str:
    return _written([Span(unstyled(text), emphasised=True)])


def _quoted(text: str) -> str:
    return "\n".join([f"> {line}" if line else ">" for line in text.split("\n")])


def _block(block: Block, chapter_marks: str) -> str:
    match block.kind:
        case "paragraph" | "credit" | "award":
            text = _written(block.spans)
            return f"**{_speaker(block.speaker)}:** {text}" if block.speaker else text
        case "part":
            return f"## {_phrase(block.heading)}"
        case "chapter":
            place = f"\n\n{_italic(block.text)}" if block.title else ""
            return f"{chapter_marks} {_phrase(block.heading)}{place}"
        case "synopsis":
            return _italic(block.text)
        case "entry":
            return "- " + escaped(block.text).replace("\n", "\n  ")
        case "end":
            return f"**{_written(block.spans)}**"
        case "break":
            return _italic(block.text) or "* * *"
    headline = (
        f"**{_lines(_inline(unstyled(block.text)))}**" if block.kind == "result" else _written(block.spans)
    )
    return _quoted(f"{headline}  \n{escaped(block.detail)}" if block.detail else headline)


def _story(book: Book) -> list[str]:
    parts: list[str] = []
    was_inset, chapter_marks = False, "###" if book.has_parts else "##"
    for block in book.with_parts:
        text = _block(block, chapter_marks)
        if block.inset and was_inset:
            parts[-1] += f"\n>\n{_quoted(text)}"
        else:
            parts.append(_quoted(text) if block.inset else text)
        was_inset = block.inset
    return parts


def _contents(book: Book) -> list[str]:
    items, indent = [], ""
    for block in book.with_parts:
        if block.kind == "part":
            items.append(f"- {_phrase(block.heading)}")
            indent = "  "
        elif block.kind == "chapter":
            items.append(f"{indent}- {_phrase(block.heading)}")
    return ["## Contents", "\n".join(items)] if len(items) > 1 else []


def _cast_list(book: Book) -> list[str]:
    notes = ((name, book.cast_notes.get(name, "")) for name in book.cast)
    items = [f"- {_phrase(name)}" + (f". {_italic(note)}" if note else "") for name, note in notes]
    return ["## Cast", "\n".join(items)] if items else []


def render(book: Book) -> bytes:
    parts = [
        f"# {_phrase(book.title)}",
        _italic(book.subtitle),
        _phrase(book.tagline),
        escaped(book.byline),
        *_contents(book),
        *_cast_list(book),
        "---",
        *_story(book),
        *(_block(block, "##") for block in book.last_page),
        "---",
        escaped(book.colophon),
    ]
    return ("\n\n".join(part for part in parts if part) + "\n").encode()
