"""Standing picks, the deadline and the veto of a title: nobody waits on a formality."""

import pytest

from matinee.games.bulletin.game import GAME
from matinee.games.core.refusals import Illegal
from tests.matinee.games.bulletin.tables import NAMES, gathered, hands, secrets_of, told, up


def time_runs_out(table, *connected):
    """Returns whether the table went on."""
    move = GAME.missed_deadline(table.state, [table.id_of(name) for name in connected], table.ledger.entries)
    if move:
        table.do(move)
    return move is not None


def test_with_standing_picks_a_visit_each_sets_the_book_up_and_keeps_the_lists_secret():
    table = gathered(guests=True)
    table.type("/themes Magic", "/title The Test", by="Ana")
    for name in NAMES[:3]:
        table.type("/auto all", *(f"/location {each}" for each in secrets_of(name)), by=name)
        table.type("/ooc Done." if name == "Ana" else "/agree", by=name)
    table.type("/roll", by="Cy")
    assert (table.state.step, up(table), list(map(len, hands(table)))) == ("story", "Ana", [2, 2, 2])
    assert {each.location for each in table.state.sheet[1::3]} < set(secrets_of("Ben"))
    (unused,) = table.state.authors[1].unused_locations
    assert unused not in repr((table.story("Ana"), table.view("Ana").game))


def test_an_author_hands_the_draft_over_and_takes_it_back():
    table = gathered(guests=True)
    table.type("/quickstart anyway", "/roll = 1 2 3 4 5")
    table.type("/auto cards", "/auto off", by="Cy")
    table.type("/auto cards", by="Ben")
    assert "already" in table.refusal("/auto cards", by="Ben")
    assert "No choice" in table.refusal("/auto", by="Ben")
    table.choose("Always pick for me", by="Ana")
    assert (up(table), hands(table)) == ("Cy", [["CAST"], ["SWITCH"], []])


@pytest.mark.parametrize(
    ("typed", "seconds"), [("2 days", 172_800), ("12h", 43_200), ("90 Mins", 5400), ("1 week", 604_800)]
)
def test_a_deadline_is_typed_in_words(typed, seconds):
    table = gathered()
    table.type(f"/deadline {typed}")
    assert table.state.deadline == seconds
    assert "not a time" in table.refusal("/deadline 3 months")
    assert "30 days" in table.refusal("/deadline 31 days")
    table.type("/deadline off")
    assert table.state.deadline == 0


def test_one_author_finishes_a_book_that_the_others_have_left():
    table = gathered(guests=True)
    table.type("/deadline 1 day", "/themes Magic", "/title The Test", by="Ana")
    assert time_runs_out(table)
    assert "* The table has waited 1 day for Ben, so they are taken to agree." in table.story()
    assert not time_runs_out(table), "Ana owes her Locations too, so there is nobody to go on for"
    table.type("/auto", "/auto all", by="Ana")
    assert time_runs_out(table)
    assert [author.name for author in table.state.present] == ["Ana"]
    assert table.state.step == "roll"
    assert table.replayed() == table.ledger.state


def test_an_empty_table_goes_round_once_and_rests_until_someone_comes():
    table = told(["MISC", "HOOK"], guests=True)
    table.type("/deadline 1 day", "/misc", by="Ana")
    assert not time_runs_out(table, "Ana")
    assert [time_runs_out(table) for _ in range(4)] == [True, True, False, False]
    assert table.story()[-1] == "* The table has waited 1 day for Ben, so their turn passes."
    assert (up(table), hands(table)) == ("Cy", [[], ["HOOK"], []])
    assert time_runs_out(table, "Ana")
    table.type("Back.", "/pass", by="Ana")
    assert [author.missed for author in table.state.authors] == [0, 1, 1]
    assert time_runs_out(table)
    assert hands(table) == [[], [], ["HOOK"]], "Ben's second miss marks him away"


def test_a_missed_pick_is_made_and_a_hook_left_hanging_ends_the_chapter():
    table = told(["HOOK"], guests=True)
    table.type("/deadline 1 day", "/hook", by="Ana")
    time_runs_out(table)
    table.type("/roll = 1 2 3 4 5", by="Cy")
    time_runs_out(table)
    assert (up(table), hands(table)) == ("Cy", [[], ["CAST"], []])


def test_a_move_made_as_the_time_runs_out_stands():
    table = told(["HOOK"], guests=True)
    table.type("/deadline 1 day")
    late = GAME.missed_deadline(table.state, (), table.ledger.entries)
    with pytest.raises(Illegal, match="Only the host"):
        table.do(late, by="Ben")
    table.type("Just in time.", by="Ana")
    with pytest.raises(Illegal, match="moved since"):
        table.do(late)


def test_a_vetoed_title_gives_way_to_the_one_before():
    table = told(["HOOK"], guests=True)
    first = table.state.title
    assert "no new title" in table.refusal("/veto", by="Ben")
    table.type("/title Ana's Own", by="Ana")
    table.type("/veto", by="Ben")
    assert table.story()[-1] == f"* Ben vetoes “Ana's Own”. The book is “{first}” again."
    assert (table.state.title, up(table)) == (first, "Ana")
    assert "no new title" in table.refusal("/veto title", by="Cy")


def test_the_veto_of_a_first_title_leaves_locations_secret_and_asks_again_before_play():
    table = gathered()
    table.type("/themes none", "The Test")
    for name in NAMES[:3]:
        table.admit(name, name)
    assert "No Themes" in table.refusal("/veto themes", by="Ben")
    table.type("/veto title", by="Ben")
    table.type("A Hidden Cove", by="Cy")
    assert "Cove" not in "".join(table.story("Ana"))
    for name in NAMES[:3]:
        table.type("/auto", "/auto all", by=name)
    assert (len(table.state.sheet), table.state.step) == (9, "title")
