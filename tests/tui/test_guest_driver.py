"""Guests' apps, each on a real Link whose channel is a terminal emulator."""

import asyncio
import gc
import re
import signal
import sys
import weakref
from contextvars import ContextVar

import pyte
import pytest
from textual.widgets import Input, Static

from tests.support.stock_app import Desk, StockApp, until
from tui.ssh.driver import run_guest_app
from tui.ssh.link import Link


class Guest(Link):
    def __init__(self, make_app=StockApp, term="xterm-256color", size=(80, 24), environment=()):
        super().__init__(print, print)
        self.term, self.size, self.environment = term, size, dict(environment)
        self.output, self.crashes, self.depth = "", [], None

        def make():
            self.app = make_app()
            return self.app

        async def sit():
            try:
                await run_guest_app(make, self, lambda: self.depth)
            except Exception as error:
                self.crashes.append(error)

        self.seat = asyncio.create_task(sit())

    def write(self, text):
        self.output += text

    def send(self, text):
        self.data_received(text.encode(), None)

    @property
    def screen(self):
        terminal = pyte.Screen(80, 24)
        pyte.Stream(terminal).feed(self.output)
        return "\n".join(terminal.display)

    async def shows(self, text):
        await until(lambda: text in self.output)
        await self.app.settled()

    async def leave(self):
        self.eof_received()
        await self.seat


@pytest.fixture
async def join():
    guests = []

    async def join(**options):
        guests.append(Guest(**options))
        await guests[-1].shows("three")
        return guests[-1]

    yield join
    for guest in guests:
        await guest.leave()
        assert guest.crashes == []


