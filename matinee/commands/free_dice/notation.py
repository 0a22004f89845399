"""Reading dice notation, in one pass from left to right.

formula = [N "x"] sum
sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = ["-"] (pool | N | "(" sum ")")
pool    = [N] "d" (N | "%" | "F") {keep or drop | explode | reroll | count successes}
"""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from matinee.games.core.dice import FUDGE
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import shortened

LONGEST_FORMULA = 80
MOST_DICE = 100
MOST_SIDES = 1000
MOST_REPEATS = 20
DEEPEST_BRACKETS = 5

_COMPARISONS = {"": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_SAME_SIGNS = str.maketrans("×÷−–", "*/--")
_FACES = r"(?:(>=|<=|>|<|)([0-9]{1,4}))?"
_REPEATS = re.compile(r"([0-9]{1,4}) ?x *", re.I)
_POOL = re.compile(r"([0-9]{0,4})d([0-9]{1,5}|%|f)", re.I)
_SELECTION = re.compile(r"(k[hl]?|d[hl]|d(?=[0-9]))([0-9]{0,4})", re.I)
_EXPLOSION = re.compile(f"!{_FACES}")
_REROLL = re.compile(f"(ro?){_FACES}", re.I)
_SUCCESS = re.compile(r" *(>=|<=|>|<) *([0-9]{1,4})")
_NUMBER = re.compile(r"[0-9]{1,6}")
_ADDING, _MULTIPLYING = re.compile(r" *([+-]) *"), re.compile(r" *([*/]) *")
_MINUS, _OPENING, _CLOSING = re.compile("-"), re.compile(r"\( *"), re.compile(r" *\)")
_END = re.compile(r"$|(?=[\s,:;#])")


class Faces(NamedTuple):
    """The faces that a rule applies to. With no comparison, it is the one number."""

    comparison: str
    number: int

    def include(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.number))


class Selection(NamedTuple):
    keeps: bool
    highest: bool
    number: int


class Pool(NamedTuple):
    number: int
    sides: int
    selection: Selection | None = None
    explodes: Faces | None = None
    rerolls: Faces | None = None
    rerolls_once: bool = False
    # With these, the pool is worth its count of them, and not its sum.
    successes: Faces | None = None


class Bracketed(NamedTuple):
    inner: "Part"


class Negated(NamedTuple):
    inner: "Part"


class Chain(NamedTuple):
    """Parts that are worked out from left to right, each after its sign."""

    first: "Part"
    rest: tuple[tuple[str, "Part"], ...]


Part = int | Pool | Bracketed | Negated | Chain


class Formula(NamedTuple):
    # In its usual spelling.
    text: str
    repeats: int
    whole: Part


def read_formula(text: str) -> Formula:
    formula, rest = leading_formula(text)
    if rest:
        raise _not_dice(text)
    return formula


def leading_formula(text: str) -> tuple[Formula, str]:
    """The formula that the text starts with, and the words after it."""
    text = text.strip()
    reader = _Reader(text.translate(_SAME_SIGNS))
    return reader.formula(), text[reader.at :].strip()


