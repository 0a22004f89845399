"""A whole character on one form."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from zlib import crc32

import msgspec
from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.characters import SaveSheet
from matinee.games.leftovers.rules.creation import (
    BOND_SPREAD,
    GRAFT_SPREAD,
    TOOL_SPREAD,
    TRAIT_SPREAD,
    against_spread,
    blank_sheet,
)
from matinee.games.leftovers.rules.ladder import counterpart, read_rating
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
from matinee.text import fold
from screens.leftovers.cast import my_selected
from screens.leftovers.fields import RatingsField
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField
from screens.widgets.layout import Lines, joined, wrap

Row = Sequence[Field]


def _options(words: Sequence[str]) -> list[Option]:
    return [Option(word, word) for word in words]


def _die_field(label: str, die: Die) -> ChoiceField:
    return ChoiceField(f"{label} die", _options(LADDER), die)


class _Rows:
    """Bonds, Tools or Grafts. One empty row waits at the end, and a row's details appear once it is named."""

    def __init__(self, noun: str, make: Callable[[str, Any], Row], items: Sequence[object]) -> None:
        padded = [*items, *[None] * (MOST_OF_A_KIND - len(items))]
        self.all = [make(f"{noun} {number}", item) for number, item in enumerate(padded, start=1)]

    @property
    def named(self) -> list[Row]:
        return [row for row in self.all if row[0].value.strip()]

    def fields(self, focus: Field | None) -> list[Field]:
        named = self.named
        spare = self.all[self.all.index(named[-1]) + 1 :][:1] if named else self.all[:1]
        shown = [
            row if row in named else row[:1]
            for row in self.all
            if row in named or row in spare or row[0] is focus
        ]
        return [field for row in shown for field in row]


