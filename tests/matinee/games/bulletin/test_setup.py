import pytest

from matinee.commands.completion import completions
from matinee.commands.moves import moves_of
from matinee.games.bulletin.rules.ideas import ideas
from matinee.games.bulletin.rules.setting import SETTING
from matinee.games.bulletin.state import EPPINGS, Themes
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.rulebook import rules_of
from tests.matinee.games.bulletin.tables import NAMES, gathered, secrets_of, set_up, up, with_locations
from tests.support.tabletop import Tabletop


def test_the_game_is_for_three_to_six():
    assert "three to six" in gathered(2).refusal("/themes none")
    assert "three to six" in gathered(6).refusal("/author Gus")


def test_initials_come_from_the_name_and_never_clash():
    table = Tabletop("bulletin")
    table.type("Ana, Anya, Andy Nash, Anyone", "/author Bo initials Q")
    assert [author.initials for author in table.state.authors] == ["An", "Any", "And", "A2", "Q"]
    assert "already signs" in table.refusal("/author Quentin initials q")


def test_an_author_can_be_renamed_or_dropped_until_the_sheet_is_begun():
    table = gathered(4)
    table.type("/rename Ana to Agatha Crispy", "/drop Di")
    assert [(each.name, each.initials) for each in table.state.authors[::2]] == [
        ("Agatha Crispy", "AC"),
        ("Cy", "Cy"),
    ]
    table.type("/quickstart")
    assert len(table.state.authors) == 3
    assert "/away" in table.refusal("/drop Cy")


def test_a_guest_who_makes_an_author_plays_them_and_a_latecomer_sits_last():
    table = Tabletop("bulletin", ready=True)
    table.admit("Di")
    table.type("/author Di", by="Di")
    table.type("/pass", "/pass", "/pass")
    table.type("Late, but in earnest.", by="Di")
    assert table.story()[-1] == "Di: Late, but in earnest."


def test_themes_stand_only_when_everyone_agrees():
    table = gathered(guests=True)
    table.type("/themes magic, crossover with Jeeves", by="Ana")
    table.type("/agree", by="Ben")
    assert (table.state.themes, up(table)) == (None, "Cy")
    table.type("/agree", by="Cy")
    assert table.state.themes == Themes(("Crossover", "Magic"), "Jeeves")
    assert table.state.in_play == {"Admiral Bulletin": "pro", "Miranda": "pro"}


def test_an_answer_to_a_replaced_proposal_is_refused_and_a_veto_ends_one():
    table = gathered(guests=True)
    table.type("/themes magic", by="Ana")
    seen = table.prompt("Cy").choices[0]
    table.type("/themes mythos", by="Ben")
    with pytest.raises(Illegal, match="proposed since"):
        table.choose(seen, by="Cy")
    table.type("/veto", by="Cy")
    assert table.state.step == "authors"


def test_an_absent_author_does_not_hold_up_the_themes():
    table = gathered(guests=True)
    table.type("/themes none", "/away Cy", "/away Ben", by="Ana")
    assert table.state.themes == Themes()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/themes crossover", "names the other canon"),
        ("/themes magic with Oz", "Only the Crossover"),
        ("/themes none, magic", "not both"),
        ("/roll", "three to six authors"),
    ],
)
def test_themes_that_make_no_sense_are_refused(line, reason):
    assert reason in gathered().refusal(line)


def test_themes_are_fixed_once_play_starts():
    table = set_up()
    table.type("/themes literary", "/roll")
    assert "fixed once play starts" in table.refusal("/themes none")


def test_a_spinoff_asks_for_a_protagonist_and_may_start_elsewhere():
    table = gathered()
    table.type("/themes spinoff", "/starring The Eel as villain")
    assert (table.state.step, table.state.in_play) == ("starring", {"The Eel": "vil"})
    table.type("/starring Mimi", "Mimi Alone", *secrets_of("Ana"), "/auto", "/auto", "/chapter Bog")
    assert table.state.sheet[0].location == "Bog of ana"


def test_new_themes_send_away_a_star_whom_they_forbid():
    table = gathered()
    table.type("/themes magic", "/starring Robespierre", "/starring Gear as neutral", "/themes none")
    assert table.state.in_play == {"Admiral Bulletin": "pro", "Miranda": "pro", "Jim Gear": "neu"}


def test_the_sheet_starts_at_eppings_and_goes_right_from_the_first_player():
    table = with_locations(4)
    table.type("/first Cy")
    assert "always starts at Eppings" in table.refusal("/chapter Attic")
    table.type("/chapter Eppings")
    assert "From Chapter 3, you can reuse" in table.refusal("/chapter Eppings")
    assert "It is Di's turn" in table.refusal("/as Ana /chapter Attic")
    table.type("/chapter Attic", "/chapter Attic of id", "/chapter Eppings", *["/auto"] * 5)
    state = table.state
    assert [chapter.location for chapter in state.sheet[:4]] == [
        EPPINGS,
        "Attic of id",
        "Attic of id",
        EPPINGS,
    ]
    assert [state.author(each.author).name for each in state.sheet] == ["Cy", "Di", "Ana", "Ben"] * 2 + ["Cy"]


