import pytest
from msgspec.structs import replace

from matinee.games.bust.game import GAME
from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.bust.rules.creation import checked, spendings, warnings_of
from matinee.games.bust.sheet import Budgets, Flaw, Sheet, Trait, Trick
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.text import clean_line
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop


def character(table, name="Kit"):
    return table.state.characters[table.id_of(name)]


@pytest.fixture
def table():
    table = Tabletop("bust")
    table.type("/character Kit Marlowe", "/trait Fencing 8 (Lunge*, Two At Once**, Parry)")
    return table


def test_a_whole_character_by_typed_lines(table):
    table.type(
        "/edit tag Reluctant Duellist suit diamonds bust 14",
        '/edit issue "Killed a friend, and has an issue with it"',
        "/edit Kit consequence Will not draw first equipment rapier, cloak (torn, red) notes Lefty",
        "/trait Stage Magic 13 (Dive For Cover*, Narrow Escape) magic",
        "/trait Nose For Trouble 10 (Duck*) broad",
        "/trait Use .38 4 (Aim*) very-narrow character",
        "/flaw Short Fuse 3",
        "/edit dominant Fencing concept Tired.",
    )
    assert character(table).sheet == Sheet(
        "Kit Marlowe",
        "Reluctant Duellist",
        "Tired.",
        "diamonds",
        14,
        "Fencing",
        "Killed a friend, and has an issue with it",
        "Will not draw first",
        ("rapier", "cloak (torn, red)"),
        "Lefty",
        (
            Trait(
                "Fencing",
                8,
                "tag",
                tricks=(Trick("Lunge", True), Trick("Two At Once", True, True), Trick("Parry")),
            ),
            Trait(
                "Stage Magic",
                13,
                "tag",
                power="magic",
                tricks=(Trick("Dive For Cover", True), Trick("Narrow Escape")),
            ),
            Trait("Nose For Trouble", 10, "character", "broad", tricks=(Trick("Duck", True),)),
            Trait("Use .38", 4, "character", "very narrow", tricks=(Trick("Aim", True),)),
        ),
        (Flaw("Short Fuse", 3),),
    )
    assert table.replayed().game == table.state


def test_the_story_says_what_an_edit_did(table):
    table.type("/trait fencing 9")
    assert table.story()[-1] == "* Kit Marlowe's sheet: Fencing from 8 to 9 (Tag Traits 9 of 21)."
    assert len(character(table).sheet.traits[0].tricks) == 3


def test_zero_removes_and_empty_quotes_clear(table):
    table.type(
        "/flaw Vain 2",
        "/edit notes Hush dominant Fencing",
        "/flaw vain 0",
        "/trait Fencing 0",
        '/edit notes ""',
    )
    assert character(table).sheet == Sheet("Kit Marlowe")


def test_a_warning_is_given_once_and_refuses_nothing(table):
    assert table.type("/trait Riding 14 (Gallop*)") == ["Tag Traits are 1 point over budget: 22 of 21."]
    assert table.type("/flaw Vain 2") == []
    assert table.type("/trait Bow 2") == ["Bow holds 2 Aces but has no starred trick to play one with."]


def test_a_renamed_trait_keeps_its_spent_aces(table):
    table.type("/play 2 ace Lunge = 5H 6H", "/trait Fencing 8 rename Swordplay")
    assert character(table).aces == 7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/trait Riding", "a name and then a value"),
        ("/trait Riding -2", "from 0 to 9999"),
        ("/trait Riding 0", "no trait called"),
        ("/trait Fencing 8", "changes nothing"),
        ("/flaw Fencing 2", "Two traits or flaws"),
        ("/flaw Vain 2 (Preen)", "a name and then a value"),
        ("/character kit marlowe", "already someone"),
        ("/edit suit cups", "No suit"),
    ],
)
def test_bad_lines_name_their_cause(table, line, cause):
    assert cause in table.refusal(line)


def test_with_several_characters_a_line_must_say_whose_sheet(table):
    table.type("/random Zed")
    assert "Whose sheet?" in table.refusal("/flaw Vain 2")
    table.type("/as Kit /flaw Vain 2")
    assert character(table).sheet.flaws == (Flaw("Vain", 2),)


def test_a_player_owns_what_they_make_and_edits_nothing_else(table):
    ana = table.admit("Ana")
    assert "no character yet" in table.refusal("/trait Fencing 20", by=ana)
    table.type("/random Zed", "/flaw Vain 2", by=ana)
    assert character(table, "Zed").sheet.flaw("Vain")
    with pytest.raises(Illegal):
        table.do(SaveSheet(Sheet("Stolen"), table.id_of("Kit")), by=ana)


def test_saving_over_a_change_made_meanwhile_asks_first(table):
    basis = character(table).sheet
    table.type("/trait Fencing 9")
    with pytest.raises(Unconfirmed, match="Fencing from 8 to 9") as asked:
        table.do(SaveSheet(replace(basis, tag="Fop"), table.id_of("Kit"), basis=basis))
    table.do(asked.value.move)
    assert character(table).sheet == replace(basis, tag="Fop")


def test_a_random_character_follows_the_house_budgets_and_a_chosen_tag():
    table = Tabletop("bust")
    assert table.type("/house tag 28 flaws 14", "/random tag hedge witch") == []
    (made,) = table.state.characters.values()
    assert made.sheet.tag == "Hedge Witch On The Run"
    assert [each.spent for each in spendings(made.sheet, Budgets())] == [28, 21, 14]


def test_the_sheet_reads_with_the_aces_that_are_left(table):
    table.type("/play 2 ace Lunge = 5H 6H")
    assert "  Fencing 8 (narrow, Aces 7 of 8): Lunge*, Two At Once**, Parry" in table.type("/sheet")


def test_each_suggested_trait_can_be_typed_as_it_stands(table):
    lines = table.type("/edit tag Night-Shift Exorcist suit spades", "/suggest traits")
    table.type(*lines)
    assert len(character(table).sheet.traits) == len(lines) + 1
    assert character(table).sheet.trait("The Rites").power == "magic"
    assert all(table.type(f"/suggest {part}") for part in ("tags", "flaws", "issues"))


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_text_stays_text(text):
    table = Tabletop("bust")
    table.type(f"/character {text} tag {text} notes {text}", f"/trait {text} 2 ({text}*)")
    assert "\n".join(table.type("/sheet")).count(clean_line(text)) == 5


def test_the_ready_made_cast_is_legal_on_budget_and_one_of_each_suit():
    cast = GAME.ready_made().character
    assert len({sheet.suit for sheet in cast}) == len(cast) == 4
    for sheet in cast:
        assert checked(sheet) == sheet
        assert warnings_of(sheet, Budgets()) == []
        assert [each.spent for each in spendings(sheet, Budgets())] == [21, 21, 7]


def test_a_ready_table_can_deal_at_once():
    table = Tabletop("bust", ready=True)
    table.type("/play Mara vs Dock with Tough = 9H 8C 6D 4S")
    assert table.state.play.results[0].outcome == "minor success"
