"""The tag on each line of the story that belongs in the book."""

import re
from typing import Literal, NamedTuple

from msgspec import json

from matinee.games.core.prose import Paragraphing

# What stands in the story for a breath that was spoken and not typed.
ALOUD = "(aloud)"
# The rule that an Act's heading cites, by which the book knows it.
ACT_RULE = "acts"
# A blank line inside a breath starts a paragraph.
PARAGRAPH_BREAK = re.compile(r"(?<!\s)[^\S\n]*+\n[^\S\n]*+\n\s*+")


class Wording(NamedTuple):
    """All that the editing pass can change about a breath."""

    text: str
    paragraphing: Paragraphing = ""


class Edit(NamedTuple):
    # The entry of the breath.
    line: int
    # The editor's id as an author, and their name.
    editor: str
    name: str
    was: Wording
    now: Wording
    # Whether it takes the edit before it back.
    reverts: bool = False


class Mark(NamedTuple):
    # A "shift" moves between threads without playing a card.
    part: Literal["chapter", "opening", "breath", "event", "shift", ""]
    # A Chapter's number, or else the turn's.
    number: int = 0
    # A Chapter's Location, or the words under the break that an Event makes.
    caption: str = ""
    # An Event, or a Chapter's opening, as a sentence of a synopsis.
    news: str = ""
    # What the editing pass has made of a Chapter, and of a breath.
    title: str = ""
    paragraphing: Paragraphing = ""
    # On the note that tells of one, which is no part of the book.
    edit: Edit | None = None

    @property
    def tag(self) -> str:
        return json.encode(self).decode()

    @classmethod
    def read(cls, tag: str) -> "Mark":
        return json.decode(tag, type=cls) if tag else cls("")
