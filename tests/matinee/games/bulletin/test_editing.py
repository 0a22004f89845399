import pytest

from matinee.games.bulletin.game import GAME
from matinee.games.bulletin.moves.editing import EditLine
from matinee.games.core.refusals import Illegal
from tests.matinee.games.bulletin.tables import told, up


@pytest.fixture
def table():
    table = told(["MISC", "BACKSTORY", "HOOK"], guests=True)
    table.type("Teh fog lifted. A gull cried.", "Miranda frowned.", "/pass", by="Ana")
    table.type("The bell rang.", by="Ben")
    return table


def paragraphs(table):
    return [block.text for block in GAME.book(table.view()).blocks if block.kind == "paragraph"]


def test_any_author_mends_a_line_and_its_author_sees_it_and_takes_it_back(table):
    table.type("/edit teh fog: The fog lifted. A gull cried.", by="Cy")
    assert table.story("Ana")[-1] == (
        "* Cy edits Ana's line 1.1: “Teh fog” is now “The fog”. /revert 1.1 takes it back."
    )
    table.type("/edit 1.1 The fog kept its secret.", by="Ben")
    assert paragraphs(table)[0] == "The fog kept its secret. Miranda frowned."
    assert "Others have edited 1 line of yours: /edits shows how" in table.type("/look", by="Ana")
    assert table.type("/edits")[0] == "1.1 Ana wrote: Teh fog lifted. A gull cried."
    assert "Only Ana" in table.refusal("/revert 1.1", by="Cy")
    table.type("/revert", by="Ana")
    assert paragraphs(table)[0].startswith("The fog lifted.")
    table.type("/revert 1.1", by="Cy")
    assert paragraphs(table)[0].startswith("Teh fog lifted.")
    assert "Nobody else has edited" in table.refusal("/revert", by="Ana")
    assert table.type("/edits") == ["No line has been edited."]


def test_paragraphs_are_joined_and_split_between_lines_and_inside_one(table):
    table.type("/join the bell", "/split 1.1 at a gull", "/split 1.2", by="Cy")
    assert paragraphs(table) == ["Teh fog lifted.", "A gull cried.", "Miranda frowned. The bell rang."]
    assert "“lifted. A” is now “lifted. ¶ A”" in table.story()[-2]
    assert "already" in table.refusal("/split 1.2", by="Cy")
    assert "No paragraph" in table.refusal("/join 1.3", by="Cy")
    assert "follows a heading" in table.refusal("/join 1.1", by="Cy")
    assert "has no “albatross”" in table.refusal("/split 1.1 at albatross", by="Cy")
    table.type("/join 1.1 at A gull", "/revert 1.2", by="Ana")
    table.type("/revert", by="Ben")
    assert paragraphs(table) == ["Teh fog lifted. A gull cried. Miranda frowned.", "The bell rang."]


def test_a_chapter_is_titled_and_keeps_its_location(table):
    table.type("/heading 1: Fog: A Beginning", by="Cy")
    chapter = next(block for block in GAME.book(table.view()).blocks if block.kind == "chapter")
    assert (chapter.title, chapter.text) == ("Fog: A Beginning", "Eppings on High St.")
    assert "== Act I ==" in table.story()
    assert "not been written" in table.refusal("/heading 2: Later", by="Cy")
    assert "limit is 80" in table.refusal("/heading 1: " + "x" * 81, by="Cy")
    table.type('/heading 1: ""', by="Ana")
    assert "== Chapter 1: Eppings on High St. ==" in table.story()


def test_editing_takes_no_turn_and_undo_passes_it_by(table):
    before = table.state
    table.type("/edit 1.2: Miranda smiled.", "/heading 1: Fog", "/edit 1.3: The gong rang.", by="Cy")
    assert table.state is before
    table.type("/undo", by="Ben")
    assert (up(table), paragraphs(table)) == ("Ben", ["Teh fog lifted. A gull cried. Miranda smiled."])
    table.type("/split 1.2", by="Cy")
    table.type("/redo", by="Ben")
    assert paragraphs(table)[1:] == ["Miranda smiled.", "The gong rang."]


def test_an_authors_own_mend_is_not_lost_to_a_revert_or_a_stale_edit(table):
    table.type("/edit 1.3: The gong rang.", by="Cy")
    stale = EditLine(table.state.spoken[-1].entry, "The gong boomed.", seen="The gong rang.")
    table.type("/mend The bell tolled.", by="Ben")
    assert "no edit" in table.refusal("/revert 1.3", by="Ben")
    with pytest.raises(Illegal, match="just changed it to “The bell tolled"):
        table.do(stale, by="Cy")


def test_a_withdrawn_line_is_not_quoted_by_its_edits(table):
    table.type("/edit 1.3: The bell tolled.", by="Cy")
    table.type("/unsay", by="Ben")
    assert "bell" not in repr((table.story(), table.type("/edits"), table.type("/search bell")[1:]))
    assert "no line 1.3" in table.refusal("/revert 1.3", by="Ben")


def test_only_authors_edit_and_only_what_is_in_the_book(table):
    table.type("/whisper Cy The butler did it", "/aloud", by="Ben")
    assert "No line holds" in table.refusal("/edit butler: The maid.", by="Ben")
    assert "said aloud" in table.refusal("/split 1.4", by="Cy")
    assert "Text is missing" in table.refusal("/edit 1.1", by="Cy")
    assert "spectator" in table.refusal("/edit 1.1: Mine.", by=table.admit("Sue", role="spectator"))
    assert "no author" in table.refusal("/join 1.3", by=table.admit("Di"))
    assert table.type("/read numbered", by="Sue")[2:] == ["1.3 Ben: The bell rang.", "1.4 Ben: (aloud)"]
