import pytest

from matinee.commands.moves.macros import MOST_MACROS, NO_NESTING
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop("bust", ready=True)
    table.admit("Ana", "Mara")
    return table


def test_a_macro_is_its_owners_alone_and_outlasts_undo(table):
    table.type("/scene Roof")
    table.type("/macro Sly grin: I grin: slyly.", by="Ana")
    table.type("/undo")
    assert table.view().desk.scene_title != "Roof"
    assert "You have no macro" in table.refusal("/do Sly grin")
    assert "grin" not in " ".join(table.story())
    assert table.type("/macros", by="Ana") == ["Sly grin: I grin: slyly."]
    table.type("/do sly", by="Ana")
    assert table.story()[-1] == "Mara Voss: I grin: slyly."
    assert table.replayed() == table.ledger.state
    table.type("/unmacro sly", by="Ana")
    assert table.view("Ana").macros == {}


def test_it_runs_with_its_owners_rights_and_asks_what_the_line_would(table):
    table.type("/macro cut: /scene Mine", "/dice d6", by="Ana")
    assert table.refusal("/do cut", by="Ana") == "Only the Buster can do that."
    table.type("/macro oops: /undo")
    assert "/undo anyway" in table.refusal("/do oops")


def test_secrecy_and_real_dice_are_heeded(table):
    table.type("/macro spot: /dice 2d6 secretly", "/macro open /dice 2d6", "/macro hi: Hello")
    before = table.story("Ana")
    table.type("/do spot = 3 4")
    assert "7" in table.story()[-1] and "[typed]" in table.story()[-1]
    assert "cannot be secret" in table.refusal("/do open secretly")
    assert "cannot be secret" in table.refusal("/do open = 3 4 secretly")
    assert "draws no cards" in table.refusal("/do hi = 3")
    assert table.story("Ana") == before
    table.type("/as Mara /do hi")
    assert table.story()[-1] == "Mara Voss: Hello"


@pytest.mark.parametrize("line", ["/do hi", "/DO hi", "/as Mara /do hi", "/as Mara /as Mara /do hi"])
def test_a_macro_cannot_run_another(table, line):
    table.type("/macro hi: Hello")
    assert table.refusal(f"/macro again: {line}") == NO_NESTING


def test_faults_are_named_when_it_is_kept(table):
    assert "Did you mean /dice" in table.refusal("/macro a: /dize 2d6")
    assert "Line is missing" in table.refusal("/macro a")
    table.type(*(f"/macro m{number}: Hello" for number in range(MOST_MACROS)))
    assert "limit" in table.refusal("/macro more: Hello")
    assert table.type("/macro M1: Goodbye") == ["That replaces “Hello”."]
