import pytest

from matinee.files.exports import FORMATS, render
from matinee.files.exports.story import book_of
from matinee.games.core.refusals import Illegal
from matinee.storage.replay import read_table
from tests.formats.keep import FORMATS as KEPT
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop("bust", ready=True)
    table.admit("Ana", "Mara")
    table.type("/scene Roof", "/threat Guard 2 x 2", "/threat Sniper 3 hidden", "/injure Mara", "/dice d6")
    table.type("Rain falls.", "/session The Vault", "/scene Inside", "The door swings.", "/dice d8")
    return table


def test_a_recap_tells_the_last_session_as_the_seat_saw_it(table):
    recap = table.type("/previously", by="Ana")
    assert recap[0] == "Previously, in Session 1"
    assert {"Scene 2: Roof", "Wounds: Mara Voss (hurt).", "Last words: Rain falls. (Buster)"} <= set(recap)
    assert next(line for line in recap if line.startswith("Met:")).endswith(" and Guard.")
    assert "Sniper" not in str(recap) and "Inside" not in str(recap)
    assert table.type("/previously 2")[:2] == ["So far, in Session 2: The Vault", "Scene 3: Inside"]
    assert "There is no session 3" in table.refusal("/previously 3")


def test_in_scattershot_the_points_gained_in_play_are_the_awards():
    table = Tabletop("scattershot")
    table.type(
        "/character Kit", "/ability Fencing difficult", "/raise Fencing", "/scene", "/raise Fencing by 2"
    )
    assert table.type("/previously")[-1] == "Awards: Kit's sheet: Fencing 13 (4 points in all)."


def test_only_the_gm_starts_a_session_and_undo_takes_it_back(table):
    assert "Only the Buster" in table.refusal("/session", by="Ana")
    table.type("/session", "/undo", "/session Again", "/undo")
    assert table.view("Ana").desk.session.heading == "Session 2: The Vault"
    assert table.type("/previously")[0] == "Previously, in Session 1"


def test_a_long_session_has_a_short_recap(table):
    table.type(*(line for number in range(250) for line in (f"/scene S{number}", f"/threat Foe{number} 2")))
    recap = table.type("/session", "/previously")
    assert len(recap) <= 12 and max(map(len, recap)) < 160


def test_an_export_of_one_session_or_of_the_story_alone(table):
    def texts(**options):
        return [(block.kind, block.text) for block in book_of(table.ledger, **options).blocks]

    assert texts(session=1) + texts(session=2) == texts()
    assert texts(session=2, story_only=True) == [
        ("chapter", "Session 2: The Vault"),
        ("chapter", "Scene 3: Inside"),
        ("paragraph", "The door swings."),
    ]
    assert "Sniper" in str(texts(session=1, secrets=True)) and "Sniper" not in str(texts(session=1))
    with pytest.raises(Illegal, match="There is no session 3"):
        texts(session=3)


def test_a_session_of_bulletin_may_begin_in_the_middle_of_a_chapter():
    table = Tabletop("bulletin", solo=True)
    table.type("The fog lifted.", "/session", "A shot rang out.")
    book = book_of(table.ledger, session=2, story_only=True)
    assert [block.heading for block in book.blocks] == ["Continued", "A shot rang out.", "To be continued"]
    assert all(render(book, name) for name in FORMATS)


@pytest.mark.parametrize("path", sorted(KEPT.glob("1/*.matinee")), ids=lambda path: path.stem)
def test_a_table_of_the_first_format_is_one_session(path):
    ledger = read_table(path)
    assert book_of(ledger, session=1).blocks == book_of(ledger).blocks
