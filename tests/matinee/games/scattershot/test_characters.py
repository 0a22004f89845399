from random import Random

import pytest

from matinee.files.sheets import read_sheet, sheet_lines, sheet_text
from matinee.files.toml_text import Document
from matinee.games.core.refusals import Refusal, Unconfirmed
from matinee.games.scattershot.game import GAME
from matinee.games.scattershot.moves.characters import SaveSheet
from matinee.games.scattershot.rules.creation import checked
from matinee.games.scattershot.rules.random_sheets import random_sheet
from matinee.games.scattershot.sheet import Ability, Script, Sheet, Stat
from tests.matinee.games.scattershot.tables import character, duel, last, seated
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop


def kit(*lines):
    table = Tabletop("scattershot")
    table.type("/character Kit", *lines)
    return table


def sheet(table):
    return character(table, "Kit").sheet


def test_each_rank_adds_one_less_than_the_last():
    ranks = [
        "easy",
        "intermediate",
        "difficult",
        "exceptional",
        "renowned",
        "incredible",
        "nigh-impossible",
        "legendary",
    ]
    table = kit(*(f"/ability Art{at} {rank} points 3" for at, rank in enumerate(ranks)))
    assert [ability.rating for ability in sheet(table).abilities] == [14, 13, 12, 11, 10, 9, 8, 7]


def test_a_superpower_is_incredible_or_difficult_with_a_buy_in():
    table = kit("/ability Flight 12 superpower", "/ability Fire 12 difficult buy-in 3")
    assert [(each.rating, each.points) for each in sheet(table).abilities] == [(12, 6), (12, 6)]
    assert "needs 4 points" in table.refusal("/ability Ice difficult buy-in 3 points 2")


def test_a_point_buys_one_at_creation_or_later():
    table = kit("/ability Fencing difficult", "/stat Power", "/raise Fen by 2", "/raise Power")
    assert [(each.rating, each.points) for each in sheet(table).ratings] == [(12, 3), (11, 1)]


def test_there_is_no_limit_and_the_sheet_shows_where_points_went():
    table = kit("/ability Quickdraw points 40", "/ability Riding points 2", "/stat Nerve 8")
    assert "40 points, most in Quickdraw." in table.type("/sheet")


def test_fifteen_is_superhuman_and_warns():
    table = kit()
    assert table.type("/stat Power 14") == table.type("/ability Cookery 16 free") == []
    assert "Superhuman in Power" in table.type("/stat Power 15")[0]


def test_full_use_takes_a_point_and_a_default_comes_from_the_table():
    table = kit("/ability Swimming 7 default")
    assert "first point puts Riding at 12" in table.refusal("/ability Riding 11 easy")
    assert "needs a default Rating from your table" in table.refusal("/ability Riding points 0")
    assert "at full use" in table.refusal("/script Crawl art Swimming parts left, right")
    table.type("/check Swimming = 3 4")
    assert (last(table).actor.default, last(table).margin, sheet(table).points()) == (True, 0, 0)
    table.type("/raise Swimming", "/check Swimming = 3 4")
    assert (last(table).actor.default, last(table).margin) == (False, 4)


def test_free_skills_cost_only_in_the_quantity_that_the_table_sets():
    table = kit(*(f"/ability Lore{n} 13 free" for n in range(5)))
    assert "needs a starting Rating" in table.refusal("/ability Wine free")
    assert "0 points. 5 Free skills." in table.type("/sheet")
    assert "2 points. 5 Free skills." in table.type("/house free-skills 2", "/sheet")
    table.type("/raise Lore0")
    assert (sheet(table).rated("Lore0").rating, sheet(table).points()) == (14, 1)


def test_editing_dropping_and_dismissing():
    table = duel("/edit Mara name Marguerite concept A duellist", "/disadvantage Vain for Marg")
    assert "needs its martial art" in table.refusal("/drop Fencing for Marg")
    table.type("/drop Storm for Marg", "/drop Fencing for Marg", "/drop Vain for Marg", "/dismiss Dex, Guard")
    assert [each.sheet for each in table.state.characters.values()] == [
        Sheet("Marguerite", "A duellist", stats=(Stat("Power"),))
    ]


def test_players_change_only_their_own_sheets():
    table = seated()
    table.type("/raise Fencing", by="Ana")
    assert character(table, "Mara").sheet.rated("Fencing").rating == 14
    assert "No character of yours" in table.refusal("/stat Power 3 for Dex", by="Ana")
    with pytest.raises(Refusal):
        table.do(SaveSheet(Sheet("Dex"), table.id_of("Dex")), by="Ana")


def test_saving_over_a_change_made_meanwhile_asks():
    table = duel()
    before = character(table, "Mara").sheet
    table.type("/disadvantage Limp for Mara")
    with pytest.raises(Unconfirmed, match="Limp"):
        table.do(SaveSheet(before.with_rating(Stat("Power", 11)), table.id_of("Mara"), before))


def test_extras_in_one_line():
    table = kit("/extra Town Guard 9 with Pike 12, Area 51 Lore 8 count 3")
    assert [each.name for each in table.state.characters.values()][1:] == [f"Town Guard {x}" for x in "ABC"]
    table.type("/check Town Guard B Pike vs Town Guard C = 5 5 5 5")
    assert last(table).margin == 3


def test_the_console_sets_every_kind_of_number():
    table = duel("/fight Mara", "/advantage Mara over Guard", "/residual Dex Winded -1")
    table.type("/set Mara Fencing +1", "/set Mara actions 0", "/set Mara over 3", "/set Dex Winded =-2")
    table.type("/set Guard Rating 11", "/set Guard Sabre 9", "/set Threshold 5")
    view = table.view()
    values = {f"{each.owner_name} {each.label}".strip(): each.value for each in view.rules.numbers(view)}
    assert values == {
        "Mara Voss actions": 0,
        "Mara Voss over Guard": 3,
        "Mara Voss Fencing": 14,
        "Mara Voss Power": 10,
        "Dex actions": 2,
        "Dex Brawling": 12,
        "Dex Winded": -2,
        "Guard actions": 2,
        "Guard Rating": 11,
        "Guard Sabre": 9,
        "Threshold": 5,
    }
    assert character(table, "Mara").sheet.rated("Fencing").points == 5


def _everything(text):
    abilities = (
        Ability(text, "nigh impossible", 9, 2),
        Ability("Wine", "free", 1, 0, 0),
        Ability("Oar", start=-1),
    )
    scripts = (Script(text, text, (text, "b, c")),)
    return checked(Sheet(text, text, 9, (text,), f"{text}\n\n'''\\", (Stat("Power", 8),), abilities, scripts))


@pytest.mark.parametrize(
    "original",
    [
        *GAME.ready_made().character,
        *(random_sheet(Random(n)) for n in range(3)),
        *map(_everything, AWKWARD_TEXTS),
    ],
    ids=lambda each: ascii(each.name),
)
def test_a_sheet_survives_a_file_and_another_table(original):
    read = read_sheet(Document("x.toml", sheet_text("scattershot", original))).sheet
    table = Tabletop("scattershot")
    table.do(GAME.sheets.adding(read))
    assert GAME.sheet_of(table.view(), *table.state.characters) == original
    assert all(each.name in "\n".join(sheet_lines("scattershot", read)) for each in original.ratings)


def test_the_story_says_when_a_rating_changes_its_kind():
    assert "Fencing 12 as Stat" in duel("/stat Fencing 12 for Mara").story()[-1]
