"""The fields of the character editor, and the sheet that they make."""

from collections.abc import Callable, Iterable, Sequence

from matinee.games.bust.rules.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.rules.notation import read_items, write_items
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.sheet import SUIT_MEANINGS, Flaw, Sheet, Suit, highest_character_trait
from matinee.games.bust.state.characters import POWER_UPS
from matinee.games.bust.state.table import HouseRules
from matinee.games.core.cards import SUIT_SIGNS
from matinee.games.core.kinds import Option
from matinee.text import fold
from screens.bust.forms.sheet_rows import SECTIONS, IdeaField, RatedRow, RatedRows, named
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.text import ProseField, TextField
from screens.forms.sheet_editor import Rows

_SUIT_NOTES = {
    "hearts": "charm, intuition and honour",
    "diamonds": "speed, grace and precision",
    "clubs": "strength, guts and endurance",
    "spades": "wits, tactics and deceit",
}
_SUITS: Sequence[Option[Suit | None]] = (
    Option(None, "none yet"),
    *(
        Option(
            suit,
            f"{suit.capitalize()} {SUIT_SIGNS[suit[0].upper()]}",
            f"{_SUIT_NOTES[suit]} · {POWER_UPS[suit]}",
        )
        for suit in SUIT_MEANINGS
    ),
)


class SheetFields:
    def __init__(self, saved: Sheet, house: Callable[[], HouseRules]) -> None:
        self._saved, self._house, stock = saved, house, ideas()
        welcome = "Type a name, or press ctrl+r for a whole random character."
        self.name = TextField("Name", help="Change anything, and then save." if saved.name else welcome)
        self.tag = IdeaField(
            "Tag",
            "Who you are, in a phrase. Play to it to earn Aces. Space lists ideas.",
            named(tag.name for tag in stock.tag),
            self._follow_tag,
        )
        self.concept = ProseField("Concept", help="A sentence or two for the others to picture.")
        self.sections = [RatedRows(section, saved, self.sheet) for section in SECTIONS]
        self.suit = ChoiceField(
            "Suit", _SUITS, None, "The suit that fits how you win. Being dealt it builds a surge."
        )
        self.dominant = ChoiceField(
            "Dominant", self._dominants, "", "Hands that use this trait can build your surge."
        )
        self.issue = IdeaField(
            "Issue",
            "What haunts you. Facing it earns Aces. Space lists ideas.",
            named(issue.name for issue in stock.issue),
            self._follow_issue,
        )
        self.consequence = TextField("Consequence", help="What the Issue makes you do.")
        self.equipment = TextField("Equipment", help="What you carry, with commas.")
        self.notes = ProseField("Notes", help="Anything else. The whole table can read it.")
        self.bust = NumberField(
            "Bust value",
            house().bust,
            LOWEST_BUST,
            HIGHEST_BUST,
            "Stay under it: 21 for heroes, 14 or 7 for mortals, 28 or 35 for supers.",
        )
        self.show(saved)
        self._bust_at_first = self.bust.value

    @property
    def parts(self) -> list[AnyField | Rows[object]]:
        foot: list[AnyField] = [
            self.suit,
            self.dominant,
            self.issue,
            self.consequence,
            self.equipment,
            self.notes,
        ]
        return [self.name, self.tag, self.concept, *self.sections, *foot, self.bust]

    @property
    def rated(self) -> list[RatedRow]:
        return [row for rows in self.sections for row in rows.rated]

    @property
    def trait_rows(self) -> list[RatedRow]:
        """In the order of the saved sheet, and then the new ones."""
        places = {trait.name: place for place, trait in enumerate(self._saved.traits)}
        rows = (row for row in self.rated if row.named and row.section != "flaws")
        return sorted(rows, key=lambda row: places.get(row.origin, len(places)))

    def show(self, sheet: Sheet, *, saved: bool = True) -> None:
        """Unless it is the `saved` sheet, its traits are new ones."""
        self.name.value, self.tag.value, self.concept.value = sheet.name, sheet.tag, sheet.concept
        for rows in self.sections:
            rows.show(sheet)
        for row in self.rated:
            row.origin = row.name.value if saved else ""
        chosen = (row.name.label for row in self.trait_rows if fold(row.name.value) == fold(sheet.dominant))
        self.suit.value, self.dominant.value = sheet.suit, next(chosen, "")
        self.issue.value, self.consequence.value = sheet.issue, sheet.consequence
        self.equipment.value, self.notes.value = write_items(sheet.equipment), sheet.notes
        self.bust.value = self._house().bust if sheet.bust is None else sheet.bust

    def sheet(self) -> Sheet:
        rows, dominant = self.trait_rows, self.dominant.value
        bust = None if self.bust.value == self._house().bust else self.bust.value
        return Sheet(
            name=self.name.value,
            tag=self.tag.value,
            concept=self.concept.value,
            suit=self.suit.value,
            bust=self._saved.bust if self.bust.value == self._bust_at_first else bust,
            dominant=next((row.trait.name for row in rows if row.name.label == dominant), ""),
            issue=self.issue.value,
            consequence=self.consequence.value,
            equipment=read_items(self.equipment.value),
            notes=self.notes.value,
            traits=tuple(row.trait for row in rows),
            flaws=tuple(each for each in self.sections[-1].items() if isinstance(each, Flaw)),
        )

    def _dominants(self) -> list[Option[str]]:
        rows = self.trait_rows
        highest = highest_character_trait(row.trait for row in rows)
        usual = f"highest: {highest.name}" if highest else "the highest Character Trait"
        return [Option("", usual), *(Option(row.name.label, row.name.value) for row in rows)]

    def _follow_tag(self, was: str) -> None:
        tags = ideas().tag
        if tag := ideas().tag_named(self.tag.value):
            _offer(self.concept, tag.concept, (each.concept for each in tags))
            _offer(self.equipment, write_items(tag.equipment), (write_items(each.equipment) for each in tags))

    def _follow_issue(self, was: str) -> None:
        consequences = {issue.name: issue.consequence for issue in ideas().issue}
        _offer(self.consequence, consequences[self.issue.value], consequences.values())


def _offer(field: TextField | ProseField, text: str, stock_texts: Iterable[str]) -> None:
    """Fill in the fields that go with a suggestion, but never overwrite what the player typed."""
    if not field.value or field.value in stock_texts:
        field.value = text
