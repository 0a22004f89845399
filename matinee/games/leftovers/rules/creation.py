"""What a sheet may hold, and the dice that a new survivor starts with."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.leftovers.rules.ladder import counterpart
from matinee.games.leftovers.sheet import (
    HIGHEST_COUNT,
    KNOWN_TRAITS,
    LADDER,
    LONGEST_LINE,
    LONGEST_NOTES,
    MOST_OF_A_KIND,
    MOST_TRAITS,
    Die,
    Sheet,
)
from matinee.text import LONGEST_NAME, clean, clean_line, fold, shortened

# The dice of a playtester's character. They are a suggestion, and not a rule.
STARTING_HUMAN: Die = "d10"
TRAIT_SPREAD: tuple[Die, ...] = ("d12", "d10", "d8", "d8", "d6", "d6", "d6", "d4", "d4", "d4", "d4", "d4")
BOND_SPREAD: tuple[Die, ...] = ("d10", "d8", "d6", "d6")
TOOL_SPREAD: tuple[Die, ...] = ("d8", "d6")
GRAFT_SPREAD: tuple[Die, ...] = ("d6",)


def blank_sheet(name: str) -> Sheet:
    return Sheet(name, counterpart(STARTING_HUMAN), STARTING_HUMAN)


def checked(sheet: Sheet, *, creature: bool = False) -> Sheet:
    """The sheet with its text cleaned, or a Refusal that names what is wrong with it."""
    if sheet.human is None and not creature:
        raise Illegal("A survivor needs a Human die. Only a threat can be wholly Horrific.")
    _check_names("Trait", sheet.traits, MOST_TRAITS)
    _check_names("counter", sheet.counters)
    _check_names("Bond", (bond.name for bond in sheet.bonds))
    _check_names("Tool", (tool.name for tool in sheet.tools))
    _check_names("Graft", (graft.name for graft in sheet.grafts))
    for name, value in sheet.counters.items():
        if not 0 <= value <= HIGHEST_COUNT:
            raise Illegal(f"{shortened(name)} must be from 0 to {HIGHEST_COUNT}, not {value}.")
    if any(fold(bond.person) == fold(sheet.name) for bond in sheet.bonds):
        raise Illegal("A Bond is a tie to another character, and cannot be with oneself.")
    return replace(
        sheet,
        name=_name("character", sheet.name),
        concept=_within(clean_line(sheet.concept), LONGEST_LINE),
        notes=_within(clean(sheet.notes).strip(), LONGEST_NOTES),
        traits={_name("Trait", name): die for name, die in sheet.traits.items()},
        counters={_name("counter", name): value for name, value in sheet.counters.items()},
        bonds=tuple(
            replace(
                bond,
                person=_name("Bond", bond.person),
                sentence=_within(clean_line(bond.sentence), LONGEST_LINE),
            )
            for bond in sheet.bonds
        ),
        tools=tuple(
            replace(tool, name=_name("Tool", tool.name), trait=_within(clean_line(tool.trait), LONGEST_NAME))
            for tool in sheet.tools
        ),
        grafts=tuple(replace(graft, name=_name("Graft", graft.name)) for graft in sheet.grafts),
    )


def warnings_of(sheet: Sheet, known_traits: Iterable[str] = KNOWN_TRAITS) -> list[str]:
    """What is unusual about a survivor's sheet. The GM may allow all of it."""
    known = {fold(trait) for trait in known_traits}
    used = dict.fromkeys([*sheet.traits, *(tool.trait for tool in sheet.tools if tool.trait)])
    warnings = [f"{name} is not on this table's list of Traits." for name in used if fold(name) not in known]
    if sheet.human and sheet.horrific != counterpart(sheet.human):
        warnings.append(f"Human {sheet.human} usually goes with Horrific {counterpart(sheet.human)}.")
    return warnings


def against_spread(dice: Iterable[Die], spread: Iterable[Die]) -> str:
    """How some dice stand against their part of the starting spread, or "" when they match it."""
    taken, offered = Counter(dice), Counter(spread)
    gaps = {"to place": offered - taken, "over": taken - offered}
    return ", ".join(f"{_tally(gap)} {words}" for words, gap in gaps.items() if gap)


def _tally(dice: Counter[Die]) -> str:
    return " ".join(f"{dice[die]}{die}" if dice[die] > 1 else die for die in reversed(LADDER) if dice[die])


def _check_names(noun: str, names: Iterable[str], most: int = MOST_OF_A_KIND) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(clean_line(name)) in seen:
            raise Illegal(f"The {noun} “{shortened(name)}” is on the sheet twice.")
        seen.add(fold(clean_line(name)))
    if len(seen) > most:
        raise Illegal(f"That makes {len(seen)} {noun}s, and the limit is {most}.")


def _name(noun: str, text: str) -> str:
    if not clean_line(text):
        raise Malformed(f"A {noun} needs a name.")
    return _within(clean_line(text), LONGEST_NAME)


def _within(text: str, longest: int) -> str:
    if len(text) > longest:
        raise Malformed(
            f"“{shortened(text, 20)}” has {len(text):,} characters, and the limit is {longest:,}."
        )
    return text


def gaps_in_spread(sheet: Sheet) -> dict[str, str]:
    """The parts of a sheet that differ from the starting spread, and how."""
    gaps = {
        "Traits": against_spread(sheet.traits.values(), TRAIT_SPREAD),
        "Bonds": against_spread((each.die for each in sheet.bonds), BOND_SPREAD),
        "Tools": against_spread((each.die for each in sheet.tools), TOOL_SPREAD),
        "Graft": against_spread((each.die for each in sheet.grafts), GRAFT_SPREAD),
    }
    return {part: gap for part, gap in gaps.items() if gap}
