"""What an author brings to a table: a name, initials and Locations."""

from typing import Annotated

from msgspec import Meta

from matinee.games.bulletin.state import LOCATIONS_EACH
from matinee.games.core.game_state import BaseSheet
from matinee.text import LONGEST_NAME

LONGEST_INITIALS = 4
_Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Sheet(BaseSheet, frozen=True):
    name: _Name
    initials: Annotated[str, Meta(max_length=LONGEST_INITIALS)] = ""
    locations: Annotated[tuple[_Name, ...], Meta(max_length=LOCATIONS_EACH)] = ()


GUIDE = """
An author for Admiral Bulletin.
initials: up to four letters for the game sheet. Left empty, they come from the name.
locations: up to four places for Chapters, as exact or as vague as you like. They stay secret at the table.
"""
EXAMPLE = Sheet("Agnes Thrale", "AT", ("A Sinking Casino", "Zanzibar", "Under the Ice", "Breakfast"))
