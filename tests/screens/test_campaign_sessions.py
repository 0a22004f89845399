import time

from matinee.storage.store import Table
from matinee.storage.table_list import listed_tables
from tests.support.playing import playing, sit


async def test_next_week_offers_a_session_and_the_week_after_recaps_it(monkeypatch):
    async with playing("bust") as host:
        await host.line("/scene Roof")
        path = host.table.path
    assert listed_tables()[0].bookmark == "Session 1, Scene 2: Roof"
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 7.5 * 86400)
    async with sit(Table(path)) as host:
        assert "Previously, in Session 1" in host.screen
        await host.press("escape")
        assert "It has been 7 days. /session starts session 2." in host.screen
        await host.line("1")
        assert host.view.desk.session.number == 2 and "It has been" not in host.screen
        await host.line("/scene Vault")
    monkeypatch.setattr(time, "time", lambda: now + 14 * 86400)
    async with sit(Table(path)) as host:
        assert "Previously, in Session 2" in host.screen and "Scene 3: Vault" in host.screen


async def test_a_macro_runs_from_the_palette_and_from_its_form():
    async with playing("bust") as host:
        await host.line("/macro onward: /scene Roof")
        await host.press("ctrl+p")
        await host.write("do onward")
        await host.press("enter")
        assert host.view.desk.scene_number == 2
        await host.line("/do")
        await host.press("enter")
        assert host.view.desk.scene_number == 3
