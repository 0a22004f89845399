"""One roll with no table, for `matinee roll bsu` and `matinee odds bsu`."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import NamedTuple

import click

from matinee.games.bsu.moves.fields import read_d6s
from matinee.games.bsu.odds import chart_odds
from matinee.games.bsu.rules.matching import (
    FEWEST_DRAMA_DICE,
    MOST_DRAMA_DICE,
    PERSONAL_DICE,
    allows_set_piece,
    best_match,
)
from matinee.games.bsu.state import SIDES, Faces, Match
from matinee.games.core.cli import OneOffRoll, Rolled
from matinee.games.core.refusals import Illegal, Malformed, Refusal
from matinee.text import counted


class Throw(NamedTuple):
    drama: Faces
    personal: Faces
    match: Match
    set_piece: bool


def _faces(flag: str, text: str | None) -> Faces:
    try:
        faces = read_d6s(text or "")
    except Refusal as refusal:
        raise Malformed(f"{flag}: {refusal}") from None
    if text is not None and not faces:
        raise Malformed(f"{flag} needs faces, such as 3,5.")
    return faces


def _drama_dice(count: int | None, faces: Faces) -> int:
    flag = "--drama" if count is None else "--drama-dice"
    count = (len(faces) or FEWEST_DRAMA_DICE) if count is None else count
    if not FEWEST_DRAMA_DICE <= count <= MOST_DRAMA_DICE:
        raise Illegal(
            f"{flag}: an action has from {FEWEST_DRAMA_DICE} to {MOST_DRAMA_DICE} Drama Dice, not {count}."
        )
    return count


def _roll(rng: Random, drama_dice: int | None, drama: str | None, personal: str | None) -> Rolled:
    def pool(flag: str, given: Faces, count: int) -> Faces:
        if given and len(given) != count:
            raise Illegal(f"{flag} has {counted(len(given), 'face')}, and {count} dice are rolled.")
        return given or tuple(rng.randint(1, SIDES) for _ in range(count))

    shared = _faces("--drama", drama)
    shared = pool("--drama", shared, _drama_dice(drama_dice, shared))
    own = pool("--personal", _faces("--personal", personal), PERSONAL_DICE)
    throw = Throw(shared, own, best_match(shared + own), allows_set_piece(shared))
    json = {
        "drama": list(shared),
        "personal": list(own),
        "outcome": throw.match.outcome,
        "face": throw.match.face or None,
        "set_piece": throw.set_piece,
    }
    return Rolled(json, throw)


def _odds(drama_dice: int | None, drama: str | None) -> Mapping[str, Fraction]:
    known = _faces("--drama", drama)
    # Fewer than three that are already down leave the rest to be rolled.
    count = _drama_dice(drama_dice, known if len(known) > FEWEST_DRAMA_DICE else ())
    if len(known) > count:
        raise Illegal(f"--drama has {len(known)} faces, and there are only {count} Drama Dice.")
    return chart_odds(known, count - len(known) + PERSONAL_DICE)


ONE_OFF = OneOffRoll(
    params=(click.Option(["--drama-dice"], type=int, metavar="N", help="How many Drama Dice, 3 to 5 (3)."),),
    roll_params=(
        click.Option(["--drama"], metavar="3,3,5", help="Real Drama Dice."),
        click.Option(["--personal"], metavar="3,6", help="Real Personal Dice."),
    ),
    odds_params=(click.Option(["--drama"], metavar="3,3,5", help="Drama Dice that are already down."),),
    roll=_roll,
    odds=_odds,
    example="--drama-dice 4",
)
