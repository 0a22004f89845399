"""A book as CommonMark, with people's text escaped so that it stays text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, groupby, repeat
from operator import attrgetter
from string import ascii_letters, digits

from matinee.files.exports.inline import marked
from matinee.games.core.book import Block, Book
from matinee.games.core.prose import Span, typeset, unstyled
from matinee.text import clean

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_BLOCK_MARKUP = re.compile(r"[0-9]*(?=[-+=.):])")
_LONE_BREAK = re.compile(r"\n(?<!\n\n)(?!\n)")
_ACCENTED_LETTERS = "".join(map(chr, range(0xC0, 0x180)))
_PLAIN_BYTES = bytes(set(f"{ascii_letters}{digits}{_ACCENTED_LETTERS} ,.;:?!()+".encode()))


def _is_plain(text: str) -> bool:
    """Whether there is nothing in it to clean, typeset or escape, as in most lines of a story."""
    unusual = text.encode(errors="backslashreplace").translate(None, _PLAIN_BYTES)
    return not unusual and text[:1].isalpha() and text[-1] != " " and "..." not in text


def _inline(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text) if _INLINE_MARKUP.search(text) else text


def _line(text: str) -> str:
    text = text.strip()
    found = None if text[:1].isalpha() else _BLOCK_MARKUP.match(text)
    return f"{found[0]}\\{text[found.end() :]}" if found else text


def _lines(text: str) -> str:
    if "\n" not in text:
        return _line(text)
    lines = list(map(_line, text.split("\n")))
    # Two spaces keep a single line break, as in verse.
    return "  \n".join(lines) if all(lines) else _LONE_BREAK.sub("  \n", "\n".join(lines))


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


def _with_working(headline: str, working: str) -> str:
    return _quoted(f"{headline}  \n{escaped(working)}" if working else headline)


def _block(block: Block, chapter_marks: str) -> str:
    match block.kind:
        case "paragraph" | "credit" | "award":
            text = block.text if not block.lines and _is_plain(block.text) else _written(block.spans)
            return f"**{_speaker(block.speaker)}:** {text}" if block.speaker else text
        case "result":
            headline = block.text if _is_plain(block.text) else _lines(_inline(unstyled(block.text)))
            return _with_working(f"**{headline}**", block.detail)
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
    return _with_working(_written(block.spans), block.detail)


def _story(blocks: Sequence[Block], headings: Sequence[Block]) -> Iterator[str]:
    chapter_marks = repeat("###" if any(block.kind == "part" for block in headings) else "##")
    for inset, run in groupby(blocks, attrgetter("inset")):
        parts = map(_block, run, chapter_marks)
        yield from ["\n>\n".join(map(_quoted, parts))] if inset else parts


def _contents(headings: Sequence[Block]) -> list[str]:
    items, indent = [], ""
    for block in headings:
        if block.kind == "part":
            items.append(f"- {_phrase(block.heading)}")
            indent = "  "
        else:
            items.append(f"{indent}- {_phrase(block.heading)}")
    return ["## Contents", "\n".join(items)] if len(items) > 1 else []


def _cast_list(book: Book) -> list[str]:
    notes = ((name, book.cast_notes.get(name, "")) for name in book.cast)
    items = [f"- {_phrase(name)}" + (f". {_italic(note)}" if note else "") for name, note in notes]
    return ["## Cast", "\n".join(items)] if items else []


def render(book: Book) -> bytes:
    blocks = book.with_parts
    headings = [block for block in blocks if block.kind in ("part", "chapter")]
    opening = [
        f"# {_phrase(book.title)}",
        _italic(book.subtitle),
        _phrase(book.tagline),
        escaped(book.byline),
        *_contents(headings),
        *_cast_list(book),
        "---",
    ]
    closing = [*(_block(block, "##") for block in book.last_page), "---"]
    # Joined as text, a long story would take several times the memory.
    file = BytesIO()
    for part in filter(None, chain(opening, _story(blocks, headings), closing)):
        file.write(f"{part}\n\n".encode())
    file.write(f"{escaped(book.colophon)}\n".encode())
    return file.getvalue()
