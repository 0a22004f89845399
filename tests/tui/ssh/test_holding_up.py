"""What keeps one seat's work from holding up others. benchmarks/hosting.py measures how well it does."""

import asyncio
import threading
from unittest.mock import Mock

import pytest

from matinee.commands.moves.looks import Recap
from matinee.commands.moves.talk import Say
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from screens.dialogs.dialog import Reader
from tests.support.playing import playing
from tests.support.ssh import PATIENCE_SECONDS, until
from tui import typing_first
from tui.ssh import pauses
from tui.textual_private import frame_timing


@pytest.mark.parametrize(("move", "work", "line"), [(Recap, "answer", "/recap"), (Say, "decide", "Fog.")])
async def test_slow_work_holds_its_own_table_still_and_no_other(monkeypatch, move, work, line):
    begun, finish, as_usual = threading.Event(), threading.Event(), getattr(move, work)

    def slowly(*arguments):
        begun.set()
        assert finish.wait(PATIENCE_SECONDS)
        return as_usual(*arguments)

    def send(table, line):
        session = Session(table)
        return asyncio.create_task(session.send(session.commands.read(line)))

    monkeypatch.setattr(move, work, slowly)
    busy, other = (Table(create_table("bust", name)) for name in ("Busy", "Other"))
    slow, behind = send(busy, line), send(busy, "/dice d6")
    await until(begun.is_set)
    await send(other, "/dice d6")
    assert (busy.ledger.entries, other.ledger.entries) == (1, 2)
    finish.set()
    await asyncio.gather(slow, behind)
    await asyncio.gather(busy.close(), other.close())


@pytest.mark.slow
async def test_a_seat_waits_for_anothers_letter_but_not_for_ever(party, monkeypatch):
    gm, ana = await party.gm_and_ana()
    with typing_first.going_first(object()):
        await ana.send("Q")
        await gm.sees("Ana typing")
    monkeypatch.setattr(typing_first, "LONGEST_WAIT_SECONDS", PATIENCE_SECONDS)
    with typing_first.going_first(object()):
        await gm.send("/recap\r")
        await ana.send("Z")
        await ana.sees("› QZ")
        assert "/recap" not in gm.screen and "Recap" not in gm.screen
    await gm.sees("Recap")


async def test_a_letter_that_came_during_one_seats_long_frame_goes_before_the_next_seats(monkeypatch):
    order, letter_came, worked = [], asyncio.Event(), [0]
    monkeypatch.setattr(typing_first, "guests", {"typist"})
    monkeypatch.setattr(typing_first, "time", Mock(monotonic=lambda: 0, thread_time=lambda: worked[0]))

    async def type_a_letter():
        await letter_came.wait()
        with typing_first.going_first("typist"):
            for _ in range(50):
                await asyncio.sleep(0)
            order.append("letter")

    async def paint(seat):
        await typing_first.wait_for_turn(seat)
        order.append(seat)
        worked[0] += 0.05
        letter_came.set()

    await asyncio.gather(type_a_letter(), paint("first"), paint("second"))
    assert order == ["first", "letter", "second"]


async def test_a_box_that_opens_is_painted_only_by_its_frames(monkeypatch):
    paints, paint = [], frame_timing._compositor_refresh

    def noted(screen):
        if isinstance(screen, Reader):
            paints.append(screen in frame_timing._in_a_frame)
        paint(screen)

    monkeypatch.setattr(frame_timing, "_compositor_refresh", noted)
    async with playing("bust") as gm:
        assert "Recap" in await gm.line("/recap")
    assert set(paints) == {True}


@pytest.mark.parametrize(
    ("small_ones", "idle", "closed_apps", "collections"),
    [(50, True, 0, 1), (50, False, 5, 0), (0, True, 0, 0), (0, False, 6, 1)],
)
def test_a_full_collection_waits_for_a_lull_unless_closed_apps_pile_up(
    monkeypatch, small_ones, idle, closed_apps, collections
):
    monkeypatch.setattr(pauses, "gc", collector := Mock(get_count=lambda: (0, 0, small_ones)))
    full = pauses.FullCollections()
    full.closed_apps = closed_apps
    full.consider(idle=idle)
    full.consider(idle=False)
    assert collector.collect.call_count == collections


async def test_a_long_text_is_wrapped_as_it_is_scrolled_to():
    async with playing("bust", size=(40, 16)) as gm:
        reader = Reader("Long", [f"Line {number} {'word ' * 8}" for number in range(40)])
        gm.page.call_later(gm.page.table.open, reader)
        assert "Line 0 " in await gm.settle() and len(reader.text.lines) < 40
        assert "Line 39 " in await gm.press(*["pagedown"] * 10)
