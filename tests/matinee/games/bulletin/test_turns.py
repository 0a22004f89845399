import pytest
from msgspec.structs import replace

from matinee.games.bulletin.moves.speaking import Award
from matinee.games.bulletin.rules.awesome import line_to_award
from matinee.games.core.refusals import Illegal
from tests.matinee.games.bulletin.tables import hands, set_up, told, up


@pytest.mark.parametrize(
    ("authors", "sizes"), [(3, [2, 2, 2]), (4, [2, 2, 1, 1]), (5, [2, 1, 1, 1, 1]), (6, [1] * 6)]
)
def test_six_cards_are_drafted_to_the_right_from_the_locations_owner(authors, sizes):
    table = set_up(authors)
    table.type("/roll = 1 2 3 4 6")
    assert [card.name for card in table.state.cards] == [
        "CAST",
        "SWITCH",
        "BACKSTORY",
        "MEANWHILE",
        "CAST",
        "HOOK",
    ]
    assert "It is Ana's turn to draft" in table.refusal("/as Ben /draft cast")
    table.type("/draft hook", "/draft switch", "/draft backstory", "/draft meanwhile")
    assert list(map(len, hands(table))) == sizes
    assert "HOOK" in hands(table)[0]
    assert (table.state.step, up(table)) == ("story", "Ana")


def test_a_turn_is_four_breaths_typed_or_aloud():
    table = told(["MISC", "HOOK"])
    table.type("One.", "/aloud", "Three.")
    assert up(table) == "Ana"
    table.type("Four.", "Ben's first.")
    assert table.story()[-3:] == ["Ana: Three.", "Ana: Four.", "Ben: Ben's first."]


def test_a_line_out_of_turn_is_refused_and_table_talk_is_not():
    table = told(["MISC", "HOOK"], guests=True)
    assert table.refusal("Me first!", by="Cy") == (
        "It is Ana's turn to speak: play goes to the right. Table talk starts with /ooc."
    )
    table.type("/ooc Kettle's on.", by="Cy")
    assert table.state.turn.spent == 0


def test_awesome_is_pinned_to_its_line_and_buys_one_breath_from_the_next_turn():
    table = told(["MISC", "HOOK"], guests=True)
    table.type("Dull.", "Splendid.", by="Ana")
    table.type("/awesome", by="Ben")
    table.type("Three.", "Four.", by="Ana")
    assert "Ana: Splendid. [Awesome from Ben]" in table.story()
    assert up(table) == "Ben"
    for spends in (False, True):
        table.type("/pass", by="Ben")
        table.type("/pass", by="Cy")
        table.type("1", "2", "3", "4", by="Ana")
        assert table.state.authors[0].awesome == 1
        table.type("5" if spends else "/pass", by="Ana")
    assert (table.state.authors[0].awesome, up(table)) == (0, "Ben")


def test_permanent_awards_come_back():
    table = told(["MISC", "HOOK"])
    table.type("/awards permanent", "Splendid.", "/awesome", *["/pass"] * 3, *"12345")
    assert (table.state.authors[0].awesome, up(table)) == (1, "Ben")


def test_awesome_goes_to_anothers_line_of_this_chapter_or_the_last():
    table = told(["MISC", "HOOK"], guests=True)
    assert "Nobody has spoken" in table.refusal("/awesome", by="Ben")
    table.type("Mine.", by="Ana")
    assert "yourself" in table.refusal("/awesome", by="Ana")
    table.type("/pass", by="Ana")
    table.type("Ben's.", by="Ben")
    table.type("/awesome Ana", by="Cy")
    table.type("/pass", by="Ben")
    table.type("/awesome for MINE", "/awesome for 1.2", by="Cy")
    assert [author.awesome for author in table.state.authors] == [2, 1, 0]
    assert "yourself" in table.refusal("/awesome for 1.1", by="Ana")
    assert "Ana's, not Ben's" in table.refusal("/awesome Ben for 1.1", by="Cy")
    assert "1.1 “Mine.” or 1.2" in table.refusal("/awesome for n", by="Cy")
    assert "no line 1.3" in table.refusal("/awesome for 1.3", by="Cy")
    table.ledger.state = replace(table.ledger.state, game=replace(table.state, chapter=2))
    table.type("/awesome for 1.1", by="Cy")
    table.ledger.state = replace(table.ledger.state, game=replace(table.state, chapter=3))
    assert "the one before" in table.refusal("/awesome for 1.1", by="Cy")


def test_an_award_lands_on_the_line_that_its_giver_saw():
    table = told(["MISC", "HOOK"], guests=True)
    table.type("Seen.", by="Ana")
    award = Award(line=line_to_award(table.view("Ben")))
    table.type("Unseen.", by="Ana")
    table.do(award, by="Ben")
    assert table.story()[-2:] == ["Ana: Seen. [Awesome from Ben]", "Ana: Unseen."]
    with pytest.raises(Illegal, match="no longer in the book"):
        table.do(Award(line=1), by="Ben")


def test_each_event_takes_a_breath():
    table = told(["MISC MISC MISC MISC MISC", "HOOK"])
    table.type("/misc", "/misc", "One.")
    assert "needs a breath" in table.refusal("/pass")
    table.type("/misc", "/misc")
    assert "none to spare" in table.refusal("/misc")


