from random import Random

import pytest

from matinee.files.sheets import read_sheet, sheet_lines, sheet_text
from matinee.files.toml_text import Document
from matinee.games.bsu.game import GAME
from matinee.games.bsu.rules.creation import checked
from matinee.games.bsu.rules.random_sheets import random_sheet
from matinee.games.bsu.sheet import Sheet, Tool
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop

FULL = Sheet(
    "Jo", "Cop", 4, "Al", ('"Yes", Chief', "B"), (Tool("Gun (big)", ("A, B",)), Tool("Axe")), "One\n\nTwo"
)
AWKWARD = [
    checked(Sheet(text, text, 0, text, (text,), (Tool(text, (text,)),), text)) for text in AWKWARD_TEXTS
]


@pytest.mark.parametrize("sheet", [*GAME.ready_made().character, random_sheet(Random(1)), FULL, *AWKWARD])
def test_a_sheet_survives_two_tables_and_the_files_between(sheet):
    carried = sheet
    for table in (Tabletop("bsu"), Tabletop("bsu", solo=True)):
        read = read_sheet(Document("hero.toml", sheet_text("bsu", carried)))
        table.do(GAME.sheets.adding(read.sheet))
        carried = GAME.sheet_of(table.view(), list(table.state.characters)[-1])
        assert carried == sheet
    printed = "\n".join(sheet_lines("bsu", sheet))
    assert all(text in printed for text in (sheet.role, sheet.actor, *sheet.cliches, *map(str, sheet.tools)))


def test_a_file_with_too_many_stars_is_refused():
    with pytest.raises(Refusal, match="from 0 to 4"):
        read_sheet(Document("hero.toml", 'game = "bsu"\nname = "Jo"\nrole = "Cop"\nstars = 9'))
