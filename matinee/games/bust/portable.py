"""Bust's characters as files."""

from collections.abc import Sequence
from typing import Any

from matinee.games.bust.creation import SaveSheet
from matinee.games.bust.reading import particulars, suit_words, trait_line
from matinee.games.bust.ready import ready_made
from matinee.games.bust.sheet import GROUP_TITLES, Budgets, Sheet, checked, warnings_of
from matinee.games.bust.state import Hero, State
from matinee.games.core.moves import Move
from matinee.games.core.sheet_format import Section, SheetFormat
from matinee.games.core.view import View
from matinee.text import counted


class BustSheets(SheetFormat[Sheet]):
    shape = Sheet
    guide = """
A character for Bust. Only the name is needed, and going over a budget only warns.

suit      hearts, diamonds, clubs or spades
bust      a number, if it is not the table's
dominant  the trait that surges, if it is not the highest Character Trait
traits    21 points with group = "tag", and 21 with group = "character"
  breadth   narrow (an Ace a point) unless it is "broad" (an Ace for 5) or "very narrow" (half the cost)
  power     "magic" or "super", if it is either
  tricks    starred = true can play an Ace, and splits = true can split one between two foes
flaws     7 points, or 14 in a down-to-earth game
"""

    def example(self) -> Sheet:
        return ready_made().character[0]

    def of(self, view: View[State], character: str) -> Sheet:
        return view.game.heroes[character].sheet

    def check(self, sheet: Sheet) -> Sequence[str]:
        return warnings_of(checked(sheet), Budgets())

    def adding(self, sheet: Sheet, view: View[Any]) -> Move:
        return SaveSheet(sheet)

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        hero = Hero("", checked(sheet))
        sheet = hero.sheet
        bust = "The table's bust value" if sheet.bust is None else f"Bust {sheet.bust}"
        about = (sheet.tag, sheet.concept, f"{bust} · {suit_words(sheet)} · {counted(sheet.aces, 'Ace')}")
        sections = [Section("Character", [line for line in about if line])]
        for group, title in GROUP_TITLES.items():
            lines = [trait_line(hero, trait) for trait in sheet.traits_in(group)]
            sections += [Section(title, lines)] if lines else []
        return sections + [Section(label, text.split("\n")) for label, text in particulars(hero)]


SHEETS = BustSheets()
