"""A story laid out for export, in no particular file format. All of its text is plain text."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct

from matinee.games.core.prose import ProseLine, Span, typeset
from matinee.games.core.seats import CastEntry
from matinee.games.core.story import Story
from matinee.games.listing import Listing
from matinee.text import listed

BlockKind = Literal[
    "part",  # a group of chapters
    "chapter",  # its `detail`, such as "Chapter 2", stands above its text
    "paragraph",
    "result",  # its `detail` is the working
    "note",
    "synopsis",  # stands for a passage that was not written down
    "break",  # a change of scene, with or without a caption
    "end",
    "entry",  # one line of a character sheet
    "credit",  # what its `speaker` wrote
    "quotation",  # a line picked out of the story
    "award",  # what its `speaker` won
]


class Block(Struct, frozen=True, gc=False):
    kind: BlockKind
    text: str
    speaker: str = ""
    detail: str = ""
    # A chapter's title, if it was given one. Its `text` then stands under that.
    title: str = ""
    # The title of the part that a chapter is in, such as "Part 2: The Lost Fleet". It is set once.
    part: str = ""
    # The lines that flowed into a paragraph.
    lines: tuple[ProseLine, ...] = ()
    # Whether it is set in from the margin, as a flashback is.
    inset: bool = False

    @property
    def spans(self) -> tuple[Span, ...]:
        """Its text typeset, each line apart, so that stray asterisks in two lines never pair up."""
        if not self.lines:
            return typeset(self.text)
        return tuple(span for line in self.lines for span in (Span(" "), *typeset(line.text)))[1:]

    @property
    def heading(self) -> str:
        """A part's or a chapter's heading on one line."""
        return ": ".join(filter(None, (self.detail, self.title or self.text)))


class Book(NamedTuple):
    title: str
    subtitle: str
    authors: tuple[str, ...]
    cast: tuple[str, ...]
    blocks: tuple[Block, ...]
    credit: str
    # What its cover is drawn from, besides the title, and the same in words.
    themes: tuple[str, ...] = ()
    tagline: str = ""
    # A few words on each of the cast who has any, by name.
    cast_notes: Mapping[str, str] = MappingProxyType({})
    last_page: tuple[Block, ...] = ()

    @property
    def byline(self) -> str:
        return f"By {listed(self.authors)}" if self.authors else ""

    @property
    def colophon(self) -> str:
        return f"Played with Matinee. {self.credit}."

    @property
    def is_sheet(self) -> bool:
        return any(block.kind == "entry" for block in self.blocks)

    @property
    def has_parts(self) -> bool:
        return any(block.kind == "part" or block.part for block in self.blocks)

    @property
    def with_parts(self) -> tuple[Block, ...]:
        """The blocks, with a heading for each part that chapters name. Those replace any other parts."""
        if not any(map(attrgetter("part"), self.blocks)):
            return self.blocks
        blocks, part = [], ""
        for block in self.blocks:
            if block.part not in ("", part):
                part = block.part
                blocks.append(Block("part", part))
            if block.kind != "part":
                blocks.append(block)
        return tuple(blocks)


def book_of_story(title: str, listing: Listing, cast: Iterable[CastEntry], story: Story, gm: str) -> Book:
    blocks: list[Block] = []
    # In a solo career each adventure is a part, and what the GM says is the book's own voice.
    narrator = None
    for shown in story.forward():
        line, text = shown.line, shown.line.text
        if shown.overruled or shown.private:
            text += " (overruled)" * shown.overruled + " (secret)" * shown.private
        if line.tag == "part":
            blocks.append(Block("part", text))
            narrator = gm
        elif line.kind == "heading":
            blocks.append(Block("chapter", text))
        elif line.kind == "speech":
            blocks.append(Block("paragraph", text, "" if line.speaker == narrator else line.speaker))
        elif line.tag == "told":
            blocks.append(Block("paragraph", text.partition(": ")[2]))
        elif line.kind in ("result", "note"):
            blocks.append(Block(line.kind, text, line.speaker, line.detail))
    names = tuple(character.name for character in cast if character.playable)
    return Book(
        title, f"A game of {listing.title}", (), names, tuple(blocks), listing.credit, (listing.title,)
    )
