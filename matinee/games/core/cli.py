"""What a game provides for `matinee roll` and `matinee odds`: one roll or hand, with no table."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import click

from matinee.games.core.refusals import Illegal


class Rolled(NamedTuple):
    json: Mapping[str, object]
    # Handed to `draw_roll` in the game's screens.
    result: object


class OneOffRoll(NamedTuple):
    """A game's `cli.ONE_OFF`. Both functions take their parameters by name; `roll` also takes `rng`."""

    params: Sequence[click.Parameter]
    roll_params: Sequence[click.Parameter]
    odds_params: Sequence[click.Parameter]
    roll: Callable[..., Rolled]
    odds: Callable[..., Mapping[str, Fraction]]
    # For --help: arguments that suit both commands, and a long list of flags under headings.
    example: str = ""
    groups: Sequence[tuple[str, Sequence[str]]] = ()


def in_range(flag: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Illegal(f"{flag} must be from {low} to {high}, not {value}.")
    return value
