"""The lines of a table's story, as events word them and as a seat reads them."""

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct

from matinee.games.core.dice import Throw

LineKind = Literal[
    "heading",  # a scene or chapter
    "speech",  # narration and talk in character
    "result",  # what the cards or dice decided
    "note",  # other things that happened in the game
    "aside",  # table talk and whispers, left out of exports
    "system",  # undo, seats and settings, left out of exports
    "mend",  # replaces the speech of the entry that it amends, and its tag if it brings one
    "retitle",  # replaces the text and tag of the tagged heading of the entry that it amends
    "badge",  # pins its text to the speech of the entry that it amends
    "withdrawal",  # takes away the speech of the entry that it amends, and stands in its place
    "result-badge",  # pins its text to the results of the entry that it amends
]
Tone = Literal["", "good", "bad"]


class Line(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: LineKind
    text: str
    speaker: str = ""
    # The working behind a result.
    detail: str = ""
    tone: Tone = ""
    # The id of the rule that the rules screen opens at.
    rule: str = ""
    # For a game's own use when it lays out its book.
    tag: str = ""
    amends: int = 0
    # An entry whose speech it quotes. If that is withdrawn, this goes with it.
    quotes: int = 0
    # Where a roll takes several moves, its first result begins it under some name, and the others follow.
    begins: str = ""
    follows: str = ""
    # The number of the game session that a heading opens.
    session: int = 0
    # The NPC whom a note is about.
    npc: str = ""
    # Free dice, for the stage.
    throws: tuple[Throw, ...] = ()

    @property
    def is_talk(self) -> bool:
        return bool(self.speaker) and self.kind in ("speech", "aside")


class Shown(Struct, frozen=True, gc=False):
    """A line as one seat reads it now, with any corrections and badges applied."""

    position: int
    entry: int
    person: str
    line: Line
    badges: tuple[str, ...] = ()
    private: bool = False
    typed: bool = False
    overruled: bool = False
    # The entry that retold it after an earlier move was overruled, if any. `entry` is still its own move's.
    mending: int = 0

    @property
    def written_in(self) -> int:
        return self.mending or self.entry

    @property
    def remarks(self) -> tuple[str, ...]:
        flags = {"private": self.private, "typed": self.typed, "overruled": self.overruled}
        return (*self.badges, *(word for word, raised in flags.items() if raised))


class Story(Protocol):
    """The lines that one seat may read. Positions only grow, and skip what the seat may not."""

    @property
    def end(self) -> int: ...

    def forward(self, start: int = 0) -> Iterator[Shown]: ...

    def backward(self, before: int | None = None) -> Iterator[Shown]: ...

    def search(self, words: str) -> Iterator[Shown]:
        """Lines that hold all the words, whatever their case and accents, newest first."""
