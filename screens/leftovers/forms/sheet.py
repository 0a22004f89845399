"""A whole character on one form."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.characters import SaveSheet
from matinee.games.leftovers.rules.creation import (
    blank_sheet,
    gaps_in_spread,
)
from matinee.games.leftovers.rules.ladder import counterpart
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.sheet import (
    BOND_TITLES,
    COUNTERS,
    GRAFT_SIZES,
    HIGHEST_COUNT,
    LADDER,
    MOST_OF_A_KIND,
    Bond,
    Die,
    Graft,
    Sheet,
    Tool,
)
from matinee.games.leftovers.state import Character, State
from matinee.text import fold, listed
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.text import ProseField, TextField
from screens.forms.sheet_editor import Row, Rows, SheetEditor
from screens.leftovers.cast import my_selected
from screens.leftovers.forms.fields import RatingsField
from screens.widgets.lines import Lines, joined, wrap

Word = TypeVar("Word", bound=str)


def _options(words: Iterable[Word]) -> list[Option[Word]]:
    return [Option(word, word) for word in words]


class _BondRow(Row[Bond]):
    def __init__(self, others: Callable[[], list[Option]], label: str, bond: Bond | None) -> None:
        bond = bond or Bond("", "trust", "d6")
        help = "Who it is with. Empty it to drop the Bond."
        self.person = TextField(label, bond.person, help, suggest=others, placeholder="with whom?")
        self.kind = ChoiceField(f"{label} kind", _options(BOND_TITLES), bond.kind)
        self.die = ChoiceField(f"{label} die", _options(LADDER), bond.die)
        self.sentence = TextField(f"{label} says", bond.sentence, placeholder="the feeling, in one sentence")

    def fields(self) -> Sequence[AnyField]:
        return [self.person, self.kind, self.die, self.sentence]

    def item(self) -> Bond:
        return Bond(self.person.value, self.kind.chosen, self.die.chosen, self.sentence.value)


class _ToolRow(Row[Tool]):
    def __init__(self, traits: Sequence[str], label: str, tool: Tool | None) -> None:
        tool, self._traits = tool or Tool("", "d6"), traits
        help = "Empty it to drop the Tool."
        self.name = TextField(
            label, tool.name, help, suggest=_options(ideas().tools), placeholder="what is it?"
        )
        self.die = ChoiceField(f"{label} die", _options(LADDER), tool.die)
        named = _options(dict.fromkeys(filter(None, [*traits, tool.trait])))
        self.trait = ChoiceField(f"{label} Trait", [Option("", "any"), *named], tool.trait)

    def fields(self) -> Sequence[AnyField]:
        return [self.name, self.die, self.trait]

    def item(self) -> Tool:
        return Tool(self.name.value, self.die.chosen, self.trait.chosen)

    def changed(self, field: AnyField) -> None:
        if field is self.name and ideas().tools.get(self.name.value) in self._traits:
            self.trait.value = ideas().tools[self.name.value]


class _GraftRow(Row[Graft]):
    def __init__(self, label: str, graft: Graft | None) -> None:
        graft = graft or Graft("", "minor", "d6")
        names = _options(name for names in ideas().grafts.values() for name in names)
        help = "Empty it to drop the Graft."
        self.name = TextField(label, graft.name, help, suggest=names, placeholder="what was sewn on?")
        self.size = ChoiceField(
            f"{label} size", _options(GRAFT_SIZES), graft.size, "An eye, a limb, or wings."
        )
        self.die = ChoiceField(f"{label} die", _options(LADDER), graft.die)

    def fields(self) -> Sequence[AnyField]:
        return [self.name, self.size, self.die]

    def item(self) -> Graft:
        return Graft(self.name.value, self.size.chosen, self.die.chosen)

    def changed(self, field: AnyField) -> None:
        if field is self.name:
            self.size.value = ideas().size_of(self.name.value) or self.size.value


class SurvivorEditor(SheetEditor[State, Sheet]):
    save_move = SaveSheet

    def __init__(self, table: Controller[State], character: Character | None) -> None:
        super().__init__(table, character, "A new survivor")
        sheet = character.sheet if character else blank_sheet("")
        self._creature = bool(character and character.npc)
        self._traits = list({fold(each): each for each in (*table.view.game.traits, *sheet.traits)}.values())
        self.name_field = TextField("Name", sheet.name, suggest=_options(ideas().first_names))
        self.concept = TextField("Concept", sheet.concept, placeholder="who they were")
        humans: list[Option[Die | None]] = [*_options(LADDER), *[Option(None, "none")] * self._creature]
        self.human = ChoiceField[Die | None](
            "Human", humans, sheet.human, "As one Nature rises, the other falls."
        )
        self.horrific = ChoiceField("Horrific", _options(LADDER), sheet.horrific, self.human.help)
        self.ratings = RatingsField("Traits", self._traits, sheet.traits)
        self.bonds = Rows("Bond", partial(_BondRow, self._others), sheet.bonds, MOST_OF_A_KIND)
        self.tools = Rows("Tool", partial(_ToolRow, self._traits), sheet.tools, MOST_OF_A_KIND)
        self.grafts = Rows("Graft", _GraftRow, sheet.grafts, MOST_OF_A_KIND)
        help = "We do not have the book's formula: agree on a number."
        self.counters = {
            name: NumberField(name, sheet.counters.get(name), 0, HIGHEST_COUNT, help, optional=True)
            for name in dict.fromkeys([*COUNTERS, *sheet.counters])
        }
        self.notes = ProseField("Notes", sheet.notes, "Everyone can read these.")
        self.begin()

    def parts(self) -> Sequence[AnyField | Rows[object]]:
        natures: list[AnyField] = [self.human, self.horrific, *([self.ratings] if self._traits else [])]
        lists = (self.bonds, self.tools, self.grafts)
        return [self.name_field, self.concept, *natures, *lists, *self.counters.values(), self.notes]

    def changed(self, field: AnyField) -> None:
        super().changed(field)
        if field in (self.human, self.horrific) and not self._creature and field.value:
            (self.horrific if field is self.human else self.human).value = counterpart(field.value)

    def sheet(self) -> Sheet:
        return Sheet(
            self.name_field.value,
            self.horrific.chosen,
            self.human.value,
            self.concept.value,
            self.notes.value,
            self.ratings.ratings,
            {name: field.value for name, field in self.counters.items() if field.value is not None},
            self.bonds.items(),
            self.tools.items(),
            self.grafts.items(),
        )

    def summary(self, width: int, height: int) -> Lines:
        if self._creature:
            return []
        left = [joined((f"{part} ", "bold"), gap) for part, gap in gaps_in_spread(self.sheet()).items()]
        advice = Text(" · ").join(left) or Text("all placed", "good")
        return wrap(joined(("Starting spread (advice only): ", "dim"), advice), width)

    def unspent(self) -> str:
        parts = [part for part, gap in gaps_in_spread(self.sheet()).items() if "to place" in gap]
        return f"dice for {listed(parts)}" if parts else ""

    def _others(self) -> list[Option]:
        cast = self.table.view.cast
        return _options(each.name for each in cast if not each.hidden and each.name != self.name_field.value)


def new_sheet_form(table: Controller[State], given: Given) -> SurvivorEditor:
    return SurvivorEditor(table, None)


def edit_sheet_form(table: Controller[State], given: Given) -> SurvivorEditor:
    character = table.view.game.characters.get(given.get("character", "")) or my_selected(table)
    if character is None:
        raise Illegal("You have no character yet.")
    return SurvivorEditor(table, character)
