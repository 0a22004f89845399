"""One roll with no table, for `matinee roll leftovers` and `matinee odds leftovers`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

import click
from msgspec.structs import replace

from matinee.games.core.chance import Chance
from matinee.games.core.cli import OneOffRoll, Rolled, in_range
from matinee.games.core.dice import read_faces
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.fields import read_loose
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET, LOWEST_TARGET, outcome_of, pool_of, thrown
from matinee.games.leftovers.state import Pool, Roll, Side, State
from matinee.text import counted


def _pool(text: str, name: str) -> Pool:
    return pool_of(State(), Side(parts=read_loose(text)), name)


def _plan(dice: Sequence[str], target: int | None, against: str | None) -> Roll:
    pool = _pool(" ".join(dice), "The roller")
    if (target is None) == (against is None):
        raise click.UsageError('Give either --target N or --against "d8 d8".')
    if target is not None:
        in_range("--target", target, LOWEST_TARGET, HIGHEST_TARGET)
    return Roll(pool, target, rival=None if against is None else _pool(against, "The rival"))


def _thrown(pool: Pool, rng: Random, faces: str | None, flag: str) -> Pool:
    if faces is not None and len(given := read_faces(faces)) != len(pool.dice):
        dice = counted(len(pool.dice), "die", "dice")
        raise Illegal(f"{flag} gives {counted(len(given), 'face')} for {dice}.")
    return thrown(pool, Chance(rng, faces or ""), flag)


def _roll(
    rng: Random,
    faces: str | None,
    against_faces: str | None,
    dice: Sequence[str],
    target: int | None,
    against: str | None,
) -> Rolled:
    roll = _plan(dice, target, against)
    if against_faces is not None and roll.rival is None:
        raise Illegal("--against-faces needs --against.")
    pool = _thrown(roll.pool, rng, faces, "--faces")
    rival = _thrown(roll.rival, rng, against_faces, "--against-faces") if roll.rival else None
    roll = replace(roll, pool=pool, rival=rival)
    roll = replace(roll, outcome=outcome_of(roll))
    opposition = {"against": _json(rival)} if rival else {"target": roll.target}
    return Rolled({**_json(pool), **opposition, "outcome": roll.outcome}, roll)


def _json(pool: Pool) -> dict[str, object]:
    return {"dice": pool.dice, "faces": list(pool.faces), "total": pool.total}


def _odds(dice: Sequence[str], target: int | None, against: str | None) -> Mapping[str, Fraction]:
    return odds_of(_plan(dice, target, against))


ONE_OFF = OneOffRoll(
    params=(
        click.Argument(["dice"], nargs=-1, required=True, metavar="DIE..."),
        click.Option(["--target"], type=int, metavar="N", help="The total to meet."),
        click.Option(["--against"], metavar='"d8 d8"', help="A rival's pool, in place of a Target."),
    ),
    roll_params=(
        click.Option(["--faces"], metavar="4,3", help="Real dice, in the order named."),
        click.Option(["--against-faces"], metavar="5,5", help="The rival's real dice."),
    ),
    odds_params=(),
    roll=_roll,
    odds=_odds,
    example="d10 d8 --target 9",
)
