"""Requests that wait for an answer: whose answer it is, and whether it comes too late."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from matinee.games.core.view import View

T = TypeVar("T")


def answers_for(view: View, character: str) -> bool:
    """Whether this viewer is asked to choose for a character.

    A GM is asked only about those with no player.
    """
    return character in view.me.characters or (view.me.gm and not view.player_name(character))


def awaited_name(view: View, character: str) -> str:
    """Who is waited for when a character has a choice to make."""
    return view.player_name(character) or f"the {view.rules.gm_title}"


def mine_first(requests: Iterable[T], is_mine: Callable[[T], object]) -> T | None:
    """The oldest request that I must answer, or else the oldest."""
    return min(requests, key=lambda request: not is_mine(request), default=None)
