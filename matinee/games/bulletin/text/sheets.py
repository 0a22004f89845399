"""An author's sheet in words."""

from matinee.games.bulletin.sheet import Sheet
from matinee.games.core.sheet_format import Section


def sheet_sections(sheet: Sheet) -> list[Section]:
    return [
        Section("Initials", [sheet.initials or "From the name"]),
        Section("Secret Locations", sheet.locations or ["None"]),
    ]
