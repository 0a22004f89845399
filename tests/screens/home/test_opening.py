import asyncio
import threading

import pytest

from matinee.commands.moves.people import HOST
from matinee.commands.moves.talk import Say
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Refusal
from matinee.storage import replay
from matinee.storage.new_table import create_table
from matinee.storage.paths import log_file
from matinee.storage.store import Table
from screens.home import opening
from tests.support.playing import key_event, sit
from tui import local
from tui.local_app import LocalApp


@pytest.fixture
async def go_on(monkeypatch):
    """A table of four entries, whose reading stops at the third until this event is set."""
    table, event = Table(create_table("leftovers", "Long")), threading.Event()
    for text in "abc":
        await table.submit(HOST, Request(Say(text)))
    await table.close()
    follow = replay.follow_bodies

    def follow_slowly(ledger, bodies):
        assert ledger.entries < 2 or event.wait(30)
        return follow(ledger, bodies)

    monkeypatch.setattr(replay, "follow_bodies", follow_slowly)
    monkeypatch.setattr(replay, "_BATCH", 1)
    monkeypatch.setattr(opening, "_SLOW_FROM_ENTRIES", 4)
    monkeypatch.setattr(opening, "_ENTRIES_A_STEP", 1)
    yield event
    event.set()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_slow_opening_shows_progress_and_keys_typed_meanwhile_wait_for_the_table(go_on):
    async with sit(None) as me:
        me.app.post_message(key_event("enter"))
        await until(lambda: "50%" in me.screen)
        for key in ("enter", *"quick", "enter"):
            me.app.post_message(key_event(key))
        go_on.set()
        await me.settle()
        assert next(me.view.story.backward()).line.text == "quick"


async def test_quitting_does_not_wait_for_a_slow_opening(go_on):
    async with sit(None) as me:
        me.app.post_message(key_event("enter"))
        await until(lambda: "50%" in me.screen)
        me.app.post_message(key_event("ctrl+q"))
        await until(lambda: not me.app.is_running)
        assert me.app.return_code == 0


def test_a_fault_that_ends_the_app_is_logged_and_told_in_one_line_with_the_draft_kept(monkeypatch, capfd):
    path = create_table("leftovers", "Pier")
    run_async = LocalApp.run_async

    async def type_then_fail(pilot):
        await pilot.press("enter", *"half")
        pilot.app.screen.call_later(lambda: 1 / 0)

    monkeypatch.setattr(
        LocalApp, "run_async", lambda app: run_async(app, headless=True, auto_pilot=type_then_fail)
    )
    monkeypatch.setattr(local, "has_terminal", lambda: True)
    monkeypatch.setattr("tui.frames.fit_to_local_terminal", lambda app: None)
    with pytest.raises(Refusal, match=r"^Matinee hit a bug, and the table is safe\. Its details are in .*$"):
        local.run_locally(path)
    assert capfd.readouterr() == ("", "")
    assert "ZeroDivisionError" in log_file().read_text()
    log_file().unlink()

    async def reopened():
        async with sit(Table(path)) as me:
            return me.page.line.text

    assert asyncio.run(reopened()) == "half"
