import pytest

from matinee.files.sheets import read_sheet, sheet_text
from matinee.files.toml_text import Document
from matinee.games.bulletin.game import GAME
from matinee.games.bulletin.sheet import Sheet
from matinee.games.core.refusals import Refusal
from matinee.text import clean_line
from tests.matinee.games.bulletin.tables import gathered, secrets_of, with_locations
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop

AWKWARD = [Sheet(text, text[:4].strip(), (text, f'"{text}" \\')) for text in map(clean_line, AWKWARD_TEXTS)]


def read(text):
    return read_sheet(Document("author.toml", text), "bulletin").sheet


@pytest.mark.parametrize("sheet", [GAME.example_sheet(), Sheet("Bare", "B"), *AWKWARD])
def test_a_sheet_survives_a_file_and_two_tables(sheet):
    carried = sheet
    for table in (Tabletop("bulletin"), gathered()):
        table.do(GAME.sheets.adding(read(sheet_text("bulletin", carried))))
        carried = GAME.sheet_of(table.view(), table.state.authors[-1].id)
        assert carried == sheet


def test_a_sheet_holds_only_the_locations_of_my_own_author():
    table = with_locations()
    table.admit("Ana", "Ana")
    sheets = [GAME.sheet_of(table.view("Ana"), table.id_of(name)) for name in ("Ana", "Ben")]
    assert [list(sheet.locations) for sheet in sheets] == [secrets_of("Ana"), []]


def test_imported_locations_stay_secret_and_initials_that_are_taken_give_way():
    table = gathered(guests=True)
    table.admit("Di")
    warnings = table.do(GAME.sheets.adding(Sheet("Di", "An", ("Zanzibar",))), by="Di")
    assert warnings == ["Another author signs with An, so these are Di."]
    assert table.type("/locations", by="Di") == ["Di's list: Zanzibar"]
    assert "Zanzibar" not in str([table.view("Ana").game, table.view().game, table.story("Di")])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('name = " "', "name"),
        ('name = "A"\nlocations = ["Fen", "fen"]', "Location 2"),
        ('name = "A"\nlocations = ["a", "b", "c", "d", "e"]', "4"),
    ],
)
def test_a_sheet_that_no_table_would_take_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)
