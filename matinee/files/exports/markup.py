"""A book's pages as markup that is both HTML and XHTML, for the web page and the EPUB alike."""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import groupby
from typing import Literal, NamedTuple

from matinee.files.exports.inline import escaped, marked, phrase
from matinee.games.core.book import Block, Book

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])[♥♦]")
# "Scene 2: Pier Nine" is set as a number and a title.
_NUMBERED = re.compile(r"(\w+ (?:\d+|[IVXL]+)): (.+)")


class Section(NamedTuple):
    """A run of pages under one heading. An "opening" is whatever was told before the first chapter."""

    id: str
    kind: Literal["front", "part", "chapter", "opening", "back"]
    title: str
    markup: str
    number: str = ""


def stylesheet(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def title_page(book: Book) -> str:
    lines = [
        '<header class="title-page">',
        f'<h1 dir="auto">{phrase(book.title)}</h1>',
        *_paragraphs(escaped(book.subtitle), "subtitle"),
        *_paragraphs(phrase(book.tagline), "tagline"),
        *_paragraphs(escaped(book.byline), "byline"),
        '<p class="imprint">Matinee</p>',
        "</header>",
    ]
    return "\n".join(lines)


def colophon(book: Book) -> str:
    return f'<footer class="colophon"><p>{escaped(book.colophon)}</p></footer>'


def sections_of(book: Book) -> list[Section]:
    """All that the contents list: the cast, the story and the last page."""
    runs: list[list[Block]] = []
    for block in book.with_parts:
        if not runs or block.kind in ("part", "chapter"):
            runs.append([])
        runs[-1].append(block)
    chapter_tag = "h3" if book.has_parts else "h2"
    story = [_section(f"section-{number}", run, chapter_tag) for number, run in enumerate(runs, 1)]
    return [*_cast_list(book), *story, *_last_page(book)]


def contents(sections: Sequence[Section], address: str) -> str:
    """A nested list of links. An address has {} where a section's id goes."""
    groups: list[list[Section]] = []
    for section in sections:
        if not (section.kind == "chapter" and groups and groups[-1][0].kind == "part"):
            groups.append([])
        groups[-1].append(section)

    def item(section: Section, nested: Sequence[Section] = ()) -> str:
        link = f'<a href="{address.format(section.id)}">{_heading(section.number, section.title)}</a>'
        inside = f"\n<ol>\n{''.join(map(item, nested))}</ol>" if nested else ""
        return f'<li class="to-{section.kind}">{link}{inside}</li>\n'

    return f"<h2>Contents</h2>\n<ol>\n{''.join(item(first, rest) for first, *rest in groups)}</ol>"


def _cast_list(book: Book) -> list[Section]:
    names = "".join(
        f'<li><b class="name">{phrase(name)}</b> <i>{phrase(book.cast_notes.get(name, ""))}</i></li>\n'
        for name in book.cast
    )
    markup = f'<section id="cast" class="cast">\n<h2>Cast</h2>\n<ul>\n{names}</ul>\n</section>'
    return [Section("cast", "front", "Cast", markup)] if names else []


def _last_page(book: Book) -> list[Section]:
    if not book.last_page:
        return []
    body = f"{_body(book.last_page, 'h2')}\n{colophon(book)}"
    markup = f'<section id="last-page" class="last-page">\n{body}\n</section>'
    return [Section("last-page", "back", book.last_page[0].text, markup)]


def _section(section_id: str, blocks: list[Block], chapter_tag: str) -> Section:
    first = blocks[0]
    kind = first.kind if first.kind in ("part", "chapter") else "opening"
    number, title = ("", "Opening") if kind == "opening" else _number_and_title(first)
    markup = f'<section id="{section_id}" class="{kind}">\n{_body(blocks, chapter_tag)}\n</section>'
    return Section(section_id, kind, title, markup, number)


def _number_and_title(heading: Block) -> tuple[str, str]:
    title = heading.title or heading.text
    numbered = None if heading.detail else _NUMBERED.fullmatch(title)
    return (numbered[1], numbered[2]) if numbered else (heading.detail, title)


def _heading(number: str, title: str) -> str:
    # The colon is for where there are no styles, as in an e-reader's own list of chapters.
    lead = f'<span class="number">{escaped(number)}<span class="colon">:</span></span> ' if number else ""
    return lead + phrase(title)


def _body(blocks: Iterable[Block], chapter_tag: str) -> str:
    lines = []
    for inset, run in groupby(blocks, key=lambda block: block.inset):
        inside = [line for block in run for line in _block(block, chapter_tag)]
        lines += _division("inset", inside) if inset else inside
    return "\n".join(lines)


def _block(block: Block, chapter_tag: str) -> list[str]:
    text, name = marked(block.spans), escaped(block.speaker)
    match block.kind:
        case "part" | "chapter":
            tag = "h2" if block.kind == "part" else chapter_tag
            return [
                f"<{tag}>{_heading(*_number_and_title(block))}</{tag}>",
                *_paragraphs(text if block.title else "", "place"),
            ]
        case "paragraph" if block.speaker:
            return _division("speech", _paragraphs(f'<b class="name">{name}</b> {text.strip()}'))
        case "paragraph":
            return _paragraphs(text, "prose")
        case "credit" | "award":
            return _division(block.kind, [f'<p class="name">{name}</p>', *_paragraphs(text)])
        case "break":
            return _paragraphs(text, "caption") or ['<p class="break" role="separator">* * *</p>']
        case "result" | "note":
            working = _RED_CARD.sub(r'<span class="red">\g<0></span>', escaped(block.detail))
            return _division(block.kind, [*_paragraphs(text), *_paragraphs(working, "working")])
        case "entry":
            return _paragraphs(escaped(block.text), "entry")
    return _paragraphs(text, block.kind)


def _division(style: str, lines: list[str]) -> list[str]:
    return [f'<div class="{style}">', *lines, "</div>"]


def _paragraphs(markup: str, style: str = "") -> list[str]:
    opening = f'<p class="{style}" dir="auto">' if style else '<p dir="auto">'
    parts = [part.replace("\n", "<br/>") for part in re.split(r"\n\s*\n", markup.strip()) if part]
    return [f"{opening}{part}</p>" for part in parts]
