"""One resolution with no table, as `matinee roll` and `matinee odds` ask a game for it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import click


class Rolled(NamedTuple):
    json: Mapping[str, Any]
    # Handed to `draw_roll` in the game's screens.
    result: Any


class Quick(NamedTuple):
    """A game's `quick.QUICK`. Both functions take their parameters by name; `roll` also takes `rng`."""

    params: Sequence[click.Parameter]
    roll_params: Sequence[click.Parameter]
    odds_params: Sequence[click.Parameter]
    roll: Callable[..., Rolled]
    odds: Callable[..., Mapping[str, Fraction]]