class SheetForm(MoveForm[State]):
    verb = "save"

    def __init__(self, chair: Chair[State], character: Character | None) -> None:
        super().__init__(chair)
        self._being, self.title = character, character.name if character else "A new survivor"
        sheet = character.sheet if character else blank_sheet("")
        self._creature = bool(character and character.npc)
        self._traits = list({fold(each): each for each in (*chair.view.game.traits, *sheet.traits)}.values())
        self.name = TextField("Name", sheet.name, suggest=_options(ideas().first_names))
        self.concept = TextField("Concept", sheet.concept, blank="who they were")
        humans = _options(LADDER) + [Option(None, "none")] * self._creature
        self.human = ChoiceField("Human", humans, sheet.human, "As one Nature rises, the other falls.")
        self.horrific = ChoiceField("Horrific", _options(LADDER), sheet.horrific, self.human.help)
        self.ratings = RatingsField("Traits", self._traits, sheet.traits)
        self.bonds = _Rows("Bond", self._bond_row, sheet.bonds)
        self.tools = _Rows("Tool", self._tool_row, sheet.tools)
        self.grafts = _Rows("Graft", self._graft_row, sheet.grafts)
        self.counters = {
            name: self._counter(name, sheet) for name in dict.fromkeys([*COUNTERS, *sheet.counters])
        }
        self.notes = TextField("Notes", sheet.notes, "Everyone can read these.", rows=4)
        rows = (field for rows in (self.bonds, self.tools, self.grafts) for row in rows.all for field in row)
        every = [
            self.name,
            self.concept,
            self.human,
            self.horrific,
            self.ratings,
            *rows,
            *self.counters.values(),
            self.notes,
        ]
        # A draft belongs to the sheet as it then was, so that it never undoes a later change.
        draft = f"{character.id} {crc32(msgspec.json.encode(sheet))}" if character else "new"
        self.keep_draft(chair.drafts, f"leftovers sheet {draft}", every)

    @staticmethod
    def _counter(name: str, sheet: Sheet) -> NumberField:
        field = NumberField(
            name, None, 0, HIGHEST_COUNT, "We do not have the book's formula: agree on a number."
        )
        field.restore(sheet.counters.get(name))
        return field

    def _bond_row(self, label: str, bond: Bond | None) -> Row:
        def others() -> list[Option]:
            cast = self.chair.view.cast
            return _options(
                [each.name for each in cast if each.audience.everyone and each.name != self.name.value]
            )

        bond = bond or Bond("", "trust", "d6")
        return [
            TextField(
                label,
                bond.person,
                "Who it is with. Empty it to drop the Bond.",
                suggest=others,
                blank="with whom?",
            ),
            ChoiceField(f"{label} kind", _options(list(BOND_TITLES)), bond.kind),
            _die_field(label, bond.die),
            TextField(f"{label} says", bond.sentence, blank="the feeling, in one sentence"),
        ]

    def _tool_row(self, label: str, tool: Tool | None) -> Row:
        tool = tool or Tool("", "d6")
        traits = (
            _options(list(dict.fromkeys([*self._traits, tool.trait or self._traits[0]])))
            if self._traits
            else []
        )
        return [
            TextField(
                label,
                tool.name,
                "Empty it to drop the Tool.",
                suggest=_options(list(ideas().tools)),
                blank="what is it?",
            ),
            _die_field(label, tool.die),
            ChoiceField(f"{label} Trait", [Option("", "any"), *traits], tool.trait),
        ]

    def _graft_row(self, label: str, graft: Graft | None) -> Row:
        graft = graft or Graft("", "minor", "d6")
        names = _options([name for names in ideas().grafts.values() for name in names])
        return [
            TextField(
                label, graft.name, "Empty it to drop the Graft.", suggest=names, blank="what was sewn on?"
            ),
            ChoiceField(f"{label} size", _options(GRAFT_SIZES), graft.size, "An eye, a limb, or wings."),
            _die_field(label, graft.die),
        ]

    def fields(self) -> Sequence[Field]:
        rows = (field for rows in (self.bonds, self.tools, self.grafts) for field in rows.fields(self.focus))
        traits = [self.ratings] if self._traits else []
        return [
            self.name,
            self.concept,
            self.human,
            self.horrific,
            *traits,
            *rows,
            *self.counters.values(),
            self.notes,
        ]

    def changed(self, field: Field) -> None:
        if field in (self.human, self.horrific) and not self._creature:
            (self.horrific if field is self.human else self.human).value = counterpart(field.value)
        for name, _, trait in self.tools.all:
            if field is name and ideas().tools.get(name.value) in self._traits:
                trait.value = ideas().tools[name.value]
        for name, size, _ in self.grafts.all:
            if field is name:
                size.value = ideas().size_of(name.value) or size.value

    def _sheet(self) -> Sheet:
        def values(rows: _Rows) -> list[list[Any]]:
            return [[field.value for field in row] for row in rows.named]

        return Sheet(
            self.name.value,
            self.horrific.value,
            self.human.value,
            self.concept.value,
            self.notes.value,
            {name: read_rating(die) for name, die in self.ratings.value.items()},
            {name: field.value for name, field in self.counters.items() if field.value is not None},
            tuple(Bond(*row) for row in values(self.bonds)),
            tuple(Tool(*row) for row in values(self.tools)),
            tuple(Graft(*row) for row in values(self.grafts)),
        )

    def summary(self, width: int, height: int) -> Lines:
        if self._creature:
            return []
        sheet = self._sheet()
        gaps = {
            "Traits": against_spread(sheet.traits.values(), TRAIT_SPREAD),
            "Bonds": against_spread((each.die for each in sheet.bonds), BOND_SPREAD),
            "Tools": against_spread((each.die for each in sheet.tools), TOOL_SPREAD),
            "Graft": against_spread((each.die for each in sheet.grafts), GRAFT_SPREAD),
        }
        left = [joined((f"{part} ", "bold"), gap) for part, gap in gaps.items() if gap]
        advice = Text(" · ").join(left) or Text("all placed", "good")
        return wrap(joined(("Starting spread (advice only): ", "dim"), advice), width)

    def move(self) -> Move:
        character = self._being
        return (
            SaveSheet(self._sheet(), character.id, character.sheet) if character else SaveSheet(self._sheet())
        )

    async def submit(self) -> None:
        if self._being and self._sheet() == self._being.sheet:
            self.finish()
        else:
            await super().submit()


def new_sheet_form(chair: Chair[State], given: Mapping[str, Any]) -> SheetForm:
    return SheetForm(chair, None)


def edit_sheet_form(chair: Chair[State], given: Mapping[str, Any]) -> SheetForm:
    character = chair.view.game.characters.get(given.get("character", "")) or my_selected(chair)
    if character is None:
        raise Illegal("You have no character yet.")
    return SheetForm(chair, character)
