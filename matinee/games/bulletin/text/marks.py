"""The tag on each line of the story that belongs in the book."""

from typing import Literal, NamedTuple

from msgspec import json

from matinee.games.core.prose import Paragraphing

# What stands in the story for a breath that was spoken and not typed.
ALOUD = "(aloud)"
# The rule that an Act's heading cites, by which the book knows it.
ACT_RULE = "acts"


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

    @property
    def tag(self) -> str:
        return json.encode(self).decode()

    @classmethod
    def read(cls, tag: str) -> "Mark":
        return json.decode(tag, type=cls) if tag else cls("")
