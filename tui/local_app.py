"""The app in this machine's own terminal, with what it needs in order to host."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from textual.drivers import _writer_thread

from matinee.text import counted
from screens.widgets.dialog import Confirm
from screens.window import Window
from tui.app import MatineeApp

if TYPE_CHECKING:
    from matinee.hosting.routes import Route
    from matinee.storage.store import Table
    from tui.ssh.server import Server

# Textual waits for the terminal once 30 writes are queued, which would stop every guest too. With no limit
# it never waits, and `LocalApp` stops painting instead.
_writer_thread.MAX_QUEUED_WRITES = 0  # type: ignore[misc]
_MOST_UNWRITTEN = 30
_STALL_CHECK_SECONDS = 0.2


class HostingOnDemand:
    """The `Hosting` of a local window. SSH is slow to import, so that waits until a table is opened."""

    def __init__(self, also_served: Sequence["Table"]) -> None:
        self._also_served = also_served
        self._server: Server | None = None

    @property
    def guests(self) -> int:
        return self._server.guests if self._server else 0

    def route_of(self, table: "Table") -> "Route | None":
        return self._server.route_of(table) if self._server else None

    async def open(self, table: "Table", route: "Route") -> "Route":
        if self._server is None:
            from tui.ssh.server import Server, settle_memory

            self._server = Server()
            settle_memory()
        for each in (table, *self._also_served):
            route = await self._server.open(each, route)
        return route

    async def release(self, table: "Table") -> None:
        if self._server:
            await self._server.release(table)

    async def close(self) -> None:
        for table in self._also_served:
            await self.release(table)
            await table.close()


class LocalApp(MatineeApp, inherit_bindings=False):
    def __init__(
        self, window: Window, start: Callable[[], Awaitable[None]], also_served: Sequence["Table"] = ()
    ) -> None:
        """`also_served` are open tables that are hosted along with whichever the person opens to friends."""
        super().__init__(window, start)
        self._hosting = window.hosting = HostingOnDemand(also_served)
        self._paint_soon = window.redraw
        self._stall_check: asyncio.TimerHandle | None = None
        self._leaving: Confirm | None = None
        window.redraw, window.quit, window.copy = self._redraw_unless_stalled, self._ask_to_quit, self._copy

    async def on_unmount(self) -> None:
        await self._hosting.close()

    def _redraw_unless_stalled(self) -> None:
        if self._stall_check:
            self._stall_check.cancel()
        writer = getattr(self._driver, "_writer_thread", None)
        if writer and writer._queue.qsize() > _MOST_UNWRITTEN:
            loop = asyncio.get_running_loop()
            self._stall_check = loop.call_later(_STALL_CHECK_SECONDS, self._redraw_unless_stalled)
        else:
            self._paint_soon()

    def _ask_to_quit(self) -> None:
        async def leave() -> None:
            self.exit()

        if not self._hosting.guests or self._leaving in self.window.dialogs:
            self.exit()
            return
        friends = counted(self._hosting.guests, "friend")
        self._leaving = Confirm(f"Quitting closes the table for {friends} too. Quit?", leave)
        self.window.open(self._leaving)
        self.window.redraw()

    def _copy(self, text: str) -> None:
        from tui.ssh.clipboard import copy_with_a_tool

        self.copy_to_clipboard(text)
        copy_with_a_tool(text)
