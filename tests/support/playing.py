"""The real App at a real table on disk, played by pressing keys and read as text."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from matinee.commands.moves.people import HOST, Admit
from matinee.commands.moves.solo import FoundSolo
from matinee.games.core.moves import Request
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from screens.page import Page
from tui.local_app import LocalApp
from tui.ssh.full_screen import GuestApp
from tui.textual_private.frame_timing import hurry_frame, needs_layout


class Player:
    """Every method waits until all the Apps at the table are idle, and returns this one's screen."""

    def __init__(self, app, pilot, company, exits):
        self.app, self.pilot, self._company, self._exits = app, pilot, company, exits
        self.presses = 0

    @property
    def page(self):
        """The table's screen, or home, whatever is open above it."""
        return self.app.page

    @property
    def view(self):
        return self.page.table.view

    @property
    def table(self):
        return self.page.table.session.table

    @property
    def state(self):
        return self.table.ledger.state.game

    @property
    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def message(self):
        top = next(each for each in reversed(self.app.screen_stack) if isinstance(each, Page))
        return top.message_line

    @property
    def error(self):
        return self.message.text if self.message.is_error else ""

    @property
    def dialog(self):
        """Whatever is open above the page, if anything."""
        return None if self.app.screen is self.page else self.app.screen

    async def settle(self):
        for player in (self, *(each for each in self._company if each is not self)):
            await player.app.settled()
        return self.screen if self.app.screen_stack else ""

    async def press(self, *keys):
        """Keys by name or character: "c", "enter", "escape", "tab", "down", " ", "f2"."""
        self.presses += len(keys)
        return await self._send(map(key_event, keys))

    async def write(self, text):
        """Type text a key at a time, with Enter for each newline. These keys are not counted."""
        return await self._send(key_event("enter" if letter == "\n" else letter) for letter in text)

    async def paste(self, text):
        return await self._send([events.Paste(text)])

    async def line(self, text):
        """Send a line from the command line, which must be accepted, and leave the focus as it was."""
        was_typing = self.page.typing
        await self._send([events.Paste(text), key_event("enter")])
        assert not self.error, self.error
        if not was_typing:
            self.page.call_later(self.page.set_focus, self.page.panes)
        return await self.settle()

    async def click(self, text):
        """Click the first place on the screen that shows this text."""
        return await self.click_at(*self._place_of(text))

    async def click_at(self, x, y):
        return await self._send([mouse(events.MouseDown, x, y), mouse(events.MouseUp, x, y)])

    async def drag_over(self, text):
        x, y = self._place_of(text)
        end = x + len(text) - 1
        return await self._send(
            [mouse(events.MouseDown, x, y), mouse(events.MouseMove, end, y), mouse(events.MouseUp, end, y)]
        )

    def _place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.screen.split("\n")) if text in row)
        return cell_len(row[: row.index(text)]), y

    async def resize(self, width, height):
        size = self.app._driver._size = Size(width, height)
        await self._send([events.Resize(size, size)])
        # A screen that shows behind a dialog is laid out by its own timer, which settling does not wait for.
        for behind in self.app.screen_stack[:-1]:
            if behind.is_current and needs_layout(behind):
                hurry_frame(behind)
        return await self._send([])

    async def admit(self, name, character=None, role="player", size=(80, 24), *, animated=False):
        """Seat a guest, with the character whose name starts so, at an App of their own."""
        chosen = character and next(each.id for each in self.view.cast if each.name.startswith(character))
        await self.table.submit(HOST, Request(Admit(name, name, role, chosen)))
        return await self.join(name, size, animated=animated)

    async def join(self, person, size=(80, 24), *, animated=False):
        """Another App at the same table, for someone who has a seat. It closes with this one."""
        self.table.presence.place(person).look.setdefault("animation", animated)
        table = self.table
        guest = running(lambda: GuestApp(Session(table, person)), size, self._company)
        return await self._exits.enter_async_context(guest)

    async def _send(self, inputs):
        for event in inputs:
            self.app.post_message(event)
        return await self.settle()


def mouse(event, x, y):
    return event(None, x, y, 0, 0, 1, False, False, False)


def key_event(key):
    return (
        events.Key(_character_to_key(key), key)
        if len(key) == 1
        else events.Key(key, " " if key == "space" else None)
    )


@asynccontextmanager
async def running(make_app, size=(80, 24), company=None):
    """An App in a task and a context of its own, as each has when they share a process."""
    company = [] if company is None else company
    started, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def run():
        app = make_app()
        async with app.run_test(size=size) as pilot:
            started.set_result((app, pilot))
            await finished.wait()

    task = asyncio.create_task(run(), context=Context())
    await asyncio.wait([started, task], return_when=asyncio.FIRST_COMPLETED)
    try:
        async with AsyncExitStack() as exits:
            player = Player(*(started.result() if started.done() else task.result()), company, exits)
            company.append(player)
            await player.settle()
            yield player
    finally:
        company[:] = [each for each in company if not started.done() or each.app is not started.result()[0]]
        finished.set()
        await task


def sit(table, size=(80, 24), **preferences):
    """`async with sit(table) as host:` The table is closed afterwards. With None, it is the home screen."""
    return running(lambda: LocalApp({"animation": False} | preferences, table), size)


def playing(game, *, ready=True, solo=False, size=(80, 24), seed=1, name="Test", **preferences):
    """`async with playing("bust") as gm: await gm.press("c", "enter")`"""
    path = create_table(game, name, ready=ready and not solo, solo=FoundSolo() if solo else None, seed=seed)
    return sit(Table(path, seed), size, **preferences)