def test_a_list_holds_four_locations_and_one_can_be_struck():
    table = with_locations()
    assert "four Locations" in table.refusal("/location Fen")
    table.type("/strike Bog")
    assert "already on your list" in table.refusal("attic of ANA")
    assert table.type("Fen", "/locations") == ["Ana's list: Attic of ana; Crypt of ana; Dune of ana; Fen"]


def test_the_sheet_is_filled_for_an_author_who_went_away_without_writing():
    table = gathered()
    table.type("/themes none", "/auto", "/away Ben", "/auto", "/auto", "/chapter Eppings")
    assert table.state.sheet[1].location in ideas().locations
    assert up(table) == "Cy"


def test_a_location_sent_after_the_table_moved_on_is_still_a_secret():
    table = gathered()
    table.type("/themes none", "/auto", "/auto", "/auto")
    table.admit("Cy", "Cy")
    table.type("/away Cy", "/chapter Eppings")
    table.type("Zanzibar", by="Cy")
    assert table.type("/locations", by="Cy") == ["Cy's list: Zanzibar"]
    assert "Zanzibar" not in str(table.story())


def test_whoever_replaces_a_player_inherits_their_list_and_their_turn():
    table = with_locations()
    table.type("/chapter Eppings")
    table.admit("Ben", "Ben")
    table.admit("Newt", "Ben")
    assert "Bog of neb" not in str(table.view("Ben").game)
    table.type("/chapter Bog", by="Newt")
    assert table.state.sheet[1].location == "Bog of neb"


def test_no_seat_can_learn_of_another_authors_unused_location():
    table = with_locations()
    table.type("/chapter Eppings")
    for name in NAMES[:3]:
        table.admit(name, name)
    table.type("/chapter Attic", by="Ben")
    table.admit("Zed", role="spectator")
    for seat in ("Cy", "Zed", "host"):
        view = table.view(seat)
        seen = [view.game, view.last_move, view.rules.prompt(view), view.rules.book(view), table.story(seat)]
        seen += [table.type(line, by=seat) for line in ("/look", "/sheet", "/read", "/search of")]
        seen += [completions(table.commands(seat), f"/{word} ") for word in ("chapter", "strike", "location")]
        seen += [table.refusal("/chapter Nowhere", by=seat), table.refusal("/strike Nowhere", by=seat)]
        for secret in secrets_of("Ana") + secrets_of("Ben")[1:]:
            assert secret not in str(seen)
    assert "Bog of yc" in str(table.view("Cy").game)


def test_a_shared_keyboard_is_shown_no_list_until_it_asks():
    table = with_locations()
    table.type("/chapter Eppings")
    view = table.view()
    assert " of " not in str(view.rules.prompt(view)) + str(table.type("/look"))
    assert [each.label for each in completions(table.commands(), "/chapter ")] == secrets_of("Ben")
    assert not any(secret in line for line in table.story() for secret in secrets_of("Ben"))


def test_a_quick_start_fills_in_an_empty_table():
    table = Tabletop("bulletin")
    table.type("/quickstart")
    state = table.state
    assert (state.step, len(state.authors)) == ("roll", 3)
    assert state.title.startswith("Admiral Bulletin and the ")
    assert len({chapter.location for chapter in state.sheet}) == 9


def test_a_quick_start_asks_before_choosing_for_others_and_forces_no_theme():
    table = gathered(guests=True)
    table.type("/themes magic", by="Ana")
    with pytest.raises(Unconfirmed):
        table.type("/quickstart", by="Ana")
    table.type("/quickstart anyway", by="Ana")
    assert (table.state.step, table.state.themes) == ("roll", Themes())


def test_with_company_a_plain_line_in_setup_is_table_talk():
    table = gathered(guests=True)
    table.type("Shall we have magic?", by="Ben")
    assert (table.story()[-1], len(table.state.authors)) == ("(Ben: Shall we have magic?)", 3)


def test_what_ships_is_complete_and_the_rules_name_real_commands():
    assert (len(SETTING.themes), len(SETTING.character)) == (12, 10)
    assert all(theme in SETTING.themes for stock in SETTING.character for theme in stock.requires)
    words = [move.word for move in moves_of(gathered().ledger.rules) if move.word]
    assert len(words) == len(set(words))
    assert {word for rule in rules_of("bulletin") for word in rule.commands} <= set(words)


@pytest.mark.parametrize("line", ["Ana, Andy and Cy", "Ana, Andy, and Cy", "Ana & Andy & Cy", "Ana,Andy,Cy,"])
def test_names_are_read_as_people_list_them(line):
    table = Tabletop("bulletin")
    table.type(line)
    assert [author.name for author in table.state.authors] == ["Ana", "Andy", "Cy"]


def test_a_view_hides_nothing_from_a_keyboard_that_runs_every_author():
    table = with_locations()
    table.type("/awards permanent", "/quickstart", "/roll = 3 4 5 5 5", *["/auto"] * 3)
    assert table.view().game == table.state