async def test_a_guest_types_pastes_and_clicks_and_gets_their_terminal_back():
    guest = Guest()
    guest.send("hé\x1b[200~llo\x1b[201~\rbye\x1b[<0;5;6M\x1b[<0;5;6m")
    await until(lambda: "bye" in guest.output and len(guest.app.done) == 2)
    assert guest.app.done == ["héllo", 1]
    assert "bye" in guest.screen
    guest.send("\x11")
    await guest.seat
    modes = re.findall(r"\x1b\[\?(\d+)([hl])", guest.output)
    entered, left = dict(modes[: len(modes) // 2]), dict(modes[len(modes) // 2 :])
    assert {"1049", "2004", "1002", "1006"} <= {mode for mode in entered if entered[mode] == "h"}
    assert left == {mode: "l" if state == "h" else "h" for mode, state in entered.items()}
    assert guest.output.endswith("\x1b[?1049l")


async def test_what_was_sent_before_a_drop_is_handled():
    guest = Guest()
    guest.send("one\rtwo\r")
    await guest.leave()
    assert guest.app.done == ["one", "two"]


async def test_a_lone_escape_arrives_and_then_the_seat_sleeps(join, monkeypatch):
    guest = await join()
    guest.send("\x1b")
    await until(lambda: guest.app.focused.id == "list")
    await guest.app.settled()
    await asyncio.sleep(0.1)
    loop, timers = asyncio.get_running_loop(), []
    call_at = loop.call_at
    monkeypatch.setattr(loop, "call_at", lambda *given, **more: timers.append(1) or call_at(*given, **more))
    await asyncio.sleep(0.25)
    assert timers == [1]


async def test_bells_and_copies_reach_the_guest_and_nothing_acts_on_the_host(join, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    guest = await join()
    guest.output = ""
    guest.app.bell()
    guest.app.copy_to_clipboard("hi")
    assert guest.output == "\a\x1b]52;c;aGk=\a"
    guest.app.open_url("about:blank")
    guest.app.call_later(guest.app.deliver_screenshot, path=str(tmp_path))
    await guest.shows("Failed")
    assert opened == list(tmp_path.iterdir()) == []


def depth_of(output):
    styles = " ".join(re.findall(r"\x1b\[([0-9;]*)m", output))
    marks = {"full": r"\b38;2;", "256": r"\b38;5;", "16": r"\b[39][0-7]\b"}
    return next((depth for depth, mark in marks.items() if re.search(mark, styles)), "none")


async def test_each_seat_has_its_own_colours_whatever_the_servers_are(join, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "linux")
    guests = [await join(term=term) for term in ("linux", "xterm-kitty", "xterm-256color", "vt100")]
    guests.append(await join(environment={"NO_COLOR": "1"}))
    assert [depth_of(guest.output) for guest in guests] == ["16", "full", "256", "none", "none"]
    assert [guest.app.no_color for guest in guests] == [False, False, False, True, True]
    assert any(len(set(rgb)) > 1 for rgb in re.findall(r"38;2;(\d+);(\d+);(\d+)", guests[1].output))


async def test_choosing_a_depth_paints_everything_again(join):
    guest = await join()
    guest.depth, guest.output = "16", ""
    guest.send("a")
    await guest.shows("three")
    assert depth_of(guest.output) == "16"


async def test_sizes_are_clamped(join):
    guest = await join(size=(0, 0))
    assert guest.app.screen.size == (80, 24)
    guest.size = (2000, 1000)
    guest.send("\x1b[48;1000;2000;0;0t\x1b[<0;1;1Mok")
    await guest.shows("ok")
    assert guest.app.screen.size == (320, 100)
    guest.terminal_size_changed(40, 16, 0, 0)
    await until(lambda: guest.app.screen.size == (40, 16))


async def test_a_stalled_guest_misses_frames_and_then_gets_the_whole_screen(join):
    guest = await join()
    guest.pause_writing()
    guest.output = ""
    guest.send("hello")
    await until(lambda: guest.app.typed == "hello")
    await guest.app.settled()
    assert guest.output == ""
    guest.resume_writing()
    await guest.shows("hello")
    assert "hello" in guest.screen and "three" in guest.screen


async def test_a_flood_from_one_guest_leaves_room_for_another(join):
    flooding, other = await join(), await join()
    flooding.send("x" * 400)
    await until(lambda: flooding.app.typed)
    other.send("hi")
    await until(lambda: other.app.typed == "hi")
    assert len(flooding.app.typed) < 200
    flooding.seat.cancel()
    await asyncio.wait([flooding.seat])
    assert flooding.seat.cancelled() and flooding.output.endswith("\x1b[?1049l")
    flooding.seat = asyncio.sleep(0)


def fail(*_):
    raise LookupError("secret")


async def fail_later():
    fail()


class Unpaintable(Static):
    render = fail


class Uncomposable(Desk):
    compose = fail


CRASHES = {
    "handler": lambda app: app.screen.query_one(Input).call_later(fail),
    "timer": lambda app: app.set_timer(0.001, fail),
    "worker": lambda app: app.run_worker(fail_later()),
    "paint": lambda app: app.screen.mount(Unpaintable(), before=0),
    "compose": lambda app: app.push_screen(Uncomposable()),
}


@pytest.mark.parametrize("where", CRASHES)
async def test_a_crash_ends_that_seat_alone_and_prints_nothing(join, where, capfd, caplog):
    class Crashing(StockApp):
        def key_f9(self):
            CRASHES[where](self)

    other, guest = await join(), Guest(Crashing)
    guest.send("\x1b[20~abc")
    await until(guest.seat.done)
    assert [repr(error) for error in guest.crashes] == ["LookupError('secret')"]
    assert guest.output.endswith("\x1b[?1049l") and "secret" not in guest.output
    other.send("on")
    await until(lambda: other.app.typed == "on")
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


@pytest.mark.parametrize("step", ["__init__", "on_load", "on_mount", "on_unmount"])
async def test_a_crash_on_the_way_in_or_out_is_reported(step, capfd):
    guest = Guest(type("Crashing", (StockApp,), {step: lambda self: fail()}))
    await guest.leave()
    assert [type(error) for error in guest.crashes] == [LookupError]
    assert capfd.readouterr() == ("", "")


async def test_seats_leave_the_process_as_it_was(join):
    def process():
        return sys.stdout, sys.stderr, [signal.getsignal(each) for each in signal.valid_signals()]

    callers, seen = ContextVar("callers", default="fresh"), []
    callers.set("the host's")
    before = process()
    first, second = await join(make_app=lambda: seen.append(callers.get()) or StockApp()), await join()
    assert process() == before and seen == ["fresh"]
    await first.leave()
    await second.leave()
    assert process() == before


async def test_a_closed_app_is_freed_even_if_it_was_stalled():
    guest = Guest()
    await guest.shows("three")
    guest.stalled = True
    guest.send("a\x1b[1;5D\x1bOQb\r\x10n\x1b[27u\x1b[<0;5;6M\x1b[<0;5;6m\t\tc")
    await guest.leave()
    app = weakref.ref(guest.__dict__.pop("app"))
    await asyncio.sleep(0)
    gc.collect()
    assert app() is None
