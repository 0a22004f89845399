"""Tricks and equipment as one line of text: `Low Tackle*, Bang Heads**, Loom`."""

import re
from collections.abc import Iterable

from matinee.games.bust.sheet import Trick
from matinee.games.core.kinds import unquoted

_ITEM = re.compile(r'\s*(?:"[^"]*"[\s*]*(?=,|$)|(?:\([^()]*\)|[^,])+)')


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _ITEM.findall(text) if piece.strip()]


def _written(name: str) -> str:
    # The bracket shows up one that the name leaves open.
    reads_back = read_tricks(f"{name}, )") == (Trick(name), Trick(")"))
    return name if reads_back else f'"{name}"'


def read_items(text: str) -> tuple[str, ...]:
    """Items with commas between them. One that holds a comma goes in quotes."""
    return tuple(map(unquoted, _pieces(text)))


def write_items(items: Iterable[str]) -> str:
    return ", ".join(map(_written, items))


def read_tricks(text: str) -> tuple[Trick, ...]:
    """One star marks a trick that plays an Ace, and two stars one whose Ace can be split."""
    tricks = []
    for piece in _pieces(text):
        stars = len(piece) - len(piece.strip("*"))
        if name := unquoted(piece.strip("*")):
            tricks.append(Trick(name, starred=stars > 0, splits=stars > 1))
    return tuple(tricks)


def write_tricks(tricks: Iterable[Trick]) -> str:
    return ", ".join(_written(trick.name) + "*" * (trick.starred + trick.splits) for trick in tricks)