def _not_dice(text: str) -> Malformed:
    return Malformed(
        f"“{shortened(text)}” is not dice. Write them like 2d6+1, 4d6kh3 or 3d6! (see /help dice)."
    )


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self.at = text, 0
        self._dice = self._depth = 0

    def formula(self) -> Formula:
        repeated = self._take(_REPEATS)
        repeats, start = int(repeated[1]) if repeated else 1, self.at
        whole = self._sum()
        if not self._dice or not self._take(_END):
            raise _not_dice(self._text)
        if not 1 <= repeats <= MOST_REPEATS:
            raise Illegal(f"A roll can be repeated from 1 to {MOST_REPEATS} times.")
        if self._dice * repeats > MOST_DICE:
            raise Illegal(f"That is too many dice for one roll: the limit is {MOST_DICE}.")
        text = self._text[start : self.at].lower().replace(" ", "").replace("%", "100").replace("f", "F")
        text = f"{repeats}x {text}" if repeated else text
        if len(text) > LONGEST_FORMULA:
            raise Illegal(f"That roll is too long: the limit is {LONGEST_FORMULA} characters.")
        return Formula(text, repeats, whole)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self.at):
            self.at = found.end()
        return found

    def _chain(self, signs: re.Pattern[str], read: Callable[[], Part]) -> Part:
        first, rest = read(), []
        while sign := self._take(signs):
            rest.append((sign[1], read()))
        return Chain(first, tuple(rest)) if rest else first

    def _sum(self) -> Part:
        return self._chain(_ADDING, lambda: self._chain(_MULTIPLYING, self._factor))

    def _factor(self) -> Part:
        return Negated(self._unsigned()) if self._take(_MINUS) else self._unsigned()

    def _unsigned(self) -> Part:
        if dice := self._take(_POOL):
            return self._pool(int(dice[1] or 1), dice[2].lower())
        if number := self._take(_NUMBER):
            return int(number[0])
        if not self._take(_OPENING):
            raise _not_dice(self._text)
        self._depth += 1
        if self._depth > DEEPEST_BRACKETS:
            raise Illegal(f"Brackets can go {DEEPEST_BRACKETS} deep at most.")
        inner = self._sum()
        if not self._take(_CLOSING):
            raise Malformed(f"A bracket is not closed in “{shortened(self._text)}”.")
        self._depth -= 1
        return Bracketed(inner)

    def _pool(self, number: int, size: str) -> Pool:
        sides = {"%": 100, "f": FUDGE}.get(size) or int(size)
        if not number or not (sides == FUDGE or 2 <= sides <= MOST_SIDES):
            raise Illegal(f"Roll at least one die, with from 2 to {MOST_SIDES} sides.")
        self._dice += number
        pool = Pool(number, sides)
        while (changed := self._with_rule(pool)) is not None:
            pool = changed
        _check(pool)
        return pool

    def _with_rule(self, pool: Pool) -> Pool | None:
        """The pool with the next rule that is written after it. It takes one rule of each kind."""
        if not pool.selection and (found := self._take(_SELECTION)):
            word = found[1].lower()
            return pool._replace(
                selection=Selection(word[0] == "k", word in ("k", "kh", "dh"), int(found[2] or 1))
            )
        if not pool.explodes and (found := self._take(_EXPLOSION)):
            return pool._replace(explodes=Faces(found[1] or "", int(found[2] or pool.sides)))
        if not pool.rerolls and (found := self._take(_REROLL)):
            faces = Faces(found[2] or "", int(found[3] or 1))
            return pool._replace(rerolls=faces, rerolls_once=found[1].lower() == "ro")
        if not pool.successes and (found := self._take(_SUCCESS)):
            return pool._replace(successes=Faces(found[1], int(found[2])))
        return None


def _check(pool: Pool) -> None:
    if pool.sides == FUDGE and (pool.explodes or pool.rerolls or pool.successes):
        raise Illegal("Fudge dice can be kept or dropped, but not exploded, rerolled or counted.")
    if pool.selection and not 1 <= pool.selection.number <= pool.number - (not pool.selection.keeps):
        verb = "keep" if pool.selection.keeps else "drop"
        raise Illegal(f"You cannot {verb} {pool.selection.number} out of {pool.number}.")
    for faces, verb, once in (
        (pool.explodes, "explode", False),
        (pool.rerolls, "be rerolled", pool.rerolls_once),
    ):
        if faces:
            matching = sum(map(faces.include, range(1, pool.sides + 1)))
            if not matching:
                raise Illegal(f"No face of a d{pool.sides} would {verb}.")
            if matching == pool.sides and not once:
                raise Illegal(f"Every face of a d{pool.sides} would {verb}, for ever.")
