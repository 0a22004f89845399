"""Survivors as files."""

from collections.abc import Sequence
from typing import Any

from matinee.games.core.moves import Move
from matinee.games.core.sheets import Section, Sheets
from matinee.games.core.view import View
from matinee.games.leftovers import wording
from matinee.games.leftovers.creation import SaveSheet
from matinee.games.leftovers.ready import ready_made
from matinee.games.leftovers.sheet import KNOWN_TRAITS, Sheet, checked, warnings_of
from matinee.games.leftovers.state import State

_GUIDE = f"""
A survivor for Leftovers. Every die is "d4", "d6", "d8", "d10" or "d12", in quotes.
human, horrific: as one rises the other falls, from d12 and d4 to d4 and d12.
bonds: person, kind ("trust", "distrust", "loyalty" or "betrayal"), die and sentence.
tools: name, die, and the trait that it goes with, if any.
grafts: name, size ("minor", "lesser" or "greater") and die.
counters: Vigor, Spirit, Physical Defense, Mental Defense or your own, as your table agrees.
traits: leave out any that are unrated. Matinee knows 13 of the book's 18:
  {", ".join(KNOWN_TRAITS[:7])},
  {", ".join(KNOWN_TRAITS[7:])}.
"""


class LeftoversSheets(Sheets[Sheet]):
    shape = Sheet
    guide = _GUIDE

    def example(self) -> Sheet:
        return ready_made().survivor[0]

    def of(self, view: View[State], character: str) -> Sheet:
        return view.game.beings[character].written

    def check(self, sheet: Sheet) -> Sequence[str]:
        return warnings_of(checked(sheet))

    def adding(self, sheet: Sheet, view: View[Any]) -> Move:
        return SaveSheet(sheet)

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        sections = {
            "Concept": [sheet.concept] if sheet.concept else [],
            "Natures": [f"{name} {die}" for name, die in sheet.natures.items()],
            "Traits": [f"{name} {sheet.traits[name]}" for name in sheet.best_traits],
            "Bonds": [wording.bond_words(bond) for bond in sheet.bonds],
            "Tools": [wording.tool_words(tool) for tool in sheet.tools],
            "Grafts": [wording.graft_words(graft) for graft in sheet.grafts],
            "Counters": [f"{name} {value}" for name, value in sheet.counters.items()],
            "Notes": sheet.notes.splitlines(),
        }
        return [Section(heading, lines) for heading, lines in sections.items() if lines]


SHEETS = LeftoversSheets()
