import pytest

from matinee.commands.completion import completions
from matinee.commands.moves.console import WriteNote
from matinee.commands.moves.pages.writing import ErasePage, RenamePage, SavePage
from matinee.games.core.pages.roll_table import roll_table_of
from matinee.games.core.refusals import Refusal, Unconfirmed
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop("bust", ready=True)
    table.admit("Ana", "Mara")
    table.admit("Ben")
    return table


def page(table, title, by="host"):
    return table.view(by).pages.linked(title)


def test_a_page_is_made_added_to_and_read(table):
    table.type(
        "/page Docks: They flood to the knee: secretly", "/page docks: See [[Vex]].", "/npc Vex: Tall."
    )
    assert table.type("/page doc")[:3] == [
        "== Docks ==",
        "  They flood to the knee: secretly",
        "  See [[Vex]].",
    ]
    assert "Linked from: Docks" in table.type("/page Vex")
    assert table.type("/pages") == ["Docks", "Vex (NPC)"]
    assert table.type("/pages vex") == ["Vex (NPC)", "Docks"]
    assert table.type("/pages FLOO knée") == ["Docks"]
    assert "No page is called “Dicks”" in table.refusal("/page Dicks")
    assert [each.line for each in completions(table.commands(), "/page d")] == ["/page Docks: "]
    assert table.replayed() == table.ledger.state


def test_an_entry_holds_only_what_changed(table):
    text = "\n".join(f"Line {number} of a long page." for number in range(1500))
    table.do(SavePage("Long", text))
    table.type("/page Long: One more.")
    edited = f"First.\n{text.replace('Line 700 ', 'Row ')}"
    table.do(SavePage("Long", edited, page(table, "Long").id))
    assert page(table, "Long").text == edited
    assert max(map(len, table.bodies[-2:])) < 900


def test_saving_over_a_change_asks_first(table):
    table.type("/page Docks: One.", "/page Docks: Two.")
    with pytest.raises(Unconfirmed) as asked:
        table.do(SavePage("Docks", "Mine.", page(table, "Docks").id, basis="One."))
    table.do(asked.value.move)
    assert page(table, "Docks").text == "Mine."


def test_limits_are_named(table):
    with pytest.raises(Refusal, match="limit is 50,000"):
        table.do(SavePage("Long", "x" * 50_001))
    assert "belong to links" in table.refusal("/page a|b: text")


def test_renaming_keeps_links_and_scenes(table):
    table.type("/npc Vex", "/page Docks: [[vex]], [[Vex|him]], [[People/Vex#Past]], [he](Vex.md), [[Vexed]]")
    table.type("/scene Quiet", "Vexed gulls.", "/scene Loud", "/as Vex Boo.")
    table.do(RenamePage(page(table, "Vex").id, "Lord V"))
    assert (
        page(table, "Docks").text == "[[Lord V]], [[Lord V|him]], [[Lord V#Past]], [[Lord V|he]], [[Vexed]]"
    )
    linked, scenes = table.type("/page Lord V")[-2:]
    assert linked == "Linked from: Docks"
    assert "Scene 3: Loud" in scenes
    assert "Quiet" not in scenes


def test_a_players_writing_neither_blocks_undo_nor_is_lost_to_it(table):
    table.type("/page Plan: Mine.", "/dice d6 = 2")
    table.type("/page Diary: - One.", "/draw Diary", "/show Diary to Ben", by="Ana")
    table.type("/overrule 2 to 5", "/undo", "/undo", "/undo")
    table.type("/page Diary: Two.", by="Ana")
    assert table.view().pages.all == []
    table.type("/redo")
    assert page(table, "Plan").text == "Mine."
    assert page(table, "Diary", "Ana").text == "- One.\nTwo."
    assert page(table, "Diary", "Ben").text == "- One."
    with pytest.raises(Unconfirmed, match="Undo cannot"):
        table.do(ErasePage(page(table, "Diary", "Ana").id), "Ana")


def test_a_player_renames_and_erases_only_their_own_pages_by_typing(table):
    table.type("/page Plan: His.", "/show Plan", "/counter Alarm public")
    table.type("/page Road to Rome: Long.", "/page Diary: See [[Road to Rome]].", by="Ana")
    table.type("/retitle Road to Rome: Rome: the way to it", by="Ana")
    assert page(table, "Diary", "Ana").text == "See [[Rome: the way to it]]."
    for line in ("/retitle Plan: Hers", "/erase Plan anyway", "/erase Alarm anyway"):
        assert line.split()[1].rstrip(":") in table.refusal(line, by="Ana")
    assert "Diary" in table.refusal("/erase Diary anyway")
    assert "anyway" in table.refusal("/erase Diary", by="Ana")
    table.type("/erase Diary anyway", by="Ana")
    table.type("/retitle Plan: Plot")
    assert table.type("/pages", by="Ana") == ["Plan (shown by Buster)", "Rome: the way to it"]
    assert table.type("/pages") == ["Plot"]
    assert table.replayed() == table.ledger.state


def test_a_page_can_be_erased_in_a_game_with_no_gm():
    table = Tabletop("bulletin")
    table.type("/page Ideas: A blimp.", "/retitle Ideas: Done", "/erase Done anyway")
    assert table.view().pages.all == []


def test_the_gms_pages_pass_on_with_the_seat(table):
    table.type("/page Diary: Hers.", by="Ana")
    table.type("/page Plan: His.", "/handover Ana")
    assert table.type("/pages", by="Ana") == ["Diary", "Plan"]
    assert table.view().pages.all == []
    table.type("/page Diary: More.", "/handover Ben", by="Ana")
    assert table.type("/pages", by="Ben") == ["Plan"]
    assert page(table, "Diary", "Ana").text == "Hers.\nMore."


