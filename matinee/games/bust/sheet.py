"""A character as its player wrote it, apart from its state in play."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bust.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean, clean_line, counted, fold, shortened

Group = Literal["tag", "character"]
Breadth = Literal["broad", "narrow", "very narrow"]
Power = Literal["none", "magic", "super"]
Suit = Literal["hearts", "diamonds", "clubs", "spades"]

GROUP_TITLES: dict[Group, str] = {"tag": "Tag Traits", "character": "Character Traits"}
BREADTHS: tuple[Breadth, ...] = ("broad", "narrow", "very narrow")
SUIT_MEANINGS: dict[Suit, str] = {
    "hearts": "empathy",
    "diamonds": "finesse",
    "clubs": "fortitude",
    "spades": "cunning",
}

POINTS_PER_BROAD_ACE = 5
MOST_MAGIC_TRAITS = 3

# Limits on size, far above any real character.
MOST_TRAITS = 40
MOST_FLAWS = 20
MOST_TRICKS = 20
MOST_EQUIPMENT = 60
HIGHEST_VALUE = 9_999
LONGEST_LINE = 300
LONGEST_NOTES = 10_000


class Trick(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    # Only a starred trick can be played as an Ace.
    starred: bool = False
    # Its Ace can be split between two opponents.
    splits: bool = False


class Trait(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    # What it takes off a hand. A very narrow trait costs half of this.
    value: int
    group: Group
    breadth: Breadth = "narrow"
    power: Power = "none"
    tricks: tuple[Trick, ...] = ()

    @property
    def cost(self) -> int:
        return (self.value + 1) // 2 if self.breadth == "very narrow" else self.value

    @property
    def aces(self) -> int:
        """How many Aces the trait holds when full."""
        return self.value // POINTS_PER_BROAD_ACE if self.breadth == "broad" else self.value

    @property
    def starred(self) -> tuple[Trick, ...]:
        return tuple(trick for trick in self.tricks if trick.starred)

    @property
    def needs_star(self) -> bool:
        """Whether it holds Aces that no trick can play."""
        return self.aces > 0 and not self.starred


class Flaw(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    value: int


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    tag: str = ""
    concept: str = ""
    # The strongest suit. With none, the character never surges.
    suit: Suit | None = None
    # With none, the table's bust value.
    bust: int | None = None
    # The dominant trait's name, where it is not the first of the highest Character Traits.
    dominant: str = ""
    issue: str = ""
    consequence: str = ""
    equipment: tuple[str, ...] = ()
    notes: str = ""
    traits: tuple[Trait, ...] = ()
    flaws: tuple[Flaw, ...] = ()

    @property
    def suit_letter(self) -> str:
        """The strongest suit as a card ends with it, or ""."""
        return self.suit[0].upper() if self.suit else ""

    @property
    def aces(self) -> int:
        return sum(trait.aces for trait in self.traits)

    @property
    def dominant_trait(self) -> Trait | None:
        highest = max(self.traits_in("character"), key=lambda trait: trait.value, default=None)
        return self.trait(self.dominant) or highest

    def traits_in(self, group: Group) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.group == group)

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if fold(trait.name) == fold(name)), None)

    def flaw(self, name: str) -> Flaw | None:
        return next((flaw for flaw in self.flaws if fold(flaw.name) == fold(name)), None)

    def with_trait(self, trait: Trait, instead_of: str = "") -> "Sheet":
        """The sheet with a trait added, or put in the place of the one so named."""
        old = self.trait(instead_of or trait.name)
        if old is None:
            return replace(self, traits=(*self.traits, trait))
        traits = tuple(trait if each is old else each for each in self.traits)
        dominant = trait.name if self.trait(self.dominant) is old else self.dominant
        return replace(self, traits=traits, dominant=dominant)


class Budgets(Struct, frozen=True, forbid_unknown_fields=True):
    """The points that a table gives a new character."""

    tag_traits: int = 21
    character_traits: int = 21
    flaws: int = 7


class Spending(NamedTuple):
    title: str
    spent: int
    budget: int


class Spendings(NamedTuple):
    tag: Spending
    character: Spending
    flaws: Spending


def spendings(sheet: Sheet, budgets: Budgets) -> Spendings:
    def on_traits(group: Group, budget: int) -> Spending:
        return Spending(GROUP_TITLES[group], sum(trait.cost for trait in sheet.traits_in(group)), budget)

    return Spendings(
        on_traits("tag", budgets.tag_traits),
        on_traits("character", budgets.character_traits),
        Spending("Flaws", sum(flaw.value for flaw in sheet.flaws), budgets.flaws),
    )


def warnings_of(sheet: Sheet, budgets: Budgets) -> list[str]:
    """Where a sheet goes beyond the rules. None of it stops play: the Buster has the last word."""
    found = [
        f"{title} are {counted(spent - budget, 'point')} over budget: {spent} of {budget}."
        for title, spent, budget in spendings(sheet, budgets)
        if spent > budget
    ]
    if (magic := sum(trait.power == "magic" for trait in sheet.traits)) > MOST_MAGIC_TRAITS:
        found.append(f"The rules allow {MOST_MAGIC_TRAITS} magic traits, and this sheet has {magic}.")
    found += [
        f"{trait.name} holds {counted(trait.aces, 'Ace')} but has no starred trick to play one with."
        for trait in sheet.traits
        if trait.needs_star
    ]
    return found


def checked(sheet: Sheet) -> Sheet:
    """The sheet with its text tidied, or a Refusal that names what cannot be saved."""
    _at_most(sheet.traits, MOST_TRAITS, "traits")
    _at_most(sheet.flaws, MOST_FLAWS, "flaws")
    _at_most(sheet.equipment, MOST_EQUIPMENT, "items of equipment")
    if sheet.bust is not None and not LOWEST_BUST <= sheet.bust <= HIGHEST_BUST:
        raise Illegal(f"The bust value must be from {LOWEST_BUST} to {HIGHEST_BUST}, not {sheet.bust}.")
    sheet = replace(
        sheet,
        name=_name(sheet.name, "The character"),
        tag=_within(clean_line(sheet.tag), LONGEST_LINE),
        concept=_within(clean(sheet.concept).strip(), LONGEST_NOTES),
        dominant=clean_line(sheet.dominant),
        issue=_within(clean_line(sheet.issue), LONGEST_LINE),
        consequence=_within(clean_line(sheet.consequence), LONGEST_LINE),
        equipment=tuple(_within(item, LONGEST_LINE) for item in map(clean_line, sheet.equipment) if item),
        notes=_within(clean(sheet.notes).strip(), LONGEST_NOTES),
        traits=tuple(map(checked_trait, sheet.traits)),
        flaws=tuple(map(checked_flaw, sheet.flaws)),
    )
    _distinct([trait.name for trait in sheet.traits] + [flaw.name for flaw in sheet.flaws], "traits or flaws")
    if sheet.dominant and sheet.trait(sheet.dominant) is None:
        raise Illegal(f"The dominant trait, “{shortened(sheet.dominant)}”, is not on the sheet.")
    return sheet


def checked_trait(trait: Trait) -> Trait:
    name = _name(trait.name, "A trait")
    _at_most(trait.tricks, MOST_TRICKS, f"tricks of {name}")
    tricks = tuple(
        Trick(_name(trick.name, f"A trick of {name}"), trick.starred or trick.splits, trick.splits)
        for trick in trait.tricks
    )
    _distinct((trick.name for trick in tricks), f"tricks of {name}")
    return replace(trait, name=name, value=_value(trait.value, name), tricks=tricks)


def checked_flaw(flaw: Flaw) -> Flaw:
    name = _name(flaw.name, "A flaw")
    return Flaw(name, _value(flaw.value, name))


def _name(text: str, owner: str) -> str:
    if not (name := clean_line(text)):
        raise Malformed(f"{owner} needs a name.")
    return _within(name, LONGEST_NAME)


def _within(text: str, longest: int) -> str:
    if len(text) > longest:
        raise Malformed(
            f"“{shortened(text, 20)}” has {len(text):,} characters, and the limit is {longest:,}."
        )
    return text


def _value(value: int, name: str) -> int:
    if not 1 <= value <= HIGHEST_VALUE:
        raise Illegal(f"{name} must be worth from 1 to {HIGHEST_VALUE:,}, not {value}.")
    return value


def _at_most(items: tuple[object, ...], most: int, noun: str) -> None:
    if len(items) > most:
        raise Illegal(f"There are {len(items)} {noun}, and the limit is {most}.")


def _distinct(names: Iterable[str], noun: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Illegal(f"Two {noun} are called {name}.")
        seen.add(fold(name))
