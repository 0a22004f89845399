"""How free dice read in the story."""

from collections.abc import Sequence

from matinee.games.core.dice import FUDGE, Die, Throw, fudge_face
from matinee.text import counted

# In some games these mean one d6 for each digit.
_DIGIT_DICE = {66: "d6*10+d6", 666: "d6*100+d6*10+d6"}


def pool_words(dice: Sequence[Die]) -> str:
    return f"[{' '.join(map(_die_words, dice))}]"


def _die_words(die: Die) -> str:
    face = fudge_face(die.face) if die.sides == FUDGE else str(die.face)
    face += "!" * die.exploded + "✓" * die.success
    return f"({face} {die.left_out})" if die.left_out else face


def remarks_on(dice: Sequence[Die], *, stopped_at: int) -> str:
    """What a reader could not tell from the faces."""
    remarks = [f"stopped at the limit of {stopped_at} extra dice"] if stopped_at else []
    for sides, by_digits in _DIGIT_DICE.items():
        if number := sum(die.sides == sides for die in dice):
            rolled = f"one {sides}-sided die" if number == 1 else f"{number} {sides}-sided dice"
            remarks.append(f"{rolled}; {by_digits} rolls a d6 for each digit")
    return "".join(f" ({remark})" for remark in remarks)


def total_words(throw: Throw) -> str:
    return counted(throw.total, "success", "successes") if throw.counts_successes else str(throw.total)


def working_words(throws: Sequence[Throw]) -> str:
    if len(throws) == 1:
        return throws[0].working
    return "\n".join(f"{throw.working} = {total_words(throw)}" for throw in throws)
