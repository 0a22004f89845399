"""The book's lists of edges and sample threats."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from matinee.games.bust.state.challenge import Edge
from matinee.games.bust.state.characters import Threat
from matinee.games.core.rulebook import shipped
from matinee.text import fold

# Starts the id of a sample threat that is not on the table yet.
SAMPLE = "sample:"


class _Lists(Struct, forbid_unknown_fields=True):
    arms: tuple[Edge, ...]
    advantages: tuple[Edge, ...]
    handicaps: tuple[Edge, ...]
    solo_things: tuple[str, ...]
    threats: dict[str, dict[str, int]]


@cache
def _lists() -> _Lists:
    return shipped("bust", "lists.toml", _Lists)


def listed_edges() -> tuple[Edge, ...]:
    return (*_lists().arms, *_lists().advantages, *_lists().handicaps)


def solo_things() -> tuple[str, ...]:
    return _lists().solo_things


def _is_among(edge: Edge, listed: Sequence[Edge]) -> bool:
    return any(fold(each.name) == fold(edge.name) for each in listed)


def is_for_fighting(edge: Edge) -> bool:
    return _is_among(edge, _lists().arms)


def edges_and_drags(
    edges: Sequence[Edge], drags: Sequence[Edge]
) -> tuple[tuple[Edge, ...], tuple[Edge, ...]]:
    """A threat's, with each listed handicap among the drags wherever it was given."""
    handicaps = [edge for edge in edges if _is_among(edge, _lists().handicaps)]
    return tuple(edge for edge in edges if edge not in handicaps), tuple(dict.fromkeys([*handicaps, *drags]))


@cache
def sample_threats() -> dict[str, Threat]:
    """By id. Those from the fight list wound, and those that a spell is cast at fall to one hand."""
    return {
        SAMPLE + name: Threat(
            SAMPLE + name,
            name,
            cards,
            "harmful" if kind == "fight" else "once" if kind == "spell" else "ongoing",
            inanimate=kind == "spell",
        )
        for kind, threats in _lists().threats.items()
        for name, cards in threats.items()
    }
