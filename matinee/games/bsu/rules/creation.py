"""What a sheet may hold, and how many stars and Cliches a character may have."""

from collections.abc import Iterable

from msgspec.structs import replace

from matinee.games.bsu.sheet import (
    LEAD_STARS,
    LONGEST_CLICHE,
    LONGEST_NOTES,
    MOST_CLICHES,
    MOST_STARS,
    MOST_TOOLS,
    Sheet,
    Tool,
)
from matinee.games.bsu.state import Character, State
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean, clean_line, counted, fold, shortened


def _line(text: str, noun: str, longest: int = LONGEST_CLICHE) -> str:
    line = clean_line(text)
    if not line:
        raise Malformed(f"The {noun} is empty.")
    if len(line) > longest:
        raise Malformed(f"The {noun} “{shortened(line, 20)}” is too long: the limit is {longest} characters.")
    return line


def distinct(names: Iterable[str], noun: str, most: int = MOST_CLICHES) -> tuple[str, ...]:
    """Cleaned names, or a Refusal if one is empty, too long or there twice."""
    found: dict[str, str] = {}
    for name in (_line(each, noun) for each in names):
        if fold(name) in found:
            raise Illegal(f"The {noun} “{name}” is there twice.")
        found[fold(name)] = name
    if len(found) > most:
        raise Illegal(f"That is {len(found)} {noun}s, and the limit is {most}.")
    return tuple(found.values())


def checked(sheet: Sheet) -> Sheet:
    """The sheet with its text cleaned, or a Refusal."""
    if not 0 <= sheet.stars <= MOST_STARS:
        raise Illegal(f"Stars must be from 0 to {MOST_STARS}, not {sheet.stars}.")
    if len(sheet.notes) > LONGEST_NOTES:
        raise Malformed(f"The notes are too long: the limit is {LONGEST_NOTES:,} characters.")
    tool_names = distinct((tool.name for tool in sheet.tools), "Tool", MOST_TOOLS)
    tools = zip(tool_names, (distinct(tool.cliches, "Cliche") for tool in sheet.tools), strict=True)
    return Sheet(
        _line(sheet.name, "name", LONGEST_NAME),
        _line(sheet.role, "Role"),
        sheet.stars,
        _line(sheet.actor, "actor's name", LONGEST_NAME) if sheet.actor.strip() else "",
        distinct(sheet.cliches, "Cliche"),
        tuple(Tool(*tool) for tool in tools),
        clean(sheet.notes).strip(),
    )


def warnings_of(sheet: Sheet, most_stars: int = LEAD_STARS) -> list[str]:
    warnings = []
    if len(sheet.cliches) > sheet.stars:
        have = f"{counted(len(sheet.cliches), 'Cliche')} and {counted(sheet.stars, 'star')}"
        warnings.append(f"{sheet.name} has {have}. Each star grants one Cliche.")
    if sheet.stars > most_stars:
        warnings.append(f"{sheet.name} has {sheet.stars} stars, and the most in this movie is {most_stars}.")
    return warnings


def star_limit(state: State) -> int:
    """The most stars that anyone should have in this movie."""
    return MOST_STARS if state.movie > 1 and state.house.fourth_star else LEAD_STARS


def room_for_cliches(sheet: Sheet) -> int:
    """How many more Cliches a sheet can take. Each star grants one."""
    return max(0, sheet.stars - len(sheet.cliches))


def sheet_for_sequel(state: State, character: Character) -> Sheet:
    rises = character.stars == LEAD_STARS and state.house.fourth_star
    return replace(character.sheet, stars=MOST_STARS) if rises else character.sheet
