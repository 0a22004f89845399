"""A character as its player wrote it, apart from its state in play."""

from collections.abc import Iterable

from msgspec import Struct

from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean, clean_line, counted, fold, shortened

LEAD_STARS, MOST_STARS = 3, 4
STAR_MEANINGS = (
    "a face in the crowd",
    "we hear their name",
    "we learn something personal",
    "a hero or the main villain",
    "back for the sequel",
)

# Limits on size, far above any real character.
MOST_CLICHES = 24
MOST_TOOLS = 24
LONGEST_CLICHE = 80
LONGEST_NOTES = 10_000


class Tool(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    cliches: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.cliches)})" if self.cliches else self.name


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    role: str
    stars: int = LEAD_STARS
    actor: str = ""
    cliches: tuple[str, ...] = ()
    tools: tuple[Tool, ...] = ()
    notes: str = ""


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
