"""One person's time at an open table. Screens and plain mode reach the table only through this."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matinee.games.core.moves import Move, vetted
from matinee.games.core.view import View
from matinee.table.commands import Commands
from matinee.table.ledger import Request
from matinee.table.moves.people import HOST
from matinee.table.store import Table

_PAUSE_SECONDS = 2


class Errand(Move, frozen=True):
    """A command with work to do outside the rules, such as reading a file. It may go on to make moves."""

    async def run(self, sitting: "Sitting") -> Sequence[str]:
        """Returns what to tell the person."""
        raise NotImplementedError


class Sitting:
    def __init__(self, table: Table, person: str = HOST) -> None:
        self.table, self.person = table, person
        self.commands = Commands(table.ledger.rules, self.view_as)
        self.drafts = table.presence.drafts(person)
        # For a shared screen: the person keeps their powers, and sees only what everyone may.
        self.screened = False
        self._view: tuple[tuple[int, str | None, bool], View[Any]] | None = None
        self._draft_timer: asyncio.TimerHandle | None = None
        table.presence.arrive(person)

    def keep_drafts_soon(self) -> None:
        """Write the drafts down once typing pauses, so that they outlive even a crash."""
        if self._draft_timer:
            self._draft_timer.cancel()
        self._draft_timer = asyncio.get_running_loop().call_later(
            _PAUSE_SECONDS, self.table.presence.keep_drafts
        )

    def leave(self) -> None:
        if self._draft_timer:
            self._draft_timer.cancel()
        self.table.presence.leave(self.person)

    @property
    def view(self) -> View[Any]:
        return self.view_as(self.commands.acting)

    def view_as(self, acting: str | None) -> View[Any]:
        ledger = self.table.ledger
        moment = (ledger.entries, acting, self.screened)
        if self._view is None or self._view[0] != moment:
            view = ledger.view(self.person, acting)
            self._view = moment, replace(ledger.view(""), me=view.me) if self.screened else view
        return self._view[1]

    def view_after(self, live_index: int) -> tuple[View[Any], str]:
        return self.table.ledger.view_after("" if self.screened else self.person, live_index)

    async def send(self, request: Request) -> Sequence[str]:
        """Carry a request out, or raise a Refusal. Returns an answer or warnings, for this person alone."""
        if isinstance(request.move, Errand):
            return await vetted(request.move, self.view).run(self)
        answer = self.commands.answer(request)
        return await self.table.submit(self.person, request) if answer is None else answer