def test_the_hook_waits_for_every_event_and_then_for_a_later_turn():
    table = told(["HOOK MISC", "CAST"])
    assert "Ana's MISC and Ben's CAST" in table.refusal("/hook")
    table.type("/pass", "/cast Zed as vil", "Zed!", "/pass", "/pass", "/misc", "Rain.")
    assert "a turn after" in table.refusal("/hook")
    table.type("/pass", "/pass", "/pass", "/hook")
    assert table.state.step == "story"
    table.type("The last line.")
    assert table.state.step == "roll"


def test_the_ninth_hook_ends_the_book_and_its_line_can_still_earn_awesome():
    table = told(["HOOK"], chapter=9)
    table.type("Fin.", "/hook", "/awesome")
    assert "Ana: Fin. [Awesome]" in table.story()
    assert "finished" in table.refusal("/roll")


def test_a_flashback_is_ended_on_a_later_turn_or_by_the_chapter():
    table = told(["BACKSTORY", "BACKSTORY", "HOOK"])
    table.type("/backstory Miranda", "Once.")
    assert "later turn" in table.refusal("/return")
    table.type("/pass", "/backstory Bulletin", "Twice.")
    assert "later turn" in table.refusal("/return Bulletin")
    table.type("/return", "/pass")
    assert [each.character for each in table.state.backstories] == ["Admiral Bulletin"]
    table.type("/hook Done.")
    assert table.state.backstories == ()


@pytest.mark.parametrize(("chapter", "form"), [(1, "flashback"), (4, "flashback"), (7, "monologue")])
@pytest.mark.parametrize("then", [(), ("/pass",)])
def test_another_author_ends_a_backstory_out_of_turn_and_the_turn_goes_on(chapter, form, then):
    column = {1: "pro", 4: "neu", 7: "vil"}[chapter]
    table = told(["BACKSTORY", "", "HOOK"], chapter=chapter, cast={"Eel": column}, guests=True)
    table.type("/backstory Eel", "Once.", *then, by="Ana")
    before = table.state.up, table.state.turn
    table.type("/return", by="Cy")
    assert table.story()[-1] == f"* Cy ends Eel's {form}."
    assert (table.state.backstories, table.state.up, table.state.turn) == ((), *before)
    assert "no flashback" in table.refusal("/return", by="Cy")


def test_only_another_author_ends_a_backstory_in_the_turn_that_began_it():
    table = told(["BACKSTORY", "", "HOOK"], guests=True)
    table.type("/backstory Miranda", "Once.", by="Ana")
    assert "later turn" in table.refusal("/return", by="Ana")
    assert "no author" in table.refusal("/return", by=table.admit("Di"))
    table = told(["BACKSTORY", "", "HOOK"])
    table.type("/backstory Miranda", "Once.", "/as Ben", "/return Miranda")
    assert table.story()[-1] == "* Ben ends Miranda's flashback."


def test_meanwhile_threads_are_intercut_until_the_chapter_ends():
    table = told(["MEANWHILE MEANWHILE", "HOOK"])
    assert "MEANWHILE" in table.refusal("/cut")
    table.type("/meanwhile Miranda", "/cut")
    assert table.state.thread == ""
    table.type("/meanwhile Bulletin")
    assert "the main story or Miranda" in table.refusal("/cut")
    table.type("/cut Miranda")
    assert "Meanwhile: Miranda (on stage)" in table.type("/look")
    table.type("A.", "B.", "/pass", "/hook C.")
    assert (table.state.meanwhiles, table.state.thread) == ((), "")


def test_an_absent_authors_cards_pass_on_only_when_nothing_else_blocks_the_end():
    table = told(["MISC", "CAST HOOK"], guests=True)
    table.type("/away Ben", by="Cy")
    table.type("/pass", by="Ana")
    assert (up(table), hands(table)) == ("Cy", [["MISC"], ["CAST", "HOOK"], []])
    table.type("/pass", by="Cy")
    table.type("/misc", "Rain.", "/pass", by="Ana")
    assert hands(table) == [[], ["HOOK"], ["CAST"]]
    table.type("/cast Zed as vil", by="Cy")
    assert hands(table) == [[], [], ["HOOK"]]


def test_marking_the_speaker_away_moves_on_and_any_move_brings_them_back():
    table = told(["MISC", "HOOK"], guests=True)
    table.type("/away Ana", "Carrying on.", "/away Cy", by="Ben")
    assert "must stay" in table.refusal("/away Ben", by="Ben")
    table.type("/awesome", by="Ana")
    table.type("/back", by="Cy")
    assert len(table.state.present) == 3


def test_an_absent_owner_drafts_by_themselves_and_the_next_author_opens():
    table = set_up()
    table.type("/away Ana", "/roll = 1 2 3 4 5", "/draft hook", "/draft misc", "/draft meanwhile")
    assert (hands(table)[0], up(table)) == (["CAST", "SWITCH"], "Ben")


def test_a_player_can_undo_their_line_but_not_a_roll():
    table = told(["HOOK"], guests=True)
    table.type("Oops.", "/undo", by="Ana")
    assert table.state.turn.spent == 0
    table.type("/hook Done.", "/roll", by="Ana")
    assert "showed cards, dice" in table.refusal("/undo", by="Ana")
