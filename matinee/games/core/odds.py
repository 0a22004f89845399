"""Exact chances in words."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Rounded, but to 0% or 100% only when exactly that."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    if Fraction(199, 200) <= chance < 1:
        return ">99%"
    return f"{round(chance * 100)}%"
