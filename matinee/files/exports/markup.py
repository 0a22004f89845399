"""A book's pages as markup that is both HTML and XHTML, for the web page and the EPUB alike."""

import html
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from matinee.games.core.book import Block, Book
from matinee.text import clean

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])[♥♦]")


class Section(NamedTuple):
    """A part's heading, a chapter, or whatever was told before the first of them."""

    id: str
    title: str
    is_part: bool
    markup: str


def escaped(text: str) -> str:
    # Escaping lets control characters through, and one of them makes an EPUB invalid.
    return html.escape(clean(text))


def stylesheet(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def title_page(book: Book) -> str:
    return "\n".join(
        [
            '<header class="title-page">',
            f"<h1>{escaped(book.title)}</h1>",
            *_paragraphs(book.subtitle, "subtitle"),
            *_paragraphs(book.byline, "byline"),
            "</header>",
        ]
    )


def cast_list(book: Book) -> str:
    names = "".join(f"<li>{escaped(name)}</li>\n" for name in book.cast)
    return f'<section class="cast">\n<h2>Cast</h2>\n<ul>\n{names}</ul>\n</section>' if names else ""


def colophon(book: Book) -> str:
    return f'<footer class="colophon"><p>{escaped(book.colophon)}</p></footer>'


def sections_of(book: Book) -> list[Section]:
    runs: list[list[Block]] = []
    for block in book.with_parts:
        if not runs or block.kind in ("part", "chapter"):
            runs.append([])
        runs[-1].append(block)
    chapter_tag = "h3" if book.has_parts else "h2"
    return [_section(f"section-{number}", run, chapter_tag) for number, run in enumerate(runs, 1)]


def contents(entries: Sequence[tuple[str, Section]]) -> str:
    """A nested list of links, from each section's address."""
    groups: list[list[str]] = []
    in_part = False
    for address, section in entries:
        link = f'<a href="{address}">{escaped(section.title)}</a>'
        if section.is_part or not in_part:
            groups.append([])
        groups[-1].append(link)
        in_part |= section.is_part
    items = []
    for first, *rest in groups:
        nested = "".join(f"<li>{link}</li>\n" for link in rest)
        items.append(f"<li>{first}\n<ol>\n{nested}</ol></li>\n" if nested else f"<li>{first}</li>\n")
    return f"<h2>Contents</h2>\n<ol>\n{''.join(items)}</ol>"


def _section(section_id: str, blocks: list[Block], chapter_tag: str) -> Section:
    first = blocks[0]
    kind = first.kind if first.kind in ("part", "chapter") else "opening"
    body = "\n".join(_block(block, chapter_tag) for block in blocks)
    markup = f'<section id="{section_id}" class="{kind}">\n{body}\n</section>'
    return Section(section_id, "Opening" if kind == "opening" else first.heading, kind == "part", markup)


def _block(block: Block, chapter_tag: str) -> str:
    match block.kind:
        case "part" | "chapter":
            tag = "h2" if block.kind == "part" else chapter_tag
            number = f'<span class="number">{escaped(block.detail)}</span> ' if block.detail else ""
            return f"<{tag}>{number}{escaped(block.text)}</{tag}>"
        case "paragraph" if block.speaker:
            lead = f'<b class="speaker">{escaped(block.speaker)}</b> '
            return "\n".join(['<div class="speech">', *_paragraphs(block.text, lead=lead), "</div>"])
        case "paragraph":
            return "\n".join(_paragraphs(block.text, "prose"))
        case "break":
            return "\n".join(["<hr/>", *_paragraphs(block.text, "caption")])
        case "result" | "note":
            working = (
                _RED_CARD.sub(r'<span class="red">\g<0></span>', each)
                for each in _paragraphs(block.detail, "working")
            )
            parts = [*_paragraphs(block.text), *working]
            return "\n".join([f'<div class="{block.kind}">', *parts, "</div>"])
    return "\n".join(_paragraphs(block.text, block.kind))


def _paragraphs(text: str, style: str = "", lead: str = "") -> list[str]:
    opening = f'<p class="{style}">' if style else "<p>"
    parts = [part.replace("\n", "<br/>") for part in re.split(r"\n\s*\n", escaped(text).strip()) if part]
    return [f"{opening}{'' if index else lead}{part}</p>" for index, part in enumerate(parts)]
