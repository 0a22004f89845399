"""Free dice, and the table's choice between the app's chance and real cards and dice."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.events import Event
from matinee.games.core.kinds import Context, Flag, Kind, Name, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import EVERYONE, Audience, Roster
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.text import fold, shortened

MOST_DICE = 100
MOST_SIDES = 1000
_TERM = r"(?:[0-9]{0,4}d[0-9]{1,5}|[0-9]{1,6})"


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """Some dice as they fell, or with no `sides` a plain number."""

    sign: int
    sides: int
    faces: tuple[int, ...]


class DiceRolled(Event, frozen=True, tag="dice"):
    by: str
    formula: str
    purpose: str
    terms: tuple[Term, ...]
    total: int

    def lines(self) -> Sequence[Line]:
        purpose = f" for {self.purpose}" if self.purpose else ""
        parts = (
            f"{'+' if term.sign > 0 else '-'} " + (f"[{faces}]" if term.sides else faces)
            for term in self.terms
            for faces in [" ".join(map(str, term.faces))]
        )
        working = " ".join(parts).removeprefix("+ ")
        return [Line("result", f"{self.by} rolls {self.formula}{purpose}: {self.total}", detail=working)]


class _Formula(Kind[str]):
    placeholder = "DICE"

    def read(self, text: str, context: Context) -> str:
        return self.check(text, context)

    def check(self, value: str, context: Context) -> str:
        formula = re.sub(r" ?([+-]) ?", r"\1", fold(value)).replace("d%", "d100")
        if len(formula) > 80 or "d" not in formula or not re.fullmatch(rf"{_TERM}(?:[+-]{_TERM})*", formula):
            raise Malformed(f"“{shortened(value)}” is not dice. Write them like 2d6+1 for the door.")
        dice = [(int(count or 1), int(sides)) for count, sides in re.findall(r"([0-9]*)d([0-9]+)", formula)]
        if not all(count and 2 <= sides <= MOST_SIDES for count, sides in dice):
            raise Illegal(f"Roll at least one die, with from 2 to {MOST_SIDES} sides.")
        if sum(count for count, _ in dice) > MOST_DICE:
            raise Illegal(f"That is too many dice: the limit is {MOST_DICE}.")
        return formula


class RollDice(Move, frozen=True):
    """Roll any dice, outside the game's rules: 2d6+1 for the door."""

    word = "dice"
    draws = True
    dice: Annotated[str, Arg(_Formula(), "such as d20, or 2d6+1")]
    purpose: Annotated[str, Arg(Name("PURPOSE", 200), "what the roll is for", key="for")] = ""
    secretly: Annotated[bool, Arg(Flag(), "only you and the GM see it", key="secretly")] = False

    def decide(self, turn: Turn) -> None:
        terms = []
        for sign, term in re.findall(rf"([+-]?)({_TERM})", self.dice):
            count, is_dice, sides = term.partition("d")
            faces = turn.chance.dice([int(sides)] * int(count or 1), self.dice) if is_dice else (int(term),)
            terms.append(Term(-1 if sign == "-" else 1, int(sides or 0), faces))
        total = sum(term.sign * sum(term.faces) for term in terms)
        acting = next((each for each in turn.view().mine if each.id == turn.me.acting), None)
        rolled = DiceRolled((acting or turn.me).name, self.dice, self.purpose, tuple(terms), total)
        turn.emit(rolled, Audience(gm=True, people=(turn.me.person,)) if self.secretly else EVERYONE)


class RealChanceSet(Event, frozen=True, tag="real-chance"):
    part = "roster"
    on: bool

    def apply(self, state: Roster) -> Roster:
        return replace(state, real_chance=self.on)

    def lines(self) -> Sequence[Line]:
        asks = "Real cards and dice: every draw asks, and an empty Enter lets Matinee draw."
        return [Line("system", asks if self.on else "Matinee draws the cards and rolls the dice.")]


class UseRealChance(Move, frozen=True):
    """Turn real cards and dice on or off. With them on, every draw asks what fell."""

    word = "real"
    who = Who.GM_OR_HOST
    entry = "admin"
    setting: Annotated[str, Arg(Words("setting", ("on", "off")), "alone, it switches")] = ""

    def decide(self, turn: Turn) -> None:
        on = self.setting == "on" if self.setting else not turn.table.roster.real_chance
        turn.emit(RealChanceSet(on), EVERYONE)


MOVES = (RollDice, UseRealChance)
EVENTS = (DiceRolled, RealChanceSet)
