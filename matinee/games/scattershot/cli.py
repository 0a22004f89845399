"""One check with no table, for `matinee roll scattershot` and `matinee odds scattershot`."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random

import click

from matinee.games.core.chance import Chance
from matinee.games.core.cli import OneOffRoll, Rolled, in_range
from matinee.games.core.dice import read_faces
from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.odds import odds
from matinee.games.scattershot.rules.junctures import actor_blundered, resistor_blundered
from matinee.games.scattershot.rules.mib import DICE, HIGHEST_THRESHOLD, result_of, thrown
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import SUGGESTED_THRESHOLD, Attempt, House, Side


def _check_bounds(rating: int, threshold: int, against: int | None) -> None:
    in_range("RATING", rating, LOWEST_RATING, HIGHEST_RATING)
    in_range("--against", against or 0, LOWEST_RATING, HIGHEST_RATING)
    in_range("--threshold", threshold, 1, HIGHEST_THRESHOLD)


def _side(name: str, rating: int, rng: Random, flag: str, faces: str | None) -> Side:
    if faces is not None and len(read_faces(faces)) != len(DICE):
        raise Illegal(f"{flag} takes the faces of two d10, such as 3,4.")
    return thrown(Side("", name, "", rating), Chance(rng, faces or ""), flag)


def _roll(
    rng: Random,
    rating: int,
    threshold: int,
    against: int | None,
    own_mib: bool,
    defender_blow: bool,
    faces: str | None,
    against_faces: str | None,
) -> Rolled:
    _check_bounds(rating, threshold, against)
    if against is None and against_faces is not None:
        raise Illegal("--against-faces needs --against, the resistor's Rating.")
    actor = _side("Actor", rating, rng, "--faces", faces)
    resistor = None if against is None else _side("Resistor", against, rng, "--against-faces", against_faces)
    result = result_of(Attempt("", actor), resistor, House(threshold, own_mib, defender_blow=defender_blow))
    json = {
        "faces": actor.faces,
        "mib": actor.mib,
        "outcome": result.outcome,
        "catastrophe": actor_blundered(result),
    }
    if resistor:
        json |= {
            "against_faces": resistor.faces,
            "against_mib": resistor.mib,
            "against_catastrophe": resistor_blundered(result),
            "against_telling_blow": result.defender_blow,
            "rmib": actor.mib - resistor.mib,
        }
    return Rolled(json, result)


def _odds(
    rating: int, threshold: int, against: int | None, own_mib: bool, defender_blow: bool
) -> Mapping[str, Fraction]:
    _check_bounds(rating, threshold, against)
    return odds(rating, threshold, against, own_mib=own_mib, defender_blow=defender_blow)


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
        click.Option(
            ["--defender-blow"],
            is_flag=True,
            help="A resistor who wins by the threshold lands a Telling Blow.",
        ),
    ),
    roll_params=(
        click.Option(["--faces"], metavar="3,4", help="The actor's real dice."),
        click.Option(["--against-faces"], metavar="5,5", help="The resistor's real dice."),
    ),
    odds_params=(),
    roll=_roll,
    odds=_odds,
    example="14 --against 12",
)
