"""A guest with a terminal: their keys go to a window, and its changed rows come back."""

import asyncio
import base64
import time

from matinee.session import Session
from screens.table.page import TablePage
from screens.window import Window
from tui.ssh.colours import guessed_depth
from tui.ssh.door import STRAY_CODES, stray_code
from tui.ssh.keys import Click, Input, KeyReader, Paste, Scroll
from tui.ssh.limits import Allowance
from tui.ssh.link import Link
from tui.ssh.painter import ENTER, LEAVE, Painter

# How long a burst of keys may hold the processor before other seats have a turn.
_SLICE_SECONDS = 0.004


class FullScreen:
    def __init__(self, link: Link, session: Session, easel: asyncio.Lock) -> None:
        """Guests take turns at the `easel`, so that a key is echoed between two seats' paints of a move."""
        self._link, self._session, self._easel = link, session, easel
        self._presence = session.table.presence
        self._stale = asyncio.Event()
        self._allowance = Allowance()
        self._quitting = False
        self._window = window = Window(self._presence.place(session.person).look, local=False)
        window.redraw, window.quit, window.copy = self._stale.set, self._quit, self._copy
        window.bell = lambda: link.write("\a")
        self._painter = Painter(window, guessed_depth(link.term, link.environment))

    async def run(self) -> None:
        """Play until the guest quits or the link ends, then leave the sitting."""
        try:
            self._page = TablePage(self._session, self._window)
        except BaseException:
            self._session.leave()
            raise
        try:
            await self._window.show(self._page)
            self._link.write(ENTER)
            self._caught_up()
            async with asyncio.TaskGroup() as tasks:
                painting = tasks.create_task(self._paint_news())
                await self._read_keys()
                painting.cancel()
        finally:
            self._link.write(LEAVE)
            await self._window.show(None)

    async def _read_keys(self) -> None:
        reader = KeyReader()
        while not self._quitting:
            try:
                async with asyncio.timeout(reader.patience):
                    text = await self._link.read()
            except TimeoutError:
                await self._take(reader.give_up(), 0)
            except EOFError:
                return
            else:
                await self._take(reader.feed(text), len(text))

    async def _take(self, inputs: list[Input], characters: int) -> None:
        started, ledger = time.thread_time(), self._session.table.ledger
        for each in inputs:
            entries = ledger.entries
            await self._handle(each)
            self._caught_up()
            if self._quitting:
                return
            spent, sends = time.thread_time() - started, each == "enter" or ledger.entries != entries
            if sends or spent > _SLICE_SECONDS:
                await self._allowance.spend(lines=sends, processor_seconds=spent)
                started = time.thread_time()
        self._paint()
        await self._allowance.spend(characters=characters, processor_seconds=time.thread_time() - started)

    async def _handle(self, given: Input) -> None:
        window, page = self._window, self._page
        match given:
            case Paste(text):
                await window.paste(text)
            case Click(x, y):
                await window.click(x, y)
            case Scroll(x, y, direction):
                await window.scroll(x, y, direction)
            case "enter" if whose := await stray_code(page.prompt.text, self._session):
                page.prompt.set("")
                page.chair.notice = STRAY_CODES[whose]
            case str(key):
                await window.press(key)

    async def _paint_news(self) -> None:
        while True:
            await self._stale.wait()
            async with self._easel:
                if self._stale.is_set():
                    self._paint()
                    await asyncio.sleep(0)

    def _paint(self) -> None:
        self._stale.clear()
        # A stalled guest misses frames, and gets the newest when their link wakes the reader.
        if not self._link.stalled:
            self._link.write(self._painter.frame(*self._link.size))

    def _caught_up(self) -> None:
        self._presence.caught_up(self._session.person, self._session.table.ledger.entries)

    def _quit(self) -> None:
        self._quitting = True

    def _copy(self, text: str) -> None:
        self._link.write(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")
