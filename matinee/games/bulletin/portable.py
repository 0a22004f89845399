"""An author as a file."""

from collections.abc import Sequence

from matinee.games.bulletin.authors import AddAuthorFromSheet
from matinee.games.bulletin.sheet import Sheet, checked
from matinee.games.bulletin.state import Novel
from matinee.games.core.moves import Move
from matinee.games.core.sheet_format import Section, SheetFormat
from matinee.games.core.view import View


class AuthorSheets(SheetFormat[Sheet]):
    shape = Sheet
    guide = """
An author for Admiral Bulletin.
initials: up to four letters for the game sheet. Left empty, they come from the name.
locations: up to four places for Chapters, as exact or as vague as you like. They stay secret at the table.
"""

    def example(self) -> Sheet:
        return Sheet("Agnes Thrale", "AT", ("A Sinking Casino", "Zanzibar", "Under the Ice", "Breakfast"))

    def of(self, view: View[Novel], character: str) -> Sheet:
        # The view holds no Locations for someone else's author.
        author = view.game.author(character)
        return Sheet(author.name, author.initials, author.unused_locations)

    def check(self, sheet: Sheet) -> Sequence[str]:
        checked(sheet)
        return ()

    def adding(self, sheet: Sheet, view: View[Novel]) -> Move:
        return AddAuthorFromSheet(sheet)

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        return [
            Section("Initials", [sheet.initials or "From the name"]),
            Section("Secret Locations", sheet.locations or ["None"]),
        ]


SHEETS = AuthorSheets()
