"""Characters and their sheets in words."""

from collections.abc import Iterable

from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.karma import fatal_karma
from matinee.games.bsu.sheet import STAR_MEANINGS, Sheet
from matinee.games.bsu.state import (
    Character,
)
from matinee.games.core.odds import percent
from matinee.games.core.sheet_format import Section, sections_of
from matinee.text import counted


def karma_words(character: Character) -> str:
    return f"Karma {character.karma} of {fatal_karma(character.stars)}"


def condition(character: Character) -> list[str]:
    marks = {
        "dead": character.dead,
        "out of action": character.out and not character.dead,
        "hidden": character.hidden,
    }
    return [word for word, holds in marks.items() if holds]


def _billed(character: Character) -> str:
    return f"{character.sheet.actor} as {character.name}" if character.sheet.actor else character.name


def credit_lines(cast: Iterable[Character]) -> tuple[str, ...]:
    """Everyone seen who has a star, the party first."""
    starring = (each for each in cast if each.stars and not each.hidden)
    return tuple(
        f"{_billed(each)}, {each.sheet.role}{', who did not make it' if each.dead else ''}."
        for each in sorted(starring, key=lambda each: (each.npc, -each.stars))
    )


def introduction(character: Character) -> str:
    sheet = character.sheet
    role = "" if sheet.name.startswith(sheet.role) else f", {sheet.role}"
    return f"{_billed(character)}{role} ({counted(sheet.stars, 'star') if sheet.stars else 'no stars'})"


def cast_line(character: Character) -> str:
    return ", ".join([introduction(character), karma_words(character), *condition(character)])


def sheet_lines(character: Character) -> list[str]:
    sheet = character.sheet
    lists = {
        "Cliches": sheet.cliches,
        "Temporary": character.temporary,
        "Tools": tuple(map(str, sheet.tools)),
    }
    parts = (f"{label}: {'; '.join(items)}" for label, items in lists.items() if items)
    return [cast_line(character), f"Role: {sheet.role}", *parts, *filter(None, [sheet.notes])]


def sheet_sections(sheet: Sheet) -> list[Section]:
    billing = [
        f"Role: {sheet.role}",
        *([f"Played by {sheet.actor}"] if sheet.actor else []),
        f"Stars: {sheet.stars} ({STAR_MEANINGS[sheet.stars]})",
        f"Dies at Karma {fatal_karma(sheet.stars)}",
        f"Resists damage {percent(resist_odds(sheet.stars))} of the time",
    ]
    return sections_of(
        {
            "Billing": billing,
            "Cliches": list(sheet.cliches),
            "Tools": [str(tool) for tool in sheet.tools],
            "Notes": sheet.notes.splitlines(),
        }
    )
