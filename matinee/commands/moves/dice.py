"""Rolling dice outside the game's rules, and choosing whether the table uses real cards and dice."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.commands.free_dice.labels import keyed_label
from matinee.commands.free_dice.notation import leading_formula, read_formula
from matinee.commands.free_dice.rolling import roll
from matinee.commands.free_dice.wording import total_words, working_words
from matinee.games.core.dice import Throw
from matinee.games.core.events import Event
from matinee.games.core.kinds import Context, Kind, Name, Words
from matinee.games.core.moves import Arg, Move, Who, secretly_flag
from matinee.games.core.seats import EVERYONE, Audience, Roster
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_EXAMPLES = (
    "such as 2d6+1, 4d6kh3, 2d20kl1, 4d6dl1, 3d6!, 2d6r1, 2d6ro1, 6d10>=8, 4dF, d%, (d8+2)*2 or 6x 3d6"
)


class DiceRolled(Event, frozen=True, tag="dice"):
    by: str
    formula: str
    purpose: str
    throws: tuple[Throw, ...]

    def lines(self) -> Sequence[Line]:
        purpose = f" for {self.purpose}" if self.purpose else ""
        text = f"{self.by} rolls {self.formula}{purpose}: {', '.join(map(total_words, self.throws))}"
        return [Line("result", text, detail=working_words(self.throws), throws=self.throws)]


class _Formula(Kind[str]):
    placeholder = "DICE"

    def read(self, text: str, context: Context) -> str:
        return self.check(text, context)

    def check(self, value: str, context: Context) -> str:
        return read_formula(value).text


class RollDice(Move, frozen=True):
    """Roll any dice, outside the game's rules. Also /r, and /roll if the game has none."""

    word = "dice"
    example = "/dice 2d6+1 for the door"
    aliases = ("r", "roll")
    draws = True
    dice: Annotated[str, Arg(_Formula(), _EXAMPLES)]
    purpose: Annotated[str, Arg(Name("PURPOSE", 200), "what the roll is for", key="for")] = ""
    secretly: Annotated[bool, secretly_flag("only you and the GM see it")] = False

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        formula, rest = leading_formula(words)
        return {"dice": formula.text}, keyed_label(rest)

    def decide(self, turn: Turn) -> None:
        throws = roll(read_formula(self.dice), turn.chance)
        acting = next((each for each in turn.view().mine if each.id == turn.me.acting), None)
        rolled = DiceRolled((acting or turn.me).name, self.dice, self.purpose, throws)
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
    """Turn real cards and dice on or off. With them on, Matinee asks what you dealt or rolled."""

    word = "real"
    example = "/real on"
    who = Who.GM_OR_HOST
    entry = "admin"
    setting: Annotated[
        str, Arg(Words("setting", ("on", "off")), "with neither, it switches to the other")
    ] = ""

    def decide(self, turn: Turn) -> None:
        on = self.setting == "on" if self.setting else not turn.table.roster.real_chance
        turn.emit(RealChanceSet(on), EVERYONE)


MOVES = (RollDice, UseRealChance)
EVENTS = (DiceRolled, RealChanceSet)
