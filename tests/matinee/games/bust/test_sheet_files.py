from random import Random

import pytest

from matinee.files.sheets import read_sheet, sheet_lines, sheet_text
from matinee.files.toml_text import Document
from matinee.games.bust.game import GAME
from matinee.games.bust.rules.creation import checked
from matinee.games.bust.rules.random_sheets import random_sheet
from matinee.games.bust.sheet import Budgets, Flaw, Sheet, Trait, Trick
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop


def every_field(text):
    tricks = (Trick(text), Trick("Now, Run", True), Trick("Both", True, True))
    traits = (
        Trait(text, 200, "character", "broad", "super", tricks),
        Trait("Wand", 4, "tag", "very narrow", "magic"),
    )
    prose = f'{text}\n\n"""\\'
    return checked(
        Sheet(
            text,
            text,
            prose,
            "spades",
            0,
            "Wand",
            text,
            text,
            (text, "a, b"),
            prose,
            traits,
            (Flaw("Vain", 9),),
        )
    )


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet("Bare"),
        *GAME.ready_made().character,
        *(random_sheet(Random(seed), Budgets()) for seed in range(5)),
        *map(every_field, AWKWARD_TEXTS),
    ],
)
def test_a_sheet_survives_a_trip_out_and_in_at_another_table(sheet):
    table = Tabletop("bust")
    read = read_sheet(Document("kit.toml", sheet_text("bust", sheet)))
    table.do(GAME.sheets.adding(read.sheet))
    assert GAME.sheet_of(table.view(), table.id_of(sheet.name)) == sheet


def test_a_sheet_is_printed_with_all_that_it_holds():
    printed = "\n".join(sheet_lines("bust", every_field("Kit")))
    assert 'Kit 200 (broad, super power, 40 Aces): Kit, "Now, Run"*, Both**' in printed
    assert "Wand 4 (very narrow, magic, 4 charges, dominant, 4 Aces)" in printed
    assert all(
        part in printed for part in ("Bust 0", "Spades", "Vain 9", "Issue", "Consequence", "a, b", "Notes")
    )


def test_a_file_over_budget_warns_and_an_impossible_one_is_refused():
    text = 'game = "bust"\nname = "Kit"\nflaws = [{ name = "Vain", value = %d }]'
    assert read_sheet(Document("kit.toml", text % 8)).warnings == ["Flaws are 1 point over budget: 8 of 7."]
    with pytest.raises(Refusal, match=r"kit\.toml.*Vain must be worth"):
        read_sheet(Document("kit.toml", text % 0))
