import pytest

from matinee.commands.moves.people import HOST
from matinee.commands.moves.talk import Say
from matinee.commands.moves.undo import Undo
from matinee.games.core.moves import Request
from matinee.games.core.rulebook import rules_of
from tests.support.playing import playing


@pytest.fixture
async def gm():
    async with playing("leftovers") as gm:
        yield gm


def newest_result(gm):
    return next(shown for shown in gm.view.story.backward() if shown.line.kind == "result")


async def test_history_steps_back_without_changing_the_table(gm):
    await gm.press("h")
    assert gm.error == "No move has been made yet."
    for title in ("Alpha", "Beta", "Gamma"):
        await gm.line(f"/scene {title}")
    screen = await gm.press("h", "left")
    assert "HISTORY 1 of 3" in screen
    assert "Beta" not in screen
    assert "HISTORY 3 of 3" in await gm.press("end")
    assert "HISTORY 1 of 3" in await gm.press("pageup")
    assert f"›{gm.state.party[1].name[:4]}" in await gm.press("1", "down")
    assert "Gamma" in await gm.press("escape")

    await gm.press("h")
    for _ in range(3):
        await gm.table.submit(HOST, Request(Undo()))
    assert "Every move has been undone." in await gm.settle()
    assert gm.dialog is None


async def test_search_jumps_to_an_old_line(gm):
    for text in ("Far along the wet road, " * 5 + "the CAFÉ is shut.", *(f"Filler {n}" for n in range(30))):
        await gm.table.submit(HOST, Request(Say(text)))
    assert "CAFÉ" not in await gm.settle()
    assert "the CAFÉ is shut." in await gm.write("fcafe")
    assert "CAFÉ" in await gm.press("enter")
    assert gm.dialog is None
    assert "Filler 29" in await gm.press("end")
    await gm.resize(40, 16)
    assert "the CAFÉ is" in await gm.write("gfcafe")
    assert "CAFÉ" in await gm.press("enter")
    assert gm.dialog is None


async def test_rules_open_at_the_newest_result_even_over_a_form(gm):
    await gm.line("/roll Wren strong vs d8 d8")
    rule = next(each for each in rules_of("leftovers") if each.id == newest_result(gm).line.rule)
    assert rule != rules_of("leftovers")[0]
    await gm.write("tEel")
    assert f"─ {rule.title} ─" in await gm.press("f3", "f3")
    await gm.write("GRAFT")
    assert "Graft" in gm.dialog.text.rule.title
    assert "2 of" in await gm.press("down")

    await gm.resize(40, 16)
    assert "↓ more" in await gm.press("up")
    assert "↑" in (await gm.press("pagedown")).split("\n")[-2]
    assert "Eel" in await gm.press("escape")


async def test_a_die_and_an_outcome_are_overruled(gm):
    await gm.line("/roll d8 d6 target 7 = 1 2")
    assert "a face of the d8" in await gm.press("o", "right")
    await gm.press("tab", "9", "enter")
    assert "9" in gm.error
    await gm.press("backspace", "8", "tab", *"cocked", "enter")
    assert gm.dialog is None
    assert "1 becomes 8. Reason: cocked" in "".join(shown.line.text for shown in gm.view.story.forward())
    assert newest_result(gm).typed

    was = gm.view.last_move.verdicts[0].outcome
    await gm.press("o", "tab", "right", "enter")
    assert gm.view.last_move.verdicts[0].outcome != was


async def test_a_card_is_overruled_as_it_is_shown_even_in_the_players_view():
    async with playing("bust") as gm:
        await gm.press("v")
        await gm.line("/play Mara 3 = 9h 8s TD")
        await gm.line("/overrule 9♥ to 4c")
        await gm.line("/overrule ten of diamonds to 5d")
        assert "a card such as 7H" in await gm.press("o", "8")
        await gm.press("tab", *"7s", "enter")
        assert "4♣ 7♠ 5♦" in newest_result(gm).line.detail
        assert newest_result(gm).typed


async def test_a_move_in_the_history_is_overruled_after_a_preview(gm):
    for line in ("/dice 1d20 = 3", "/dice 1d20 = 4"):
        await gm.line(line)
    await gm.press("escape", "h", "o", "enter")
    assert gm.error == "Type what it becomes."
    await gm.press("1", "7")
    assert "Unchanged: 1 later move." in await gm.press("enter")
    assert "HISTORY" not in await gm.press("y")
    assert "17" in newest_result(gm).line.text
