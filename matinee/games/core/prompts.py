"""Prompts: what the table is waiting for from one person, and the moves that answer it."""

from collections.abc import Mapping
from typing import NamedTuple

from matinee.games.core.moves import Move, given_fields


class Draft(NamedTuple):
    """A move that is still to be filled in. A screen opens its form, starting from these fields."""

    move: type[Move]
    fields: Mapping[str, object] = {}

    @classmethod
    def of(cls, move: Move) -> "Draft":
        """A complete move, to be checked in its form before it is sent."""
        return cls(type(move), given_fields(move))


class Choice(NamedTuple):
    """One answer to a prompt."""

    label: str
    answer: Move | Draft

    @property
    def form(self) -> bool:
        return isinstance(self.answer, Draft)


class Prompt(NamedTuple):
    """What the table awaits, as a sentence for this seat. It has choices when the answer is theirs."""

    text: str
    choices: tuple[Choice, ...] = ()
    # Whether Enter alone takes the first choice. False where that could spend something by accident.
    has_default: bool = True


class Step(NamedTuple):
    """One of a newcomer's first steps. The help shows the move's key, or its command."""

    move: type[Move]
    purpose: str
