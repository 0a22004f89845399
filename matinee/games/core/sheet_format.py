"""What a game gives so that its characters can go in and out of files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from matinee.games.core.game_state import BaseSheet
from matinee.games.core.moves import Move

T = TypeVar("T", bound=BaseSheet, default=BaseSheet)


class Section(NamedTuple):
    heading: str
    lines: Sequence[str]


def sections_of(parts: Mapping[str, Sequence[str]]) -> list[Section]:
    """Those parts of a sheet that have anything in them."""
    return [Section(heading, lines) for heading, lines in parts.items() if lines]


@dataclass(frozen=True)
class SheetFormat(Generic[T]):
    # It has no field called `game` or `format`. Bounds given with msgspec's Meta are reported by line.
    shape: type[T]
    # Comment lines for the top of a new sheet: what the keys mean and what they may hold.
    guide: str
    # Gives warnings, such as a budget overspent; or raises a Refusal for a sheet that no table would take.
    check: Callable[[T], Sequence[str]]
    # The move that brings a sheet to a table as a new character.
    adding: Callable[[T], Move]
    # All of a sheet as it was understood, for reading and printing.
    sections: Callable[[T], Sequence[Section]]
