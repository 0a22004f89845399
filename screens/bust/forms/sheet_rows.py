"""The character screen's rows of fields, and the sheet that they make."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct

from matinee.games.bust.rules.creation import Spending, spendings, usual_value
from matinee.games.bust.rules.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.rules.notation import read_items, read_tricks, write_items, write_tricks
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.sheet import (
    HIGHEST_VALUE,
    SUIT_MEANINGS,
    Flaw,
    Group,
    Sheet,
    Trait,
    highest_character_trait,
)
from matinee.games.bust.state.characters import POWER_UPS
from matinee.games.bust.state.table import HouseRules
from matinee.games.core.cards import SUIT_SIGNS
from matinee.games.core.kinds import Option
from matinee.text import clean_line, fold
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField

Section = Group | Literal["flaws"]
SECTIONS: tuple[Section, ...] = ("tag", "character", "flaws")

_BREADTHS = (
    Option("broad", "broad", "Broad: useful all over, like Agile. One Ace for every 5 points."),
    Option("narrow", "narrow", "Narrow: one skill, like Fencing. One Ace for every point."),
    Option("very narrow", "very narrow", "Very narrow: one very thing, like This Rapier. Half the cost."),
)
_POWERS = (
    Option("none", "ordinary", "Ordinary, or else magic or a super power."),
    Option("magic", "magic", "Magic: its tricks are spells, with a charge a day for every point."),
    Option("super", "super power", "A super power: like magic, but it never runs down."),
)
_SUIT_NOTES = {
    "hearts": "charm, intuition and honour",
    "diamonds": "speed, grace and precision",
    "clubs": "strength, guts and endurance",
    "spades": "wits, tactics and deceit",
}
_SUITS = (
    Option(None, "none yet", "The suit that fits how you win. Being dealt it builds a surge."),
    *(
        Option(
            suit,
            f"{suit.capitalize()} {SUIT_SIGNS[suit[0].upper()]}",
            f"{meaning.capitalize()}: {_SUIT_NOTES[suit]}. Its power-up is {POWER_UPS[suit]}.",
        )
        for suit, meaning in SUIT_MEANINGS.items()
    ),
)
_row_keys = count(1)


class Draft(Struct, frozen=True):
    """All that the screen holds, in a form that JSON can keep."""

    sheet: Sheet
    # For each trait, the name under which it is saved, or "".
    origins: tuple[str, ...] = ()
    # The saved sheet that the editing began from.
    basis: Sheet | None = None


def _named(names: Iterable[str]) -> list[Option]:
    return [Option(name, name) for name in names]


class Row:
    """One line of the sheet."""

    def __init__(self, field: Field) -> None:
        self.field = field

    @property
    def cells(self) -> Sequence[Field]:
        return [self.field]


class RatedRow(Row):
    """A trait or a flaw. Each section ends with a blank one, which typing a name brings to life."""

    def __init__(self, section: Section, suggest: Callable[[], Sequence[Option]], origin: str = "") -> None:
        self.section, self.origin, self.key = section, origin, next(_row_keys)
        noun, help, worth = {
            "tag": ("Tag Trait", "Something that your Tag makes you good at.", "taken off"),
            "character": ("Character Trait", "Something striking about you, outside your Tag.", "taken off"),
            "flaws": ("flaw", "Something that lets you down, and often enough to matter.", "added to"),
        }[section]
        self.name = TextField(noun, "", help, suggest=suggest)
        self.value = NumberField("Value", 1, 1, HIGHEST_VALUE, f"Points {worth} a hand when it applies.")
        self.breadth = ChoiceField("Breadth", _BREADTHS, "narrow")
        self.power = ChoiceField("Power", _POWERS)
        self.tricks = TextField(
            "Tricks",
            "",
            "Its moves, with commas. Lunge* plays an Ace; Sweep** can split one between two foes.",
        )
        super().__init__(self.name)

    @property
    def blank(self) -> bool:
        return not self.name.value and not self.tricks.value

    @property
    def cells(self) -> Sequence[Field]:
        if self.blank:
            return [self.name]
        return [
            self.name,
            self.value,
            *([] if self.section == "flaws" else [self.breadth, self.power, self.tricks]),
        ]

    @property
    def trait(self) -> Trait:
        group: Group = "tag" if self.section == "tag" else "character"
        tricks = read_tricks(self.tricks.value)
        return Trait(
            clean_line(self.name.value), self.value.value, group, self.breadth.value, self.power.value, tricks
        )

    def show(self, part: Trait | Flaw) -> "RatedRow":
        self.name.value = part.name
        self.value.restore(part.value)
        if isinstance(part, Trait):
            self.breadth.value, self.power.value = part.breadth, part.power
            self.tricks.value = write_tricks(part.tricks)
        return self


class Rows:
    def __init__(self, draft: Draft, house: Callable[[], HouseRules]) -> None:
        sheet, stock = draft.sheet, ideas()
        self.basis, self._house = draft.basis, house
        welcome = "Type a name, or press ctrl+r for a whole random character."
        self.name = TextField(
            "Name", sheet.name, "Change anything, and then save." if draft.basis else welcome
        )
        tags, issues = _named(tag.name for tag in stock.tag), _named(issue.name for issue in stock.issue)
        self.tag = TextField(
            "Tag", sheet.tag, "Who you are, in a phrase. Play to it to earn Aces.", suggest=tags
        )
        self.concept = TextField(
            "Concept", sheet.concept, "A sentence or two for the others to picture.", rows=4
        )
        origins = dict(enumerate(draft.origins))
        self.rated = [
            *(self._row(each.group, origins.get(at, "")).show(each) for at, each in enumerate(sheet.traits)),
            *(self._row("flaws").show(flaw) for flaw in sheet.flaws),
        ]
        self.suit = ChoiceField("Suit", _SUITS, sheet.suit)
        chosen = next((row.key for row in self.rated if fold(row.name.value) == fold(sheet.dominant)), 0)
        self.dominant = ChoiceField("Dominant", self._dominants, chosen if sheet.dominant else 0)
        self.issue = TextField("Issue", sheet.issue, "What haunts you. Facing it earns Aces.", suggest=issues)
        self.consequence = TextField("Consequence", sheet.consequence, "What the Issue makes you do.")
        self.equipment = TextField("Equipment", write_items(sheet.equipment), "What you carry, with commas.")
        self.notes = TextField("Notes", sheet.notes, "Anything else. The whole table can read it.", rows=4)
        self._own_bust = sheet.bust
        self.bust = NumberField(
            "Bust value",
            house().bust if sheet.bust is None else sheet.bust,
            LOWEST_BUST,
            HIGHEST_BUST,
            "What a hand must stay under: 21 for heroes, 14 or 7 for mortals, 28 or 35 for supers.",
        )
        self._bust_at_first = self.bust.value
        self.head = [Row(field) for field in (self.name, self.tag, self.concept)]
        self.foot = [
            Row(field)
            for field in (
                self.suit,
                self.dominant,
                self.issue,
                self.consequence,
                self.equipment,
                self.notes,
                self.bust,
            )
        ]
        self.tidy()

    @property
    def all(self) -> list[Row]:
        return [*self.head, *(row for section in SECTIONS for row in self.of(section)), *self.foot]

    def of(self, section: Section) -> list[RatedRow]:
        return [row for row in self.rated if row.section == section]

    @property
    def trait_rows(self) -> list[RatedRow]:
        return [row for row in self.rated if row.section != "flaws" and not row.blank]

    @property
    def sheet(self) -> Sheet:
        dominant = next((row.trait.name for row in self.trait_rows if row.key == self.dominant.value), "")
        bust = None if self.bust.value == self._house().bust else self.bust.value
        return Sheet(
            name=self.name.value,
            tag=self.tag.value,
            concept=self.concept.value,
            suit=self.suit.value,
            bust=self._own_bust if self.bust.value == self._bust_at_first else bust,
            dominant=dominant,
            issue=self.issue.value,
            consequence=self.consequence.value,
            equipment=read_items(self.equipment.value),
            notes=self.notes.value,
            traits=tuple(row.trait for row in self.trait_rows),
            flaws=tuple(Flaw(row.name.value, row.value.value) for row in self.of("flaws") if not row.blank),
        )

    @property
    def draft(self) -> Draft:
        return Draft(self.sheet, tuple(row.origin for row in self.trait_rows), self.basis)

    @property
    def spendings(self) -> dict[Section, Spending]:
        return dict(zip(SECTIONS, spendings(self.sheet, self._house().budgets), strict=True))

    def tidy(self, keeping: Row | None = None) -> None:
        """End each section with one blank row, which starts at a value that the budget can bear."""
        for section, spending in self.spendings.items():
            rows = self.of(section)
            last = rows[-1] if rows and rows[-1].blank else self._row(section)
            if last is not keeping:
                last.value.restore(usual_value(spending))
            idle = [row for row in rows if row is last or (row.blank and row is not keeping)]
            self.rated = [row for row in self.rated if row not in idle] + [last]

    def follow_suggestion(self, row: Row, was: str) -> None:
        """When a name on offer is taken, bring what goes with it, but never over the player's own words."""
        stock = ideas()
        if row.field is self.tag and (tag := stock.tag_named(self.tag.value)):
            _offer(self.concept, tag.concept, (each.concept for each in stock.tag))
            _offer(
                self.equipment,
                write_items(tag.equipment),
                (write_items(each.equipment) for each in stock.tag),
            )
        for issue in stock.issue if row.field is self.issue else ():
            if issue.name == self.issue.value:
                _offer(self.consequence, issue.consequence, (each.consequence for each in stock.issue))
        if isinstance(row, RatedRow) and row.section != "flaws":
            known = {idea.name: idea for idea in stock.traits_for(Sheet(""), row.section)}
            untouched = row.tricks.value in ("", known[was].tricks if was in known else "")
            if untouched and (idea := known.get(row.name.value)):
                row.show(idea.trait(row.value.value, row.section))

    def _row(self, section: Section, origin: str = "") -> RatedRow:
        def suggest() -> list[Option]:
            if section == "flaws":
                return _named(idea.name for idea in ideas().flaw if not self.sheet.flaw(idea.name))
            return _named(idea.name for idea in ideas().traits_for(self.sheet, section))

        return RatedRow(section, suggest, origin)

    def _dominants(self) -> list[Option[int]]:
        note = "Hands that use this trait can build your surge."
        rows = self.trait_rows
        highest = highest_character_trait(row.trait for row in rows)
        usual = f"highest: {highest.name}" if highest else "the highest Character Trait"
        return [Option(0, usual, note), *(Option(row.key, row.name.value, note) for row in rows)]


def _offer(field: TextField, text: str, stock_texts: Iterable[str]) -> None:
    if not field.value or field.value in stock_texts:
        field.value = text
