"""One check with no table, for `matinee roll scattershot` and `matinee odds scattershot`."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random

import click
from msgspec.structs import replace

from matinee.games.core.chance import Chance
from matinee.games.core.cli import OneOffRoll, Rolled
from matinee.games.core.dice import read_faces
from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.mib import DICE, HIGHEST_THRESHOLD, SUGGESTED_THRESHOLD, Side, judged, odds
from matinee.games.scattershot.result import Attempt, Result
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING


def _check_bounds(rating: int, threshold: int, against: int | None) -> None:
    for name, value, low, high in (
        ("RATING", rating, LOWEST_RATING, HIGHEST_RATING),
        ("--against", against or 0, LOWEST_RATING, HIGHEST_RATING),
        ("--threshold", threshold, 1, HIGHEST_THRESHOLD),
    ):
        if not low <= value <= high:
            raise Illegal(f"{name} must be from {low} to {high}, not {value}.")


def _side(name: str, rating: int, rng: Random, flag: str, faces: str | None) -> Side:
    if faces is not None and len(read_faces(faces)) != len(DICE):
        raise Illegal(f"{flag} takes the faces of two d10, such as 3,4.")
    return Side("", name, "", rating).rolled(Chance(rng, faces or ""), flag)


def _roll(
    rng: Random,
    rating: int,
    threshold: int,
    against: int | None,
    own_mib: bool,
    faces: str | None,
    against_faces: str | None,
) -> Rolled:
    _check_bounds(rating, threshold, against)
    if against is None and against_faces is not None:
        raise Illegal("--against-faces needs --against, the resistor's Rating.")
    actor = _side("Actor", rating, rng, "--faces", faces)
    resistor = None if against is None else _side("Resistor", against, rng, "--against-faces", against_faces)
    result = Result(Attempt("", actor), resistor, threshold, "", None)
    outcome = judged(actor.mib, result.resisted, threshold, own_mib=own_mib)
    result = replace(result, outcome=outcome, margin=actor.mib - result.resisted)
    json = {"faces": actor.faces, "mib": actor.mib, "outcome": outcome, "catastrophe": result.actor_blundered}
    if resistor:
        json |= {
            "against_faces": resistor.faces,
            "against_mib": resistor.mib,
            "against_catastrophe": result.resistor_blundered,
            "rmib": actor.mib - resistor.mib,
        }
    return Rolled(json, result)


def _odds(rating: int, threshold: int, against: int | None, own_mib: bool) -> Mapping[str, Fraction]:
    _check_bounds(rating, threshold, against)
    return odds(rating, threshold, against, own_mib=own_mib)


ONE_OFF = OneOffRoll(
    params=(
        click.Argument(["rating"], type=int),
        click.Option(
            ["--threshold"],
            type=int,
            default=SUGGESTED_THRESHOLD,
            metavar="N",
            help="The Critical Juncture Threshold (7).",
        ),
        click.Option(["--against"], type=int, metavar="RATING", help="The resistor's Rating, for a contest."),
        click.Option(
            ["--own-mib"], is_flag=True, help="In a contest the actor must also make their own roll."
        ),
    ),
    roll_params=(
        click.Option(["--faces"], metavar="3,4", help="The actor's real dice."),
        click.Option(["--against-faces"], metavar="5,5", help="The resistor's real dice."),
    ),
    odds_params=(),
    roll=_roll,
    odds=_odds,
)
