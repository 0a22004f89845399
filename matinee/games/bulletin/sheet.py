"""What an author brings to a table: a name, initials and Locations."""

from typing import Annotated

from msgspec import Meta, Struct

from matinee.games.bulletin.state import EPPINGS, LOCATIONS_EACH
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean_line, fold

LONGEST_INITIALS = 4
_Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    name: _Name
    initials: Annotated[str, Meta(max_length=LONGEST_INITIALS)] = ""
    locations: Annotated[tuple[_Name, ...], Meta(max_length=LOCATIONS_EACH)] = ()


def check_location(location: str, others: tuple[str, ...]) -> None:
    if fold(location) in map(fold, others):
        raise Illegal("That Location is already on your list.")
    if fold(location) == fold(EPPINGS):
        raise Illegal("Eppings is Chapter 1's, and anyone may return there from Chapter 3.")


def checked(sheet: Sheet) -> Sheet:
    """The sheet with each text on one line, or a Refusal."""
    name, locations = clean_line(sheet.name), tuple(map(clean_line, sheet.locations))
    if not name or not all(locations):
        raise Malformed("A Location is blank." if name else "The name is blank.")
    for index, location in enumerate(locations):
        try:
            check_location(location, locations[:index])
        except Illegal as refusal:
            raise Illegal(f"Location {index + 1}: {refusal}") from None
    return Sheet(name, clean_line(sheet.initials), locations)
