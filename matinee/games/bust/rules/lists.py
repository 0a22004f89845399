"""The book's lists of edges and sample threats."""

from functools import cache

from msgspec import Struct

from matinee.games.bust.state.challenge import Edge
from matinee.games.bust.state.characters import Threat
from matinee.games.core.rulebook import shipped

# Starts the id of a sample threat that is not on the table yet.
SAMPLE = "sample:"


class _Lists(Struct, forbid_unknown_fields=True):
    edges: tuple[Edge, ...]
    threats: dict[str, dict[str, int]]


@cache
def _lists() -> _Lists:
    return shipped("bust", "lists.toml", _Lists)


def listed_edges() -> tuple[Edge, ...]:
    return _lists().edges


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
