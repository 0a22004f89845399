"""Rolling a formula. A pool is rolled whole, then its rerolls and explosions in the order that they arose."""

import operator
from collections import deque

from msgspec.structs import replace

from matinee.commands.free_dice.notation import Bracketed, Formula, Negated, Part, Pool, Selection
from matinee.commands.free_dice.wording import pool_words, remarks_on
from matinee.games.core.chance import Chance
from matinee.games.core.dice import FUDGE, Die, Throw
from matinee.games.core.refusals import Illegal

# Rerolls and explosions together, in one command. Past it, no more are rolled, and the story says so.
MOST_EXTRA_DICE = 200
LARGEST_TOTAL = 10**12

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def roll(formula: Formula, chance: Chance) -> tuple[Throw, ...]:
    roller = _Roller(formula.text, chance)
    return tuple(roller.throw(formula.whole) for _ in range(formula.repeats))


class _Roller:
    def __init__(self, name: str, chance: Chance) -> None:
        self._name, self._chance = name, chance
        self._first_dice = self._extra_dice = 0
        # Of the roll that is being made.
        self._dice: list[Die] = []
        self._cut_short = False

    def throw(self, whole: Part) -> Throw:
        self._dice, self._cut_short = [], False
        total, working = self._worked_out(whole)
        remarks = remarks_on(self._dice, stopped_at=MOST_EXTRA_DICE if self._cut_short else 0)
        counts_successes = isinstance(whole, Pool) and whole.successes is not None
        return Throw(total, working + remarks, tuple(self._dice), counts_successes)

    def _worked_out(self, part: Part) -> tuple[int, str]:
        if isinstance(part, int):
            return part, str(part)
        if isinstance(part, Pool):
            dice = self._rolled(part)
            self._dice += dice
            value = sum(die.success if part.successes else die.face for die in dice if not die.left_out)
            return value, pool_words(dice)
        if isinstance(part, Bracketed | Negated):
            value, working = self._worked_out(part.inner)
            return (-value, f"-{working}") if isinstance(part, Negated) else (value, f"({working})")
        total, working = self._worked_out(part.first)
        for sign, later in part.rest:
            value, words = self._worked_out(later)
            if sign == "/" and not value:
                raise Illegal(f"That divides by zero: {working} / {words}.")
            total, working = _ARITHMETIC[sign](total, value), f"{working} {sign} {words}"
            if abs(total) > LARGEST_TOTAL:
                raise Illegal(f"That total is too large: the limit is {LARGEST_TOTAL:,}.")
        return total, working

    def _rolled(self, pool: Pool) -> list[Die]:
        dice = self._fallen(pool)
        for place in _dropped(dice, pool.selection) if pool.selection else ():
            dice[place] = replace(dice[place], left_out="dropped")
        if wanted := pool.successes:
            return [replace(die, success=not die.left_out and wanted.include(die.face)) for die in dice]
        return dice

    def _fallen(self, pool: Pool) -> list[Die]:
        faces = self._draw(pool.sides, pool.number, self._name)
        # Each face, with the first die that it comes of, its explosions so far, and whether it is a reroll.
        waiting = deque((face, n, 0, False) for n, face in enumerate(faces, self._first_dice + 1))
        self._first_dice += pool.number
        dice = []
        while waiting:
            face, origin, explosions, is_reroll = waiting.popleft()
            die = Die(pool.sides, face)
            rerolls = bool(
                pool.rerolls and pool.rerolls.include(face) and not (is_reroll and pool.rerolls_once)
            )
            if rerolls or (pool.explodes and pool.explodes.include(face)):
                if self._extra_dice == MOST_EXTRA_DICE:
                    self._cut_short = True
                else:
                    self._extra_dice += 1
                    die = replace(die, left_out="rerolled") if rerolls else replace(die, exploded=True)
                    explosions += not rerolls
                    # Each extra die is named after the die that caused it, so overruling another die does not
                    # reassign it.
                    cause = (
                        f"die {origin}"
                        + f", explosion {explosions}" * bool(explosions)
                        + ", reroll" * rerolls
                    )
                    (extra,) = self._draw(pool.sides, 1, f"{self._name} ({cause})")
                    waiting.append((extra, origin, explosions, rerolls))
            dice.append(die)
        return dice

    def _draw(self, sides: int, number: int, why: str) -> tuple[int, ...]:
        if sides == FUDGE:
            return self._chance.fudge_dice(number, why)
        return self._chance.dice([sides] * number, why, among_fudge="F" in self._name)


def _dropped(dice: list[Die], selection: Selection) -> list[int]:
    standing = (place for place, die in enumerate(dice) if not die.left_out)
    places = sorted(standing, key=lambda place: dice[place].face, reverse=selection.highest)
    return places[selection.number :] if selection.keeps else places[: selection.number]
