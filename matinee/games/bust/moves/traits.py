"""Adding, changing and removing one trait or flaw by a typed line."""

import re
from typing import Annotated, Literal

from msgspec.structs import replace

from matinee.games.bust.moves.characters import SheetChange, owner, rewrite
from matinee.games.bust.rules.acting import in_hand
from matinee.games.bust.rules.creation import usual_group
from matinee.games.bust.rules.notation import read_tricks
from matinee.games.bust.sheet import (
    BREADTHS,
    GROUP_TITLES,
    HIGHEST_VALUE,
    Breadth,
    Flaw,
    Group,
    Power,
    Trait,
)
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Context, Kind, Name, Number, Option, Words, unquoted
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.turn import Turn
from matinee.text import fold, shortened

_BREADTHS: dict[str, Breadth] = {breadth.replace(" ", "-"): breadth for breadth in BREADTHS}
_POWERS: dict[str, Power] = {"ordinary": "none", "magic": "magic", "super": "super"}
_RATED = re.compile(r"(.*?\S)\s++([+-]?[0-9]++)\s*+(?:\((.*)\))?", re.DOTALL)

# A name, a value, and the tricks as they were typed, if any were.
Rating = tuple[str, int, str | None]


class _Rated(Kind[Rating]):
    """`Nose For Trouble 4 (Duck*, Hunch)`. The number ends the name, so the name may hold keywords."""

    greedy = True

    def __init__(self, part: Literal["traits", "flaws"]) -> None:
        self._part = part
        self.placeholder = "NAME VALUE [(TRICK*,…)]" if part == "traits" else "NAME VALUE"

    def read(self, text: str, context: Context) -> Rating:
        found = _RATED.fullmatch(text.strip())
        if found is None or (self._part == "flaws" and found[3] is not None):
            example = "Fencing 6 (Lunge*, Parry)" if self._part == "traits" else "Short Fuse 3"
            raise Malformed(f"Write “{shortened(text)}” as a name and then a value, such as {example}.")
        value = Number(0, HIGHEST_VALUE, "The value").read(found[2], context)
        return unquoted(found[1]), value, found[3]

    def write(self, value: Rating, context: Context) -> str:
        name, worth, tricks = value
        return f"{name} {worth}" + ("" if tricks is None else f" ({tricks})")

    def options(self, context: Context) -> list[Option[Rating]]:
        character = in_hand(context.view.of(State))
        owned = getattr(character.sheet, self._part) if character else ()
        return [Option((each.name, each.value, None), f"{each.name} {each.value}") for each in owned]


class SetTrait(SheetChange, frozen=True):
    """Add or change a trait: * stars a trick, and ** stars one that splits. A value of 0 removes it."""

    word = "trait"
    example = "/as Mara /trait Fencing 8 (Lunge*, Parry) tag narrow"
    trait: Annotated[Rating, Arg(_Rated("traits"), "such as Fencing 6 (Lunge*, Two At Once**, Parry)")]
    group: Annotated[
        Group | None,
        Arg(Words("group", GROUP_TITLES), "which budget pays; tag until that is spent", bare=True),
    ] = None
    breadth: Annotated[str, Arg(Words("breadth", _BREADTHS), "narrow unless you say", bare=True)] = ""
    power: Annotated[str, Arg(Words("power", _POWERS), "ordinary unless you say", bare=True)] = ""
    rename: Annotated[str, Arg(Name(), "a new name for it", key="rename")] = ""

    def decide(self, turn: Turn[State]) -> None:
        character, (name, value, tricks) = owner(turn), self.trait
        sheet, old = character.sheet, character.sheet.trait(name)
        if old is None and (self.rename or not value):
            raise Illegal(f"{character.name} has no trait called “{shortened(name)}”.")
        if not value:
            dominant = "" if sheet.trait(sheet.dominant) is old else sheet.dominant
            kept = tuple(trait for trait in sheet.traits if trait is not old)
            return rewrite(turn, character, replace(sheet, traits=kept, dominant=dominant))
        old = old or Trait(name, value, usual_group(sheet, turn.state.house.budgets))
        trait = Trait(
            self.rename or old.name,
            value,
            self.group or old.group,
            _BREADTHS.get(self.breadth, old.breadth),
            _POWERS.get(self.power, old.power),
            old.tricks if tricks is None else read_tricks(tricks),
        )
        return rewrite(turn, character, sheet.with_trait(trait, instead_of=name), {old.name: trait.name})


class SetFlaw(SheetChange, frozen=True):
    """Add or change a flaw. A value of 0 removes it."""

    word = "flaw"
    example = "/as Mara /flaw Seasick 2"
    flaw: Annotated[Rating, Arg(_Rated("flaws"), "such as Short Fuse 3")]

    def decide(self, turn: Turn[State]) -> None:
        character, (name, value, _) = owner(turn), self.flaw
        old = character.sheet.flaw(name)
        if old is None and not value:
            raise Illegal(f"{character.name} has no flaw called “{shortened(name)}”.")
        flaws = {
            fold(flaw.name): flaw for flaw in (*character.sheet.flaws, Flaw(old.name if old else name, value))
        }
        rewrite(
            turn,
            character,
            replace(character.sheet, flaws=tuple(flaw for flaw in flaws.values() if flaw.value)),
        )
