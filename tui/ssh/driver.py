"""Running a Textual app for one guest, beside the other apps of this process."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from contextvars import Context
from typing import BinaryIO, Protocol, TextIO

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.worker import WorkerFailed

from tui.colours import DEPTHS, guessed_depth
from tui.frames import drop_frames_while, fit_colours
from tui.input_gate import GatedApp
from tui.key_parser import KeyParser
from tui.ssh.limits import LARGEST_WINDOW, Allowance
from tui.ssh.pauses import full_collections
from tui.textual_private import isolation
from tui.typing_first import going_first, guests, wait_for_turn

# The alternate screen, no cursor, no wrapping at the edge, bracketed paste, and mouse buttons and drags.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_POINTER_SHAPE = "\x1b]22;"
_SIZE_IF_UNKNOWN = Size(80, 24)
_EVENTS_AT_ONCE = 64


class Connection(Protocol):
    """A guest's channel, such as a `Link`."""

    size: tuple[int, int]
    term: str
    environment: Mapping[str, str]
    stalled: bool

    def write(self, text: str) -> None: ...

    async def read(self) -> str:
        """A little of what was typed, or "" after a resize. Raises EOFError at the end."""


async def run_guest_app(
    make_app: Callable[[], GatedApp],
    connection: Connection,
    chosen_depth: Callable[[], object] = lambda: None,
    moves_made: Callable[[], int] = lambda: 0,
) -> None:
    """Until the app exits or the connection ends. A crash is raised, and cancelling this closes the app.

    `chosen_depth` gives the guest's setting for colours. Unless it is one of `DEPTHS`, their TERM decides.
    A key that raises `moves_made` is paced as a line is.
    """
    # `widget.app` follows the context, and the caller's may be the host's own app.
    seat = asyncio.create_task(_run_seat(make_app, connection, chosen_depth, moves_made), context=Context())
    try:
        await asyncio.wait([seat])
    finally:
        if seat.cancel():
            await asyncio.wait([seat])
        isolation.forget_closed_apps()
        full_collections.closed_apps += 1
        if not seat.cancelled() and (error := seat.exception()):
            raise error.error if isinstance(error, WorkerFailed) else error


async def _run_seat(
    make_app: Callable[[], GatedApp],
    connection: Connection,
    chosen_depth: Callable[[], object],
    moves_made: Callable[[], int],
) -> None:
    app = make_app()
    driver = GuestDriver(app, connection, moves_made)
    guessed = guessed_depth(connection.term, connection.environment)
    isolation.use_driver(app, driver)
    isolation.leave_standard_streams_alone(app)
    isolation.crash_quietly(app)
    fit_colours(app, lambda: str(chosen) if (chosen := chosen_depth()) in DEPTHS else guessed)
    drop_frames_while(app, lambda: connection.stalled)
    reading = asyncio.create_task(driver.read_input())
    guests.add(app)
    try:
        await app.run_async()
    finally:
        guests.remove(app)
        reading.cancel()
        await asyncio.wait([reading])
    if error := isolation.crash_of(app) or (None if reading.cancelled() else reading.exception()):
        raise error


class GuestDriver(Driver):
    """Unlike Textual's own drivers, it has no threads and no signal handlers."""

    def __init__(self, app: GatedApp, connection: Connection, moves_made: Callable[[], int]) -> None:
        self._window_size = _clamped(*connection.size)
        super().__init__(app, size=self._window_size)
        self._guest_app, self._connection, self._moves_made = app, connection, moves_made
        self._parser, self._allowance = KeyParser(), Allowance()

    async def read_input(self) -> None:
        """Feed the app until the connection ends, and then close it."""
        try:
            with suppress(EOFError):
                while True:
                    await self._read_once()
        finally:
            self._guest_app.exit()

    async def feed(self, text: str) -> None:
        """Returns when the app has handled it, so a flood waits in the connection, which has a limit."""
        await self._deliver(self._parser.feed(text))
        await self._allowance.spend(characters=len(text))

    def resize(self, width: int, height: int) -> None:
        if (size := _clamped(width, height)) != self._window_size:
            self._window_size = size
            self.send_message(events.Resize(size, size))

    async def _read_once(self) -> None:
        try:
            async with asyncio.timeout(self._parser.patience):
                text = await self._connection.read()
        except TimeoutError:
            await self._deliver(self._parser.give_up())
        else:
            self.resize(*self._connection.size)
            await self.feed(text)

    async def _deliver(self, messages: list[Message]) -> None:
        # Nothing else was asked of the terminal, and a size reported this way would not be clamped.
        unsent = deque[events.Event](
            each for each in messages if isinstance(each, events.InputEvent | events.Paste)
        )
        one_letter = len(unsent) == 1 and self._edits_text(unsent[0])
        while unsent:
            with going_first(self._guest_app) if one_letter else nullcontext():
                await wait_for_turn(self._guest_app)
                started, moves = time.thread_time(), self._moves_made()
                last, cannot_move = self._send_some(unsent)
                await self._guest_app.input_handled()
            is_enter = isinstance(last, events.Key) and last.key == "enter"
            sent = is_enter or (not cannot_move and self._moves_made() != moves)
            await self._allowance.spend(lines=sent, processor_seconds=time.thread_time() - started)

    def _send_some(self, unsent: deque[events.Event]) -> tuple[events.Event, bool]:
        """Up to the first that could make a move. Returns the last sent, and whether that one cannot."""
        for _ in range(_EVENTS_AT_ONCE):
            self.process_message(event := unsent.popleft())
            cannot_move = isinstance(event, events.MouseMove) or self._guest_app.is_typing(event)
            if not (cannot_move and unsent):
                break
        return event, cannot_move

    def _edits_text(self, event: events.Event) -> bool:
        erases = isinstance(event, events.Key) and event.key == "backspace"
        return erases or self._guest_app.is_typing(event)

    # The rest is called by Textual.

    def send_message(self, message: Message) -> None:
        self._guest_app.post_message(message)

    def write(self, data: str) -> None:
        # Textual does not put the pointer's shape back, and older terminals take the request for a bell.
        if not data.startswith(_POINTER_SHAPE):
            self._connection.write(data)

    def start_application_mode(self) -> None:
        self.write(_ENTER)

    def disable_input(self) -> None:
        """The gate lets nothing through to an app that has ended."""

    def stop_application_mode(self) -> None:
        self.write(_LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open in the host's browser."""

    def deliver_binary(
        self, binary: BinaryIO | TextIO, *, delivery_key: str, name: str | None = None, **_: object
    ) -> None:
        """It would be saved on the host's disk."""
        binary.close()
        refusal = PermissionError("Guests cannot save files.")
        self.send_message(events.DeliveryFailed(delivery_key, refusal, name))


def _clamped(width: int, height: int) -> Size:
    if width <= 0 or height <= 0:
        return _SIZE_IF_UNKNOWN
    return Size(*map(min, (width, height), LARGEST_WINDOW))
