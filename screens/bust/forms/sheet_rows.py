"""The traits and flaws of the character editor: a line each, opened up while the cursor is on it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, Literal

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from matinee.games.bust.rules.notation import read_tricks, write_tricks
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.sheet import (
    HIGHEST_VALUE,
    MOST_FLAWS,
    MOST_TRAITS,
    Breadth,
    Flaw,
    Group,
    Power,
    Sheet,
    Trait,
)
from matinee.games.core.kinds import Option
from matinee.text import clean_line, counted
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.listing import Options
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.forms.sheet_editor import Row, Rows

Section = Group | Literal["flaws"]
# What each section's rows are called, and what they are for.
SECTIONS: dict[Section, tuple[str, str]] = {
    "tag": ("Tag Trait", "Something that your Tag makes you good at."),
    "character": ("Trait", "A Character Trait: something striking about you, outside your Tag."),
    "flaws": ("Flaw", "Something that lets you down, and often enough to matter."),
}
_BREADTHS: Sequence[Option[Breadth]] = (
    Option("broad", "broad", "useful all over, like Agile: an Ace for 5 points"),
    Option("narrow", "narrow", "one skill, like Fencing: an Ace a point"),
    Option("very narrow", "very narrow", "one thing, like This Rapier: half the cost"),
)
_POWERS: Sequence[Option[Power]] = (
    Option("none", "ordinary"),
    Option("magic", "magic", "spells, with a charge a day for each point"),
    Option("super", "super power", "like magic, but it never runs down"),
)


def named(names: Iterable[str]) -> list[Option[str]]:
    return [Option(name, name) for name in names]


class IdeaField(TextField):
    """Taking a suggestion calls `taken` with the text that it replaced. Typing the same words does not."""

    def __init__(
        self,
        label: str,
        help: str,
        suggest: Options[object],
        taken: Callable[[str], None],
        placeholder: str = "",
    ) -> None:
        super().__init__(label, "", help, suggest=suggest, placeholder=placeholder)
        self._taken = taken

    def take(self, option: Option[Any]) -> None:
        was = self.value
        super().take(option)
        self._taken(was)


class RatedName(IdeaField):
    """A trait's or a flaw's name, with the rest of its row in brief."""

    def __init__(self, label: str, help: str, row: "RatedRow") -> None:
        super().__init__(label, help, row.suggestions, row.follow_suggestion, "add one")
        self._row, self._brief = row, Static(classes="field--note", markup=False)

    def compose_control(self) -> Iterable[Widget]:
        return self.editor, self._brief

    def redraw(self) -> None:
        if (brief := Content(self._row.brief)) != self._brief.content:
            self._brief.update(brief, layout=False)
        super().redraw()


class RatedRow(Row[Trait | Flaw]):
    def __init__(
        self, section: Section, sheet: Callable[[], Sheet], label: str, part: Trait | Flaw | None
    ) -> None:
        self.section, self._sheet = section, sheet
        # The name under which it is saved, so that what was spent from it follows a new name.
        self.origin = ""
        self.name = RatedName(label, SECTIONS[section][1], self)
        worth = "added to" if section == "flaws" else "taken off"
        self.value = NumberField(
            f"{label} value", 1, 1, HIGHEST_VALUE, f"Points {worth} a hand when it applies."
        )
        self.breadth = ChoiceField[Breadth](f"{label} breadth", _BREADTHS, "narrow", "How often it applies.")
        self.power = ChoiceField[Power](
            f"{label} power", _POWERS, "none", "Ordinary, or else magic or a super power."
        )
        self.tricks = TextField(
            f"{label} tricks",
            help="Its moves, with commas. Lunge* plays an Ace, and Sweep** can split one.",
            placeholder="such as Lunge*, Parry",
        )
        for field in self.fields()[1:]:
            field.caption = f" {field.label.removeprefix(label)}"
        if part:
            self.show(part)

    def fields(self) -> Sequence[AnyField]:
        of_a_trait: list[AnyField] = [self.breadth, self.power, self.tricks]
        return [self.name, self.value, *(of_a_trait if self.section != "flaws" else [])]

    def item(self) -> Trait | Flaw:
        return Flaw(self.name.value, self.value.value or 1) if self.section == "flaws" else self.trait

    @property
    def trait(self) -> Trait:
        return Trait(
            clean_line(self.name.value),
            self.value.value or 1,
            "tag" if self.section == "tag" else "character",
            self.breadth.chosen,
            self.power.chosen,
            read_tricks(self.tricks.value),
        )

    @property
    def brief(self) -> str:
        if not self.named or self.section == "flaws":
            return f"{self.value.value:>2}" if self.named else ""
        trait = self.trait
        kind = trait.breadth if trait.power == "none" else trait.power
        aces = counted(trait.aces, "Ace") + ", no star!" * trait.needs_star
        return f"{trait.value:>2} {kind} · {aces}"

    def show(self, part: Trait | Flaw | None) -> None:
        """None empties the row."""
        trait = (
            part
            if isinstance(part, Trait)
            else Trait(part.name if part else "", part.value if part else 1, "tag")
        )
        self.name.value, self.value.value = trait.name, trait.value
        self.breadth.value, self.power.value = trait.breadth, trait.power
        self.tricks.value = write_tricks(trait.tricks)

    def suggestions(self) -> list[Option[str]]:
        sheet = self._sheet()
        if self.section == "flaws":
            return named(idea.name for idea in ideas().flaw if not sheet.flaw(idea.name))
        return named(idea.name for idea in ideas().traits_for(sheet, self.section))

    def follow_suggestion(self, was: str) -> None:
        """A suggested trait fills in its tricks, unless the player has typed some."""
        if self.section != "flaws":
            known = {idea.name: idea for idea in ideas().traits_for(Sheet(""), self.section)}
            untouched = self.tricks.value in ("", known[was].tricks if was in known else "")
            if untouched and (idea := known.get(self.name.value)):
                self.show(idea.trait(self.value.value or 1, self.section))


class RatedRows(Rows[Trait | Flaw]):
    def __init__(self, section: Section, start: Sheet, sheet: Callable[[], Sheet]) -> None:
        self.section, self.rated = section, list[RatedRow]()

        def make(label: str, part: Trait | Flaw | None) -> RatedRow:
            self.rated.append(RatedRow(section, sheet, label, part))
            return self.rated[-1]

        super().__init__(
            SECTIONS[section][0],
            make,
            self._parts_of(start),
            MOST_FLAWS if section == "flaws" else MOST_TRAITS,
        )

    def shown(self, current: AnyField | None) -> list[AnyField]:
        closed = {id(each) for row in self.rated if current not in row.fields() for each in row.fields()[1:]}
        return [field for field in super().shown(current) if id(field) not in closed]

    def show(self, sheet: Sheet) -> None:
        """Start again from this sheet's traits or flaws."""
        parts = self._parts_of(sheet)
        self.add_spare(wanted=lambda _: len(self.rated) <= len(parts))
        for row, part in zip_longest(self.rated, parts):
            row.show(part)

    def _parts_of(self, sheet: Sheet) -> Sequence[Trait | Flaw]:
        return sheet.flaws if self.section == "flaws" else sheet.traits_in(self.section)
