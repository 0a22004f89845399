"""What a game gives so that its characters can go in and out of files."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from matinee.games.core.moves import Move
from matinee.games.core.view import View

T = TypeVar("T", bound=Struct)


class Section(NamedTuple):
    heading: str
    lines: Sequence[str]


class Sheets(Generic[T]):
    """A game's `portable.SHEETS`."""

    # It has a `name`, and no field called `game` or `format`. Its fields are the file's keys, and bounds
    # given with msgspec's Meta are reported with their line.
    shape: type[T]
    # Comment lines for the top of a new sheet: what the keys mean and what they may hold.
    guide: str

    def example(self) -> T:
        raise NotImplementedError

    def of(self, view: View[Any], character: str) -> T:
        raise NotImplementedError

    def check(self, sheet: T) -> Sequence[str]:
        """Warnings, such as a budget overspent; or a Refusal for a sheet that no table would take."""
        raise NotImplementedError

    def adding(self, sheet: T, view: View[Any]) -> Move:
        """The move that brings the sheet to a table as a new character."""
        raise NotImplementedError

    def sections(self, sheet: T) -> Sequence[Section]:
        """All of the sheet as it was understood, for reading and printing."""
        raise NotImplementedError


def sheets_of(game: str) -> Sheets[Any]:
    sheets: Sheets[Any] = import_module(f"matinee.games.{game}.portable").SHEETS
    return sheets
