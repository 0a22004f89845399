"""Making and changing characters, from the character screen or by typed lines."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import field
from msgspec.structs import replace

from matinee.games.bust import sheet as sheets
from matinee.games.bust.events import save_sheet
from matinee.games.bust.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.notation import read_items, read_tricks, write_items
from matinee.games.bust.reading import ShowSheet, Suggest, changes_between, hero_in_hand
from matinee.games.bust.sheet import Flaw, Group, Sheet, Suit, Trait, checked, warnings_of
from matinee.games.bust.state import Hero, State
from matinee.games.core.characters import MY_CHARACTER
from matinee.games.core.kinds import Context, Kind, Name, Number, Option, Pick, Words, unquoted
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal, Malformed, Unconfirmed
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold, shortened

_BREADTHS: dict[str, sheets.Breadth] = {breadth.replace(" ", "-"): breadth for breadth in sheets.BREADTHS}
_POWERS: dict[str, sheets.Power] = {"ordinary": "none", "magic": "magic", "super": "super"}
_RATED = re.compile(r"(.+?)\s+([+-]?[0-9]+)\s*(?:\((.*)\))?", re.DOTALL)


def _save(
    turn: Turn[State], old: Hero | None, sheet: Sheet, renamed: Mapping[str, str] | None = None
) -> None:
    sheet, budgets = checked(sheet), turn.state.house.budgets
    if old and sheet == old.sheet:
        raise Illegal(f"That changes nothing on {old.name}'s sheet.")
    note = f"{old.name}'s sheet: {changes_between(old.sheet, sheet, budgets)}." if old else ""
    save_sheet(turn, old.id if old else None, sheet, renamed, note)
    known = warnings_of(old.sheet, budgets) if old else []
    turn.warnings += [warning for warning in warnings_of(sheet, budgets) if warning not in known]


def _hero(turn: Turn[State], character: str = "") -> Hero:
    if hero := turn.state.heroes.get(character) or hero_in_hand(turn.view()):
        return hero
    raise Illegal("Whose sheet? Choose with /as NAME, or put /as NAME in front of the line.")


class _SheetChange(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if view.mine else "You have no character yet. /character makes one, and so does /random."


class SaveSheet(Move, frozen=True):
    """Save a whole sheet, as a new character's unless one is named."""

    sheet: Sheet
    character: str = ""
    # Traits' old names, with their new ones.
    renamed: dict[str, str] = field(default_factory=dict)
    # The sheet that the editing began from, so that a change made meanwhile is not lost unawares.
    basis: Sheet | None = None

    def decide(self, turn: Turn[State]) -> None:
        old = None
        if self.character:
            old = turn.state.heroes[MY_CHARACTER.check(self.character, Context(turn.view(), {}))]
        if old and self.basis and self.basis != old.sheet:
            meanwhile = changes_between(self.basis, old.sheet, turn.state.house.budgets)
            question = f"{old.name}'s sheet has changed meanwhile ({meanwhile}). Save over that?"
            raise Unconfirmed(question, "Save again to do so.", replace(self, basis=old.sheet))
        _save(turn, old, self.sheet, self.renamed)


class _Text(Name):
    """Free text, which a pair of empty quotes clears. The sheet checks its length."""

    def check(self, value: str, context: Context) -> str:
        return value


class _Items(Kind[tuple[str, ...]]):
    placeholder = "ITEM,…"

    def read(self, text: str, context: Context) -> tuple[str, ...]:
        return read_items(text)

    def write(self, value: tuple[str, ...], context: Context) -> str:
        return write_items(value)


def _tags(context: Context) -> list[Option]:
    from matinee.games.bust.suggestions import ideas

    return [Option(tag.name, tag.name) for tag in ideas().tag]


def _issues(context: Context) -> list[Option]:
    from matinee.games.bust.suggestions import ideas

    return [Option(issue.name, issue.name, issue.consequence) for issue in ideas().issue]


def _traits(context: Context) -> list[Option]:
    hero = context.view.game.heroes.get(context.values.get("character")) or hero_in_hand(context.view)
    traits = hero.sheet.traits if hero else ()
    return [Option(each.name, each.name) for each in traits] + [Option("", "highest", "Character Trait")]


class _Described(Move, frozen=True, kw_only=True):
    """The parts of a sheet that are one line each. Those left out stay as they are."""

    tag: Annotated[str | None, Arg(_Text("TAG", suggest=_tags), "the character in a phrase", key="tag")] = (
        None
    )
    suit: Annotated[Suit | None, Arg(Words("suit", sheets.SUIT_MEANINGS), "the strongest", key="suit")] = None
    bust: Annotated[
        int | None,
        Arg(
            Number(LOWEST_BUST, HIGHEST_BUST, "The bust value"),
            "if not the table's",
            key="bust",
        ),
    ] = None
    concept: Annotated[str | None, Arg(_Text("TEXT"), "quote text that holds a keyword", key="concept")] = (
        None
    )
    issue: Annotated[str | None, Arg(_Text("TEXT", suggest=_issues), "what haunts them", key="issue")] = None
    consequence: Annotated[str | None, Arg(_Text("TEXT"), "what the Issue does", key="consequence")] = None
    equipment: Annotated[tuple[str, ...] | None, Arg(_Items(), "the whole list", key="equipment")] = None
    notes: Annotated[str | None, Arg(_Text("TEXT"), 'any text is cleared by ""', key="notes")] = None

    def written_on(self, sheet: Sheet) -> Sheet:
        given = {
            name: getattr(self, name) for name in self.__struct_fields__ if name in Sheet.__struct_fields__
        }
        return replace(sheet, **{name: value for name, value in given.items() if value is not None})


