import pytest

from matinee.games.bulletin.game import GAME
from matinee.games.core.book import Block
from matinee.games.core.rulebook import rules_of
from tests.matinee.games.bulletin.tables import example_lines, told
from tests.support.tabletop import Tabletop


def body(table):
    return [(block.kind, block.text) for block in GAME.book(table.view()).blocks[2:-1]]


@pytest.fixture(scope="module")
def example():
    table = Tabletop("bulletin")
    table.type(*example_lines())
    return table


def test_the_example_plays_all_nine_chapters(example):
    book = GAME.book(example.view())
    assert (book.title, book.authors) == ("Admiral Bulletin and the Stolen Tuesday", ("Ana", "Ben", "Cy"))
    assert {"Miranda", "Jim Gear", "Baron Krupt"} <= set(book.cast)
    headings = [block.heading for block in book.blocks if block.kind in ("part", "chapter")]
    assert headings[::4] == ["Act I", "Act II", "Act III"]
    assert (len(headings), headings[-1]) == (12, "Chapter 9: Eppings on High St.")
    assert book.blocks[-1] == Block("end", "The End")
    assert example.replayed() == example.ledger.state


def test_every_rule_that_the_story_cites_exists(example):
    cited = {shown.line.rule for shown in example.view().story.forward()} - {""}
    assert cited
    assert cited <= {rule.id for rule in rules_of("bulletin")}


def test_a_chapter_played_aloud_is_a_synopsis_of_its_events(example):
    assert example.type("/read 3") == [
        "== Chapter 3: The Lost Property Office ==",
        "[Jim Gear enters as a Protagonist. Countess Vesper, once a Villain, is now a Neutral. The weather "
        "changes: it hails lost buttons. A flashback opens on Admiral Bulletin. "
        "Purser Hobb enters as a Neutral.]",
    ]


def test_a_turn_is_a_paragraph_with_its_mends_and_without_table_talk_or_undone_lines():
    table = told(["MISC", "HOOK"])
    table.type(
        "One.", "/misc", "Tow.", "/mend Two.", "/ooc Ha!", "/dice d6", "No.", "/undo", "/pass", "Three."
    )
    assert body(table) == [("paragraph", "One. Two."), ("paragraph", "Three.")]


def test_flashbacks_and_meanwhiles_break_the_page_once():
    table = told(["BACKSTORY", "MEANWHILE", "HOOK"])
    table.type(
        "Now.", "/backstory Miranda", "Then.", "/pass", "/return", "/meanwhile Miranda", "There.", "/cut"
    )
    table.type("Here.", "/cut")
    assert body(table) == [
        ("paragraph", "Now."),
        ("break", "Flashback: Miranda"),
        ("paragraph", "Then."),
        ("break", "Meanwhile…"),
        ("paragraph", "There."),
        ("break", ""),
        ("paragraph", "Here."),
    ]


def test_a_breath_said_aloud_can_be_written_in_afterwards():
    table = told(["MISC", "HOOK"])
    table.type("/misc fog", "/aloud")
    assert body(table) == [("synopsis", "The weather changes: fog.")]
    table.type("/mend The fog came down.")
    assert body(table) == [("paragraph", "The fog came down.")]


def test_an_unfinished_book_is_to_be_continued():
    empty = Tabletop("bulletin")
    assert empty.type("/read") == ["Test", "== To be continued =="]
    assert "not been written" in empty.refusal("/read 1")


def test_a_spare_breath_aloud_does_not_repeat_an_event_that_was_written():
    table = told(["MISC MISC", "HOOK"])
    table.type("One.", "/misc", "It rained.", "/aloud", "/misc hail", "/aloud")
    assert body(table) == [("paragraph", "One. It rained."), ("synopsis", "The weather changes: hail.")]


def test_the_cast_list_does_not_tell_who_was_eliminated():
    table = told(["CAST", "HOOK"], chapter=7, cast={"Baron": "vil", "Zed": "vil"})
    before = GAME.book(table.view()).cast
    table.type("/eliminate Baron")
    assert GAME.book(table.view()).cast == before


def test_a_flashback_is_set_in_until_it_ends():
    table = told(["BACKSTORY", "HOOK"])
    table.type("Now.", "/backstory Miranda", "Then.", "/pass", "Still.", "/return", "Again.")
    assert [block.text for block in GAME.book(table.view()).blocks if block.inset] == [
        "Flashback: Miranda",
        "Then.",
        "Still.",
    ]


def test_a_monologue_is_one_paragraph_and_a_conversation_is_not():
    table = told(["BACKSTORY", "HOOK"], chapter=7, cast={"Baron": "vil"})
    table.type('"Why?"', "/backstory Baron", '"Fools."', '"All of you."', "/pass", '"Us?"', '"You."')
    assert [text for _, text in body(table)] == ['"Why?"', '"Fools." "All of you."', '"Us?"', '"You."']


def test_the_last_page_tells_who_wrote_what_and_who_won_the_awesome():
    table = told(["MISC", "HOOK"])
    assert GAME.book(table.view()).last_page == ()
    table.type("One two.", "Three.", "/awesome", "/aloud", "/pass", "Four.", "/awesome", "/undo")
    assert GAME.book(table.view()).last_page[1:] == (
        Block("credit", "Wrote 3 words in 2 breaths. Told 1 breath aloud. Won 1 Awesome.", "Ana"),
        Block("quotation", "Three."),
        Block("credit", "Wrote 1 word in 1 breath.", "Ben"),
        Block("award", "Ahead in Awesome, with 1 piece", "Ana"),
    )


def test_authors_who_tie_share_the_awesome(example):
    award = GAME.book(example.view()).last_page[-1]
    assert award == Block("award", "Won the Awesome, with 3 pieces each", "Ana and Cy")
