"""Hosting from inside the app."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matinee.hosting.routes import Route
    from matinee.storage.store import Table
    from tui.ssh.server import Server


class HostingOnDemand:
    """The local App's `Hosting`. SSH is slow to import, so that waits until a table is opened."""

    def __init__(self, also_served: Sequence["Table"], warn: Callable[[str], None]) -> None:
        self._also_served, self._warn = also_served, warn
        self._server: Server | None = None

    @property
    def guests(self) -> int:
        return self._server.guests if self._server else 0

    def route_of(self, table: "Table") -> "Route | None":
        return self._server.route_of(table) if self._server else None

    async def open(self, table: "Table", route: "Route") -> "Route":
        if self._server is None:
            from tui.ssh.pauses import keep_pauses_short
            from tui.ssh.server import Server

            self._server = Server(warn=self._warn)
            keep_pauses_short()
        for each in (table, *self._also_served):
            route = await self._server.open(each, route)
        return route

    async def release(self, table: "Table") -> None:
        if self._server:
            await self._server.release(table)

    async def close(self) -> list[str]:
        """Returns why any backups failed."""
        troubles = []
        for table in self._also_served:
            await self.release(table)
            troubles.append(await table.close())
        return troubles
