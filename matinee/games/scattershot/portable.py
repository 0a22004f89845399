"""Characters in and out of files."""

from collections.abc import Sequence

from matinee.games.core.moves import Move
from matinee.games.core.sheet_format import Section, SheetFormat
from matinee.games.core.view import View
from matinee.games.scattershot.creation import SaveSheet
from matinee.games.scattershot.ready import ready_made
from matinee.games.scattershot.sheet import Sheet, checked, warnings_of
from matinee.games.scattershot.state import State
from matinee.games.scattershot.wording import cost_words, points_words


class ScattershotSheets(SheetFormat[Sheet]):
    shape = Sheet
    guide = """
A character for Scattershot. Our text of the game lists no Stats or abilities, so name your own.
stats: a name and a rating. 10 costs nothing, and each step costs a point.
abilities: a name, a rank and the points spent. The Rating is the points plus 11 for "easy",
  10 "intermediate", 9 "difficult", 8 "exceptional", 7 "renowned", 6 "incredible",
  5 "nigh impossible" or 4 "legendary", less any buy_in.
  With rank = "free", or with no points, give the Rating that your table agrees on as start.
scripts: flurries. Each has a name, the art (one of your abilities) that includes it, and its parts.
"""

    def example(self) -> Sheet:
        return ready_made().character[0]

    def of(self, view: View[State], character: str) -> Sheet:
        return view.game.members[character].sheet

    def check(self, sheet: Sheet) -> Sequence[str]:
        return warnings_of(checked(sheet))

    def adding(self, sheet: Sheet, view: View[State]) -> Move:
        return SaveSheet(sheet)

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        general = [] if sheet.rating is None else [f"Anything else {sheet.rating}"]
        parts = {
            "Character": [*filter(None, [sheet.concept]), points_words(sheet, 0)],
            "Stats": [*(f"{stat.name} {stat.rating}" for stat in sheet.stats), *general],
            "Abilities": [f"{each.name} {each.rating} ({cost_words(each)})" for each in sheet.abilities],
            "Flurries": [f"{each.name} ({each.art}): {', '.join(each.parts)}" for each in sheet.scripts],
            "Disadvantages": list(sheet.disadvantages),
            "Notes": sheet.notes.splitlines(),
        }
        return [Section(heading, lines) for heading, lines in parts.items() if lines]


SHEETS = ScattershotSheets()
