"""Sheets in words."""

from collections.abc import Iterator

from matinee.games.core.sheet_format import Section, sections_of
from matinee.games.leftovers.sheet import TRAITS_IN_THE_BOOK, Bond, Graft, Sheet, Tool
from matinee.games.leftovers.state import (
    Character,
)
from matinee.text import listed


def natures_words(sheet: Sheet) -> str:
    human = f"Human {sheet.human}" if sheet.human else "no Human Nature"
    return f"{human}, Horrific {sheet.horrific}"


def counter_value(character: Character, name: str) -> str:
    """Now, and after a slash what the sheet says if that differs."""
    now, written = character.counters[name], character.sheet.counters.get(name)
    return f"{now}/{written}" if written and written != now else str(now)


def bond_words(bond: Bond) -> str:
    return f"{bond.name} {bond.die}" + (f": “{bond.sentence}”" if bond.sentence else "")


def tool_words(tool: Tool) -> str:
    return f"{tool.name} {tool.die}" + (f" ({tool.trait})" if tool.trait else "")


def graft_words(graft: Graft) -> str:
    return f"{graft.name} {graft.die} ({graft.size.title()})"


def summary_words(character: Character) -> str:
    target = [f"Target {character.target}"] if character.target else []
    counters = [f"{name} {counter_value(character, name)}" for name in character.counters]
    # An obstacle has only a Target.
    natures = [] if target and not character.sheet.traits else [natures_words(character.sheet)]
    return ", ".join([*natures, *target, *counters, *(["hidden"] if character.hidden else [])])


def sheet_lines(character: Character) -> list[str]:
    sheet = character.sheet
    traits = ", ".join(f"{name} {sheet.traits[name]}" for name in sheet.best_traits)
    lines = [
        f"{sheet.name}: {sheet.concept}" if sheet.concept else sheet.name,
        summary_words(character),
        f"Traits: {traits or 'none rated'}",
        *(f"Bond: {bond_words(bond)}" for bond in sheet.bonds),
        *(f"Tool: {tool_words(tool)}" for tool in sheet.tools),
        *(f"Graft: {graft_words(graft)}" for graft in sheet.grafts),
    ]
    return [*lines, f"Notes: {sheet.notes}"] if sheet.notes else lines


def trait_list_words(traits: tuple[str, ...]) -> str:
    partial = f" The book has {TRAITS_IN_THE_BOOK}, and Matinee knows only some of their names."
    return f"The Traits at this table: {listed(traits) or 'none'}." + partial * (
        len(traits) < TRAITS_IN_THE_BOOK
    )


def changes_between(old: Sheet, new: Sheet) -> str:
    def entries(sheet: Sheet) -> Iterator[tuple[str, str]]:
        yield "name", f"now called {sheet.name}"
        yield "natures", natures_words(sheet)
        yield from ((f"Trait {name}", f"{name} {die}") for name, die in sheet.traits.items())
        yield from ((f"counter {name}", f"{name} {value}") for name, value in sheet.counters.items())
        yield from ((f"Bond {bond.name}", bond_words(bond)) for bond in sheet.bonds)
        yield from ((f"Tool {tool.name}", tool_words(tool)) for tool in sheet.tools)
        yield from ((f"Graft {graft.name}", graft_words(graft)) for graft in sheet.grafts)

    before, after = dict(entries(old)), dict(entries(new))
    changes = [
        *(words for key, words in after.items() if before.get(key) != words),
        *(f"loses the {key}" for key in before if key not in after),
        *(["a new concept"] if old.concept != new.concept else []),
        *(["new notes"] if old.notes != new.notes else []),
    ]
    return ", ".join(changes) or "put in a new order"


def sheet_sections(sheet: Sheet) -> list[Section]:
    return sections_of(
        {
            "Concept": [sheet.concept] if sheet.concept else [],
            "Natures": [f"{name} {die}" for name, die in sheet.natures.items()],
            "Traits": [f"{name} {sheet.traits[name]}" for name in sheet.best_traits],
            "Bonds": [bond_words(bond) for bond in sheet.bonds],
            "Tools": [tool_words(tool) for tool in sheet.tools],
            "Grafts": [graft_words(graft) for graft in sheet.grafts],
            "Counters": [f"{name} {value}" for name, value in sheet.counters.items()],
            "Notes": sheet.notes.splitlines(),
        }
    )
