"""One person's time at an open table. Screens and plain mode reach the table only through this."""

from collections.abc import Sequence
from typing import Any

from matinee.games.core.moves import Move
from matinee.games.core.view import View
from matinee.table.commands import Commands
from matinee.table.ledger import Request
from matinee.table.moves.people import HOST
from matinee.table.store import Table


class Sitting:
    def __init__(self, table: Table, person: str = HOST, extra_commands: Sequence[type[Move]] = ()) -> None:
        self.table, self.person = table, person
        self.commands = Commands(table.ledger.rules, self.view_as, extra_commands)
        self.drafts = table.presence.drafts(person)
        self._view: tuple[tuple[int, str | None], View[Any]] | None = None
        table.presence.arrive(person)

    def leave(self) -> None:
        self.table.presence.leave(self.person)

    @property
    def view(self) -> View[Any]:
        return self.view_as(self.commands.acting)

    def view_as(self, acting: str | None) -> View[Any]:
        moment = (self.table.ledger.entries, acting)
        if self._view is None or self._view[0] != moment:
            self._view = moment, self.table.ledger.view(self.person, acting)
        return self._view[1]

    async def send(self, request: Request) -> Sequence[str]:
        """Carry a request out, or raise a Refusal. Returns an answer or warnings, for this person alone."""
        answer = self.commands.answer(request)
        return await self.table.submit(self.person, request) if answer is None else answer