class NewCharacter(_Described, frozen=True):
    """Make a character. /trait and /flaw then fill in the sheet."""

    word = "character"
    name: Annotated[str, Arg(Name())]

    def decide(self, turn: Turn[State]) -> None:
        _save(turn, None, self.written_on(Sheet(self.name)))


class EditCharacter(_Described, _SheetChange, frozen=True):
    """Change a character's sheet."""

    word = "edit"
    character: Annotated[str, Arg(MY_CHARACTER)] = ""
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    dominant: Annotated[str | None, Arg(Pick("trait", _traits), "the trait that surges", key="dominant")] = (
        None
    )

    def decide(self, turn: Turn[State]) -> None:
        hero = _hero(turn, self.character)
        _save(turn, hero, self.written_on(hero.sheet))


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
        value = Number(0, sheets.HIGHEST_VALUE, "The value").read(found[2], context)
        return unquoted(found[1]), value, found[3]

    def write(self, value: Rating, context: Context) -> str:
        name, worth, tricks = value
        return f"{name} {worth}" + ("" if tricks is None else f" ({tricks})")

    def options(self, context: Context) -> list[Option]:
        hero = hero_in_hand(context.view)
        owned = getattr(hero.sheet, self._part) if hero else ()
        return [Option((each.name, each.value, None), f"{each.name} {each.value}") for each in owned]


class SetTrait(_SheetChange, frozen=True):
    """Add or change a trait: * stars a trick, and ** stars one that splits. A value of 0 removes it."""

    word = "trait"
    trait: Annotated[Rating, Arg(_Rated("traits"), "such as Fencing 6 (Lunge*, Two At Once**, Parry)")]
    group: Annotated[
        Group | None, Arg(Words("group", sheets.GROUP_TITLES), "tag until that budget is spent", bare=True)
    ] = None
    breadth: Annotated[str, Arg(Words("breadth", _BREADTHS), "narrow unless you say", bare=True)] = ""
    power: Annotated[str, Arg(Words("power", _POWERS), "ordinary unless you say", bare=True)] = ""
    rename: Annotated[str, Arg(Name(), "a new name for it", key="rename")] = ""

    def decide(self, turn: Turn[State]) -> None:
        hero, (name, value, tricks) = _hero(turn), self.trait
        sheet, old = hero.sheet, hero.sheet.trait(name)
        if old is None and (self.rename or not value):
            raise Illegal(f"{hero.name} has no trait called “{shortened(name)}”.")
        if not value:
            dominant = "" if sheet.trait(sheet.dominant) is old else sheet.dominant
            kept = tuple(trait for trait in sheet.traits if trait is not old)
            return _save(turn, hero, replace(sheet, traits=kept, dominant=dominant))
        _, spent, budget = sheets.spendings(sheet, turn.state.house.budgets).tag
        old = old or Trait(name, value, "tag" if spent < budget else "character")
        trait = Trait(
            self.rename or old.name,
            value,
            self.group or old.group,
            _BREADTHS.get(self.breadth, old.breadth),
            _POWERS.get(self.power, old.power),
            old.tricks if tricks is None else read_tricks(tricks),
        )
        return _save(turn, hero, sheet.with_trait(trait, instead_of=name), {old.name: trait.name})


class SetFlaw(_SheetChange, frozen=True):
    """Add or change a flaw. A value of 0 removes it."""

    word = "flaw"
    flaw: Annotated[Rating, Arg(_Rated("flaws"), "such as Short Fuse 3")]

    def decide(self, turn: Turn[State]) -> None:
        hero, (name, value, _) = _hero(turn), self.flaw
        old = hero.sheet.flaw(name)
        if old is None and not value:
            raise Illegal(f"{hero.name} has no flaw called “{shortened(name)}”.")
        flaws = {
            fold(flaw.name): flaw for flaw in (*hero.sheet.flaws, Flaw(old.name if old else name, value))
        }
        _save(turn, hero, replace(hero.sheet, flaws=tuple(flaw for flaw in flaws.values() if flaw.value)))


class RandomCharacter(Move, frozen=True):
    """Make a whole character at random, on budget."""

    word = "random"
    name: Annotated[str, Arg(Name(), "if you have one in mind")] = ""
    tag: Annotated[str, Arg(Pick("Tag", _tags), "one of those on offer", key="tag")] = ""

    def decide(self, turn: Turn[State]) -> None:
        from matinee.games.bust.suggestions import random_sheet

        taken = [each.name for each in turn.view().cast]
        sheet = random_sheet(turn.chance.rng, turn.state.house.budgets, taken, self.tag)
        _save(turn, None, replace(sheet, name=self.name or sheet.name))


CHARACTER_MOVE = NewCharacter
MOVES = (NewCharacter, EditCharacter, SetTrait, SetFlaw, RandomCharacter, SaveSheet, ShowSheet, Suggest)
