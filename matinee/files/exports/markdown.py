"""A book as CommonMark, with people's text escaped so that it stays text."""

import re

from matinee.games.core.book import Block, Book
from matinee.text import clean, listed

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_BLOCK_MARKUP = re.compile(r"^([0-9]*)([-+=.):])", re.MULTILINE)


def escaped(text: str) -> str:
    text = "\n".join(line.strip() for line in clean(text).split("\n"))
    text = _BLOCK_MARKUP.sub(r"\1\\\2", _INLINE_MARKUP.sub(r"\\\g<0>", text))
    # Two spaces keep a single line break, as in verse.
    return re.sub(r"(?<!\n)\n(?!\n)", "  \n", text)


def _block(block: Block, chapter_marks: str) -> str:
    text = escaped(block.text)
    match block.kind:
        case "part":
            return f"## {escaped(block.heading)}"
        case "chapter":
            return f"{chapter_marks} {escaped(block.heading)}"
        case "synopsis":
            return "\n\n".join(f"*{part}*" for part in re.split(r"\n\n+", text))
        case "entry":
            return "- " + text.replace("\n", "\n  ")
        case "end":
            return f"**{text}**"
        case "paragraph":
            return f"**{escaped(block.speaker)}:** {text}" if block.speaker else text
        case "break":
            return f"* * *\n\n*{text}*" if text else "* * *"
    headline = f"**{text}**" if block.kind == "result" else text
    quoted = f"{headline}  \n{escaped(block.detail)}" if block.detail else headline
    return "\n".join(f"> {line}" for line in quoted.split("\n"))


def render(book: Book) -> bytes:
    chapter_marks = "###" if book.has_parts else "##"
    parts = [
        f"# {escaped(book.title)}",
        f"*{escaped(book.subtitle)}*" if book.subtitle else "",
        escaped(book.byline),
        f"Cast: {escaped(listed(book.cast))}" if book.cast else "",
        *(_block(block, chapter_marks) for block in book.with_parts),
        "---",
        escaped(book.colophon),
    ]
    return ("\n\n".join(part for part in parts if part) + "\n").encode()
