"""What screens may ask of hosting. The way in supplies it."""

from typing import Protocol

from matinee.table.store import Table


class Hosting(Protocol):
    async def release(self, table: Table) -> None:
        """The person at this machine is leaving the table, which is about to close."""
