"""A story laid out for export, in no particular file format. All of its text is plain text."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from matinee.games import Listing
from matinee.games.core.seats import Character
from matinee.games.core.story import Story


class Block(NamedTuple):
    kind: Literal["part", "chapter", "paragraph", "result", "note", "break"]
    text: str
    speaker: str = ""
    detail: str = ""


class Book(NamedTuple):
    title: str
    subtitle: str
    authors: tuple[str, ...]
    cast: tuple[str, ...]
    blocks: tuple[Block, ...]
    credit: str


def book_of_story(title: str, listing: Listing, cast: Iterable[Character], story: Story) -> Book:
    blocks: list[Block] = []
    for shown in story.forward():
        line = shown.line
        text = f"{line.text} (overruled)" if shown.overruled else line.text
        if line.kind == "heading":
            blocks.append(Block("chapter", text))
        elif line.kind == "speech":
            blocks.append(Block("paragraph", text, line.speaker))
        elif line.kind in ("result", "note"):
            blocks.append(Block(line.kind, text, line.speaker, line.detail))
    names = tuple(character.name for character in cast if character.playable)
    return Book(title, f"A game of {listing.title}", (), names, tuple(blocks), listing.credit)
