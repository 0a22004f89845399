"""What a sheet costs, what it may hold, and what an edit does to a character's condition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.bust.rules.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.sheet import (
    GROUP_TITLES,
    HIGHEST_VALUE,
    LONGEST_LINE,
    LONGEST_NOTES,
    MOST_EQUIPMENT,
    MOST_FLAWS,
    MOST_TRAITS,
    MOST_TRICKS,
    Budgets,
    Flaw,
    Group,
    Sheet,
    Trait,
    Trick,
)
from matinee.games.bust.state.characters import Condition
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean, clean_line, counted, fold, shortened

MOST_MAGIC_TRAITS = 3
_USUAL_VALUE = 5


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
    """Where a sheet goes beyond the rules. These only warn, since the Buster may allow anything."""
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


def carried_over(condition: Condition, sheet: Sheet, renamed: Mapping[str, str]) -> Condition:
    """What was spent from a trait stays spent, even if the trait is `renamed`, old name to new."""
    new_names = {fold(old): new for old, new in renamed.items()}

    def name_now(name: str) -> str:
        trait = sheet.trait(new_names.get(fold(name), name))
        return trait.name if trait else ""

    return replace(
        condition,
        aces_spent={
            trait.name: min(spent, trait.aces)
            for name, spent in condition.aces_spent.items()
            if (trait := sheet.trait(name_now(name)))
        },
        charges_spent={name_now(name): n for name, n in condition.charges_spent.items() if name_now(name)},
        items=tuple(replace(item, trait=name_now(item.trait) or item.trait) for item in condition.items),
    )


def usual_value(spending: Spending) -> int:
    """The value that a new trait or flaw starts at, within what is left of the budget."""
    return min(_USUAL_VALUE, spending.budget - spending.spent)


def usual_group(sheet: Sheet, budgets: Budgets) -> Group:
    """A new trait is a Tag Trait until that budget is spent."""
    _, spent, budget = spendings(sheet, budgets).tag
    return "tag" if spent < budget else "character"


def with_stars(trait: Trait, named: Iterable[Trick]) -> tuple[Trick, ...]:
    """A trait's tricks with these starred, and added if they are new."""
    starred = [replace(trick, starred=True) for trick in named]
    return tuple({fold(trick.name): trick for trick in (*trait.tricks, *starred)}.values())