def test_showing_gives_a_copy_as_it_stands(table):
    table.type("/page Map: X.", "/npc Vex", "/show Map")
    table.do(RenamePage(page(table, "Map").id, "Forged map"))
    text = "Come. [[Forged map]] [[Vex]] [[Vex|a friend]]\n- **SECRET:** a trap\n  - with dogs\n- Alone."
    table.do(SavePage("Letter", text))
    assert "read as […]" in table.type("/show Letter to Ana")[0]
    table.type("/page Letter: Later.")
    assert page(table, "Letter", "Ana").text == "Come. [[Map]] […] a friend\n- Alone."
    assert table.type("/pages", by="Ben") == ["Map (shown by Buster)"]
    table.type("/show Letter")
    assert page(table, "Letter", "Ana").text.endswith("Later.")
    table.type("/undo")
    assert page(table, "Letter", "Ben") is None


def test_threads_open_and_close(table):
    table.type("/thread Who paid?: Someone rich.", "/thread The key", "/close who")
    assert [each.title for each in table.view().pages.open_threads()] == ["The key"]
    table.type("Dusk.", "/session")
    assert "Open threads: The key" in "\n".join(table.type("/previously"))
    assert "The key" not in "\n".join(table.type("/previously", by="Ana"))
    table.type("/thread Who paid?")
    assert len(table.view().pages.open_threads()) == 2


def test_a_note_is_a_page(table):
    table.type("/note Bribe him.", "/note Bribe him.", "/note secret: he lies")
    assert table.type("/pages") == ["Bribe him (note)", "Bribe him 2 (note)", "Note (note)"]
    table.do(WriteNote("Pay her.", page(table, "Bribe him").id))
    table.type("/page Pay her: Twice.")
    assert "Note: Pay her.\nTwice." in table.type("/look")


@pytest.mark.parametrize(("game", "solo"), [("bulletin", False), ("bsu", True)])
def test_pages_work_with_no_human_gm(game, solo):
    table = Tabletop(game, solo=solo)
    before = set(table.type("/pages")) if solo else set()
    table.type("/page Ideas: 1-5 Rain", "/page Ideas: 6 Snow", "/npc", "/draw Ideas = 6")
    assert "draws: Snow" in table.story()[-1]
    assert len(set(table.type("/pages")) - before) == 2


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Intro\n- a\n  - inner\n* b\n---", (2,), "1-1 a|2-2 b"),
        ("1. a\n1. b\n1. c", (3,), "1-1 a|2-2 b|3-3 c"),
        ("1-3 a\n4 b\n5–6: c\n1920 was wet", (6,), "1-3 a|4-4 b|5-6 c"),
        ("- 1-3 a\n- b", (4,), "1-3 a|4-4 b"),
        ("- 3 wolves\n- 2-4 bears", (2,), "1-1 3 wolves|2-2 2-4 bears"),
        ("- 1 wolf\n- 2 bears", (2,), "1-1 1 wolf|2-2 2 bears"),
        ("01-95 a\n96-00 b", (100,), "1-95 a|96-100 b"),
        ("2-6 a\n7 b\n8-12 c", (6, 6), "2-6 a|7-7 b|8-12 c"),
        ("| d6 | What |\n|--|--|\n| 1-5 | a |\n| 6 | b |", (6,), "1-5 a|6-6 b"),
        ("---\ntags:\n- x\n---\n```\n- y\n```\n- a", (1,), "1-1 a"),
    ],
)
def test_lists_are_read_as_roll_tables(text, dice, rows):
    table = roll_table_of(text)
    assert (table.dice, "|".join(f"{row.low}-{row.high} {row.text}" for row in table.rows)) == (dice, rows)


def test_a_draw_takes_real_dice_and_can_be_overruled_and_disclosed(table):
    table.do(SavePage("Rumours", "1-3 Rain\n4-5 [[Vex]] is back\n6 secret: a mole"))
    table.type("/draw Rumours = 2")
    assert "Buster draws: Rain [private] [typed]" in table.story()[-1]
    table.type("/overrule 2 to 4", "/disclose", "/draw Rumours public = 6")
    heard = "\n".join(table.story("Ana"))
    assert "draws: […] is back" in heard
    assert "draws: a secret line" in heard
    assert not [word for word in ("Rumours", "Vex", "mole", "Rain") if word in heard]
    assert "a mole" in table.story()[-2]
    assert "cannot show 7" in table.refusal("/draw Rumours = 7")


def test_a_recap_adds_no_full_stop_to_a_question(table):
    table.type("/thread Who paid?", "Dusk.", "/session")
    assert "Open threads: Who paid?" in table.type("/previously")


def test_a_page_that_is_all_secret_gives_only_its_title():
    table = Tabletop("bust")
    table.admit("Ana")
    assert "only the title" in table.type("/page Plot: secret: The butler.", "/show Plot")[0]
    assert table.type("/page Plot", by="Ana")[1] == "  You were shown only its title."


def test_being_left_behind_or_naming_a_session_is_not_coming_up_in_a_scene():
    table = Tabletop("bust")
    table.type("/scene Pier", "/threat Vex 3", "/npc Vex", "/scene Roof", "/session Vex returns")
    assert table.type("/page Vex")[-1] == "Came up in: Scene 1: Pier"
