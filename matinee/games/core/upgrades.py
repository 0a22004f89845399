"""How a game says what has changed in its saved events and moves since an earlier format."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

# An event, or a move's fields, as decoded from JSON.
Json = dict[str, Any]
# Changes an event in place, or returns the events that stand for it.
EventUpgrade = Callable[[Json], list[Json] | None]


class Upgrade(NamedTuple):
    """From one format to the next. It must give the same answer for ever, so it never calls on the rules."""

    # By the tag that the event had.
    events: Mapping[str, EventUpgrade] = {}
    # By the name that the move was saved under. Each changes an entry's `rerun` in place.
    moves: Mapping[str, Callable[[Json], object]] = {}
    # By today's class, for a common event that has only gained fields. Each is given the event as decoded,
    # with their defaults, and returns it whole. That is three times as quick as changing its JSON.
    completions: Mapping[type, Callable[[Any], object]] = {}


def rename_keys(saved: Json, **new_names: str) -> Json:
    for old, new in new_names.items():
        if old in saved:
            saved[new] = saved.pop(old)
    return saved


def retagged(tag: str, **new_names: str) -> EventUpgrade:
    """For an event that has only a new tag, or new names for some of its fields."""

    def upgrade(event: Json) -> None:
        rename_keys(event, **new_names)["event"] = tag

    return upgrade


def renamed_fields(**new_names: str) -> Callable[[Json], object]:
    """For a move that has new names for some of its fields."""
    return lambda rerun: rename_keys(rerun["fields"], **new_names)
