"""Resisting damage: a die for each star, and any match will do."""

from fractions import Fraction
from math import perm

from matinee.games.bsu.rules.matching import DOUBLE
from matinee.games.bsu.state import SIDES, Match, State


def resist_odds(stars: int) -> Fraction:
    """The chance of any match on a damage roll."""
    return 1 - Fraction(perm(SIDES, stars), SIDES**stars)


def resists(match: Match) -> bool:
    return match.size >= DOUBLE


def likely_victims(state: State, selected: str | None) -> list[str]:
    """Those who were just beaten or failed, or else whoever is selected."""
    action = state.action
    rollers = action.rollers if action and action.kind != "damage" else ()
    losers = [each.id for each in rollers if each.fate == "beaten" or each.match.outcome == "failure"]
    return losers or list(filter(None, [selected]))
