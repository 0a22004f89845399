import time

import pytest

from matinee.commands.moves.people import HOST, Admit, Signal
from matinee.games.core.moves import Request
from matinee.hosting.turn_timer import GRACE_SECONDS, TurnTimer
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table

DAY = 86_400


class Hosted:
    """A Bulletin table with a deadline of a day, whose first author Ana is to speak."""

    def __init__(self):
        self.now, self.path = time.time(), create_table("bulletin", "By post", ready=True)

    def open(self):
        self.table = Table(self.path)
        self.timer = TurnTimer(self.table, lambda: self.now)

    async def close(self):
        self.timer.stop()
        await self.table.close()

    async def type(self, person, line):
        session = Session(self.table, person)
        await session.send(session.commands.read(line))
        session.leave()

    async def up_after(self, seconds):
        self.now += seconds
        await self.timer.check()
        state = self.table.ledger.state
        return state.roster.player_of(state.game.up).name


@pytest.fixture
async def hosted(monkeypatch):
    hosted = Hosted()
    monkeypatch.setattr(time, "time", lambda: hosted.now)
    hosted.open()
    for name, author in zip(("Ana", "Ben", "Cy"), hosted.table.ledger.state.game.authors, strict=True):
        await hosted.table.submit(HOST, Request(Admit(name, name, "player", author.id)))
    await hosted.type("Ben", "/deadline 1 day")
    yield hosted
    await hosted.close()


async def test_the_time_runs_from_the_last_move_through_talk_and_a_restart(hosted):
    assert await hosted.up_after(DAY - 1000) == "Ana"
    await hosted.type("Ben", "/ooc Where is Ana?")
    await hosted.close()
    hosted.now += 2000
    hosted.open()
    assert await hosted.up_after(0) == "Ana"
    assert await hosted.up_after(GRACE_SECONDS) == "Ben"
    assert await hosted.up_after(DAY - 1) == "Ben"
    assert [await hosted.up_after(DAY) for _ in range(3)] == ["Cy"] * 3


async def test_someone_connected_keeps_the_turn_even_through_a_dropped_line(hosted):
    ana = Session(hosted.table, "Ana")
    assert await hosted.up_after(9 * DAY) == "Ana"
    ana.leave()
    assert await hosted.up_after(GRACE_SECONDS - 1) == "Ana"
    assert await hosted.up_after(1) == "Ben"


async def test_a_pause_stops_the_time_and_an_undo_starts_it_again(hosted):
    await hosted.table.submit(HOST, Request(Signal(True)))
    assert await hosted.up_after(9 * DAY) == "Ana"
    await hosted.table.submit(HOST, Request(Signal(False)))
    assert await hosted.up_after(DAY - 1) == "Ana"
    assert await hosted.up_after(1) == "Ben"
    await hosted.type(HOST, "/undo")
    assert await hosted.up_after(DAY - 1) == "Ana"
