import json
from random import Random

import pytest

from matinee.games.bust.rules.creation import spendings
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.sheet import Budgets, Flaw, Sheet, Trait, Trick
from matinee.text import clean_line
from screens.bust.sheet import draw_sheet
from tests.screens.bust.filling import type_in
from tests.support.playing import playing
from tests.support.tabletop import Tabletop


def sheets(player):
    return [character.sheet for character in player.state.characters.values()]


@pytest.mark.slow
async def test_a_character_made_with_enter_alone():
    async with playing("bust", ready=False) as gm:
        await type_in(gm, "+Kit\nDuellist\nTired.\nFencing\n8\n\n\nLunge*, Sweep**, Parry\n")
        assert "Tag 8/21" in gm.screen and "Aces 8" in gm.screen
        await type_in(gm, "\nQuick\n10\nb\n\nDuck*\n\nVain\n3\n\nd\n\n")
        await type_in(gm, "Killed a friend\nSulks\nrapier, hat\nHm\n14\n")
        assert not sheets(gm)
        await gm.press("enter")
        assert sheets(gm) == [
            Sheet(
                "Kit",
                "Duellist",
                "Tired.",
                "diamonds",
                14,
                "",
                "Killed a friend",
                "Sulks",
                ("rapier", "hat"),
                "Hm",
                (
                    Trait(
                        "Fencing",
                        8,
                        "tag",
                        tricks=(Trick("Lunge", True), Trick("Sweep", True, True), Trick("Parry")),
                    ),
                    Trait("Quick", 10, "character", "broad", tricks=(Trick("Duck", True),)),
                ),
                (Flaw("Vain", 3),),
            )
        ]
        assert not gm.dialog and not gm.page.table.drafts.get("sheet new")


async def test_a_random_character_takes_one_key_and_keeps_what_was_chosen():
    async with playing("bust", ready=False) as gm:
        await type_in(gm, "+Kit\nhedge")
        assert "Tag 21/21  Character 21/21  Flaws 7/7" in await gm.press("right", "ctrl+r", "ctrl+r")
        await gm.press("enter")
        (sheet,) = sheets(gm)
        assert (sheet.name, sheet.tag) == ("Kit", "Hedge Witch On The Run")
        assert [each.spent for each in spendings(sheet, Budgets())] == [21, 21, 7]


async def test_suggestions_bring_their_tricks_but_never_overwrite():
    tag = ideas().tag[0]
    async with playing("bust", ready=False) as gm:
        await type_in(gm, "+Kit\n\nMy own words")
        await gm.press("up", "right", "down", "down", "right", "right", "ctrl+s")
        (sheet,) = sheets(gm)
        assert (sheet.tag, sheet.concept, sheet.equipment) == (tag.name, "My own words", tag.equipment)
        assert sheet.traits == (tag.traits[1].trait(5, "tag"),)


async def test_aces_without_a_star_prompt_for_one():
    async with playing("bust", ready=False) as gm:
        await type_in(gm, "+Kit\n\n\nFencing\n\n\n\nLunge, Parry\nRiding")
        assert "Fencing holds 5 Aces" in await gm.press("ctrl+s")
        assert "Riding holds 5 Aces" in await gm.press("enter")
        await gm.press("enter")
        assert [trait.tricks for trait in sheets(gm)[0].traits] == [
            (Trick("Lunge", True), Trick("Parry")),
            (),
        ]


async def test_editing_changes_only_what_was_touched_and_spent_aces_follow_a_rename():
    async with playing("bust") as gm:
        await gm.line("/play Mara vs Dock ace Low = 2H 5H 6H 7H")
        before = sheets(gm)[0]
        await gm.press("e")
        await gm.press("down", "down", "down", "s", "ctrl+s")
        mara = next(iter(gm.state.characters.values()))
        assert mara.sheet.traits[0].name == "Dockside Brawlings"
        assert mara.sheet.with_trait(before.traits[0], "Dockside Brawlings") == before
        assert mara.aces == before.aces - 1


async def test_another_seats_change_disturbs_nothing_and_is_not_lost_unawares():
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Dex")
        await ana.write("/edit\n Jr")
        await gm.line("/as Dex /trait Diving 9")
        assert "Dex Okafor Jr" in ana.screen
        assert "changed meanwhile" in await ana.press("ctrl+s")
        await ana.press("y")
        assert sheets(gm)[1].name == "Dex Okafor Jr" and not ana.dialog


