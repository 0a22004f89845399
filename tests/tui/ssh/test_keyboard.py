"""A guest's keys and mouse, sent as terminals send them, with the real OpenSSH client."""

import pytest

from tests.support.ssh import hosted, until


@pytest.fixture
async def party():
    async with hosted("leftovers") as party:
        yield party


async def test_ctrl_c_copies_or_clears_and_quits_only_when_pressed_twice_for_nothing(party):
    ana = await party.join("Ana", "Wren")
    await ana.send("A [/] lantern 李 swings.\r")
    await ana.sees("Wren Okoro  A [/] lantern")
    await ana.drag_over("[/] lantern")
    await ana.press("ctrl+c")
    await ana.sees("Copied.")
    assert ana.copied == ["[/] lantern"]

    await ana.press("escape", "Y")
    await ana.sees("Copy a line")
    await ana.press("enter")
    await until(lambda: ana.copied[1:] == ["A [/] lantern 李 swings."], lambda: ana.copied)

    await ana.send("\rSecond thoughts\x03")
    await ana.sees("Cleared.", "› Type to write")
    await ana.send("\x1f")
    await ana.sees("› Second thoughts")
    await ana.press("ctrl+c", "ctrl+c", "left", "ctrl+c")
    await ana.send("Still here.\r")
    await ana.sees("Wren Okoro  Still here.")
    await ana.press("ctrl+c")
    await ana.sees("Press ctrl+c again")
    await ana.press("ctrl+c")
    assert await ana.ended() == 0 and "Everything is saved. The same line" in ana.screen


async def test_a_guest_gets_no_editor_suspension_screenshot_or_file_names(party, tmp_path, monkeypatch):
    monkeypatch.setenv("VISUAL", f"touch {tmp_path}/edited")
    monkeypatch.setenv("EDITOR", f"touch {tmp_path}/edited")
    suspensions = []
    monkeypatch.setattr("textual.app.App.action_suspend_process", suspensions.append)
    (tmp_path / "private.toml").touch()
    gm = await party.join_as_host(size=(160, 24))
    await gm.send("\rKept\x0f undone\x1a!")
    await gm.sees("GM › Kept! ")
    assert not suspensions and not (tmp_path / "edited").exists()

    await gm.send("\x15\x10screenshot")
    await gm.sees("No matches")
    await gm.press("escape")
    await gm.sees_no("No matches")
    for word in ("load", "import"):
        await gm.send(f"\x15/{word} {tmp_path}/priv\t!")
        await gm.sees(f"/{word} {tmp_path}/priv!")
    await gm.send("\x15/load\r")
    await gm.sees("esc ")
    await gm.send(f"\x1b[200~{tmp_path}/pri\x1b[201~v")
    await gm.sees("/priv")
    await gm.send("\t\x1b\x1b\r\x15The end.\r")
    await gm.sees("GM  The end.")
    assert "private.toml" not in gm.text_received


async def test_dice_land_for_a_guest_before_the_story_tells_how(party, monkeypatch):
    # The clock stands still, so only a key ends the animation.
    monkeypatch.setattr("screens.table.playback.monotonic", lambda: 0)
    gm, ana = await party.gm_and_ana("Wren")
    await gm.line("/roll Wren Mechanical vs Seized engine for start it = 9 6")
    assert "SUCCESS" not in (await ana.sees("Wren Okoro v Seized engine")).upper()
    await ana.press("left")
    await ana.sees("SUCCESS")


async def test_typing_repaints_only_the_typists_line_and_the_others_headers(party):
    ana, ben = await party.join("Ana", "Wren"), await party.join("Ben", "Pim")
    await ana.sees("Ben here", "Ben takes a seat")
    await ben.send("Hm")
    await ben.sees("› Hm")
    await ana.sees("Ben typing")
    before = [len(seat.text_received) for seat in (ana, ben)]
    await ben.send("\x15")
    await ana.sees("Ben here")
    await ben.send("Oh")
    await ana.sees("Ben typing")
    await ben.sees("› Oh")
    assert "│" not in ana.text_received[before[0] :] + ben.text_received[before[1] :]
