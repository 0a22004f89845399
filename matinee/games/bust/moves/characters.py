"""Making and changing characters, from the character screen or by typed lines."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from matinee.games.bust.moves.queue import tidy_queue
from matinee.games.bust.rules.acting import in_hand, no_character
from matinee.games.bust.rules.creation import carried_over, checked, warnings_of
from matinee.games.bust.rules.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.rules.notation import read_items, write_items
from matinee.games.bust.sheet import SUIT_MEANINGS, Sheet, Suit
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.bust.text.sheets import changes_between
from matinee.games.core.characters import (
    ANY_CHARACTER,
    MY_CHARACTER,
    BaseSaveSheet,
    NeedsCharacter,
    add_character,
    remove_character,
    require_change,
    save_character,
    warn_of_new,
)
from matinee.games.core.kinds import (
    LONGEST_PROSE,
    Clearable,
    Context,
    Kind,
    Name,
    Number,
    Option,
    Pick,
    Words,
)
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def add_sheet(turn: Turn[State], sheet: Sheet, note: str = "") -> str:
    """Bring a new character into the cast, and return their id."""
    character = Character(turn.new_id(), sheet)
    add_character(turn, character, note or f"{sheet.name} joins the cast{sheet.tag and f': {sheet.tag}'}.")
    return character.id


def save_sheet(
    turn: Turn[State], old: Character, sheet: Sheet, note: str, renamed: Mapping[str, str] | None = None
) -> None:
    turn.check_name(sheet.name, keeping=old.id)
    condition = carried_over(old.condition, sheet, renamed or {})
    save_character(turn, replace(old, sheet=sheet, condition=condition), note, bookkeeping=True)


def _add(turn: Turn[State], sheet: Sheet) -> None:
    sheet = checked(sheet)
    add_sheet(turn, sheet)
    turn.warnings += warnings_of(sheet, turn.state.house.budgets)


def rewrite(
    turn: Turn[State], old: Character, sheet: Sheet, renamed: Mapping[str, str] | None = None
) -> None:
    sheet, budgets = checked(sheet), turn.state.house.budgets
    require_change(old, sheet)
    save_sheet(
        turn, old, sheet, f"{old.name}'s sheet: {changes_between(old.sheet, sheet, budgets)}.", renamed
    )
    warn_of_new(turn, warnings_of(old.sheet, budgets), warnings_of(sheet, budgets))


def owner(turn: Turn[State], id: str = "") -> Character:
    if character := turn.state.characters.get(id) or in_hand(turn.view()):
        return character
    raise Illegal("Whose sheet? Choose with /as NAME, or put /as NAME in front of the line.")


class SheetChange(NeedsCharacter, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        # Only a player character has a sheet, so controlling a threat does not count.
        return None if view.mine else cls.without_character


class SaveSheet(BaseSaveSheet[Sheet], frozen=True):
    # Traits' old names, with their new ones.
    renamed: dict[str, str] = field(default_factory=dict)

    def add(self, turn: Turn[State]) -> None:
        _add(turn, self.sheet)

    def rewrite(self, turn: Turn[State]) -> None:
        rewrite(turn, turn.state.characters[self.character], self.sheet, self.renamed)

    def changes(self, turn: Turn[State], before: Sheet, after: Sheet) -> str:
        return changes_between(before, after, turn.state.house.budgets)


class _Items(Kind[tuple[str, ...]]):
    placeholder = "ITEM,…"
    longest_typed = LONGEST_PROSE

    def read(self, text: str, context: Context) -> tuple[str, ...]:
        return read_items(text)

    def write(self, value: tuple[str, ...], context: Context) -> str:
        return write_items(value)


def _tags(context: Context) -> list[Option]:
    from matinee.games.bust.rules.random_sheets import ideas

    return [Option(tag.name, tag.name) for tag in ideas().tag]


def _issues(context: Context) -> list[Option]:
    from matinee.games.bust.rules.random_sheets import ideas

    return [Option(issue.name, issue.name, issue.consequence) for issue in ideas().issue]


def _traits(context: Context) -> list[Option]:
    view = context.view.of(State)
    character = view.game.characters.get(context.value("character", "")) or in_hand(view)
    traits = character.sheet.traits if character else ()
    return [Option(each.name, each.name) for each in traits] + [Option("", "highest", "Character Trait")]


class _Described(Move, frozen=True, kw_only=True):
    """The parts of a sheet that are one line each. Those left out stay as they are."""

    groups = (
        ("Who they are", ("character", "name", "tag", "concept", "issue", "consequence")),
        ("For the rules", ("suit", "bust", "dominant")),
        ("The rest of the sheet", ("equipment", "notes")),
    )
    tag: Annotated[
        str | None, Arg(Clearable("TAG", suggest=_tags), "the character in a phrase", key="tag")
    ] = None
    suit: Annotated[Suit | None, Arg(Words("suit", SUIT_MEANINGS), "the strongest", key="suit")] = None
    bust: Annotated[
        int | None,
        Arg(
            Number(LOWEST_BUST, HIGHEST_BUST, "The bust value"),
            "if not the table's",
            key="bust",
        ),
    ] = None
    concept: Annotated[
        str | None, Arg(Clearable("TEXT"), "quote text that holds a keyword", key="concept")
    ] = None
    issue: Annotated[str | None, Arg(Clearable("TEXT", suggest=_issues), "what haunts them", key="issue")] = (
        None
    )
    consequence: Annotated[str | None, Arg(Clearable("TEXT"), "what the Issue does", key="consequence")] = (
        None
    )
    equipment: Annotated[tuple[str, ...] | None, Arg(_Items(), "the whole list", key="equipment")] = None
    notes: Annotated[str | None, Arg(Clearable("TEXT"), 'any text is cleared by ""', key="notes")] = None

    def written_on(self, sheet: Sheet) -> Sheet:
        given = {
            name: getattr(self, name) for name in self.__struct_fields__ if name in Sheet.__struct_fields__
        }
        return replace(sheet, **{name: value for name, value in given.items() if value is not None})


class NewCharacter(_Described, frozen=True):
    """Make a character. /trait and /flaw then fill in the sheet."""

    word = "character"
    example = "/character Kit Marlowe tag Reluctant Duellist suit diamonds"
    name: Annotated[str, Arg(Name())]

    def decide(self, turn: Turn[State]) -> None:
        _add(turn, self.written_on(Sheet(self.name)))


class EditCharacter(_Described, SheetChange, frozen=True):
    """Change a character's sheet."""

    word = "edit"
    example = "/edit Mara equipment boat hook, lantern"
    character: Annotated[str, Arg(MY_CHARACTER)] = ""
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    dominant: Annotated[str | None, Arg(Pick("trait", _traits), "the trait that surges", key="dominant")] = (
        None
    )

    def decide(self, turn: Turn[State]) -> None:
        character = owner(turn, self.character)
        rewrite(turn, character, self.written_on(character.sheet))


class RandomCharacter(Move, frozen=True):
    """Make a whole character at random, on budget."""

    word = "random"
    example = "/random Kit Marlowe"
    name: Annotated[str, Arg(Name(), "if you have one in mind")] = ""
    tag: Annotated[str, Arg(Pick("Tag", _tags), "a Tag to build on; /suggest tags lists them", key="tag")] = (
        ""
    )

    def decide(self, turn: Turn[State]) -> None:
        from matinee.games.bust.rules.random_sheets import random_sheet

        taken = [each.name for each in turn.view().cast]
        sheet = random_sheet(turn.chance.rng, turn.state.house.budgets, taken, self.tag)
        _add(turn, replace(sheet, name=self.name or sheet.name))


class Retire(Move, frozen=True):
    """Take a character out of the cast. Their Jokers go back to the table."""

    word = "retire"
    example = "/retire Jonah"
    who = Who.GM
    character: Annotated[str, Arg(ANY_CHARACTER)]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def decide(self, turn: Turn[State]) -> None:
        remove_character(turn, self.character, "{name} leaves the cast.")
        tidy_queue(turn)