@pytest.mark.parametrize("width", [24, 36, 76])
def test_a_drawn_sheet_loses_no_word_at_any_width(width):
    table = Tabletop("bust", ready=True)
    for character in table.state.characters.values():
        lines = draw_sheet(character, table.state, width)
        assert max(line.cell_len for line in lines) <= width
        text = " ".join(line.plain for line in lines)
        names = [each.name for trait in character.sheet.traits for each in (trait, *trait.tricks)]
        assert all(word in text for name in names for word in name.split())


async def test_a_random_character_and_a_removal_can_be_undone_and_a_draft_outlasts_escape():
    async with playing("bust", ready=False) as gm:
        drafts = gm.page.table.drafts
        drafts["sheet new"] = {"Name": 7, "Tag Trait 1 value": "x"}
        assert "Tag 0/21" in await gm.press("a")
        await type_in(gm, "Kit\n\n\nJuggling")
        assert "Juggling" not in await gm.press("ctrl+r")
        assert "Juggling" in await gm.press("ctrl+z")
        assert "Tag 0/21" in await gm.press("down", "down", "down", "ctrl+x")
        assert "Tag 5/21" in await gm.press("ctrl+z")
        await gm.press("escape")
        drafts.update(json.loads(json.dumps(dict(drafts))))
        screen = await gm.press("+")
        assert "Kit" in screen and "Juggling" in screen and "Tag 5/21" in screen
        await gm.press("shift+tab", "left", "enter", "escape")
        screen = await gm.press("+")
        assert "Kit" not in screen and "Tag 0/21" in screen


async def test_a_refusal_keeps_all_that_was_typed_and_a_budget_only_warns():
    async with playing("bust") as gm:
        await type_in(gm, "+\nDuellist")
        assert "needs a name" in await gm.press("ctrl+s")
        await type_in(gm, "mara voss")
        screen = await gm.press("ctrl+s")
        assert "already someone" in screen and "Duellist" in screen
        screen = await type_in(gm, " 2\n\n\nFencing\n25\n\n\nLunge*")
        assert "Tag 25/21 (4 over)  Character 0/21 (21 left)" in screen
        await gm.press("ctrl+s")
        assert "4 points over budget" in gm.message.text and "28 points unspent" in gm.message.text
        assert sheets(gm)[-1].traits[0].value == 25


@pytest.mark.slow
async def test_every_row_is_in_sight_when_in_hand_and_the_arrows_keep_the_column():
    async with playing("bust", size=(40, 16)) as gm:
        await gm.press("e", "down", "down", "down", "tab", "down")
        editor = gm.dialog
        assert editor.current.label == "Tag Trait 2 value"
        await gm.press("shift+tab")
        for _ in range(22):
            screen = await gm.press("down")
            assert "Aces 30" in screen and f"│ {editor.current.label[:10]}" in screen


@pytest.mark.slow
async def test_awkward_text_stays_text():
    async with playing("bust", ready=False, size=(120, 40)) as gm:
        text = "[/] [red]x [@click=app.quit]x[/] 李雷 a\x1b[31mb\u202ec"
        await gm.press("a")
        for keys in (["enter"], ["enter"], ["enter"], ["enter"] * 4, ["*", "home"]):
            await gm.paste(text)
            screen = await gm.press(*keys)
        assert screen.count("[/] [red]x [@click=app") == 5
        await gm.press("ctrl+s")
        (character,) = gm.state.characters.values()
        assert (
            "".join(line.plain for line in draw_sheet(character, gm.state, 200)).count(clean_line(text)) == 5
        )


@pytest.mark.slow
async def test_no_run_of_keys_breaks_the_editor():
    rng = Random(1)
    keys = [
        "enter",
        "tab",
        "shift+tab",
        "up",
        "down",
        "down",
        "pagedown",
        "left",
        "right",
        "right",
        "backspace",
        "a",
        "7",
        "*",
        ",",
        "space",
        "y",
    ]
    keys += ["ctrl+u", "ctrl+x", "ctrl+underscore", "ctrl+r", "ctrl+s"]
    async with playing("bust", size=(45, 20)) as gm:
        for _ in range(40):
            await gm.press(rng.choice(keys if gm.dialog else "ae"))
            assert "hit a bug" not in gm.screen
