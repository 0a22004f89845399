"""What screens may ask of hosting. The way in supplies it."""

from typing import Protocol

from matinee.hosting.routes import Route
from matinee.storage.store import Table


class Hosting(Protocol):
    def route_of(self, table: Table) -> Route | None:
        """How the table is being served, if it is."""

    async def open(self, table: Table, route: Route) -> Route:
        """Serve the table, or raise a Refusal. Returns the route with the port that it got."""

    async def release(self, table: Table) -> None:
        """Stop serving the table, and send its guests home."""
