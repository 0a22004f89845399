"""Characters as files."""

from collections.abc import Sequence

from matinee.games.bsu.casting import SaveSheet
from matinee.games.bsu.game import ready_made
from matinee.games.bsu.matching import resist_odds
from matinee.games.bsu.sheet import STAR_MEANINGS, Sheet, checked, warnings_of
from matinee.games.bsu.state import State
from matinee.games.core.moves import Move
from matinee.games.core.odds import percent
from matinee.games.core.sheet_format import Section, SheetFormat
from matinee.games.core.view import View


class _Sheets(SheetFormat[Sheet]):
    shape = Sheet
    guide = """
A character for Blowing Stuff Up. Only the name and the role are needed.
role: their job in the story. It works as a Cliche.
stars: 0 to 4. A hero has 3, and the fourth comes with a sequel.
cliches: short phrases, one for each star. A weakness is useful too.
tools: each has a name, and may have cliches of its own.
"""

    def example(self) -> Sheet:
        return ready_made().character[0]

    def of(self, view: View[State], character: str) -> Sheet:
        return view.game.cast[character].sheet

    def check(self, sheet: Sheet) -> Sequence[str]:
        return warnings_of(checked(sheet))

    def adding(self, sheet: Sheet, view: View[State]) -> Move:
        return SaveSheet(sheet)

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        billing = [
            f"Role: {sheet.role}",
            *([f"Played by {sheet.actor}"] if sheet.actor else []),
            f"Stars: {sheet.stars} ({STAR_MEANINGS[sheet.stars]})",
            f"Dies at Karma {max(1, sheet.stars)}",
            f"Resists damage {percent(resist_odds(sheet.stars))} of the time",
        ]
        parts = {
            "Billing": billing,
            "Cliches": list(sheet.cliches),
            "Tools": [str(tool) for tool in sheet.tools],
            "Notes": sheet.notes.splitlines(),
        }
        return [Section(heading, lines) for heading, lines in parts.items() if lines]


SHEETS = _Sheets()
