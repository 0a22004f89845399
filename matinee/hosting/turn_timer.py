"""Goes on without an absent player, once a hosted table has waited as long as its deadline."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from matinee.commands.moves.people import HOST
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Refusal
from matinee.storage.store import Change, Table

# It polls, since the event loop's timers stand still while the machine sleeps.
_SECONDS_BETWEEN_CHECKS = 10
# Time to come back after a dropped connection, or after the host restarts.
GRACE_SECONDS = 60


class TurnTimer:
    def __init__(self, table: Table, clock: Callable[[], float] = time.time) -> None:
        """`clock` gives seconds since 1970, as the table's entries do."""
        self._table, self._clock = table, clock
        self._started = self._moved_at = clock()
        self._entries_read = 0
        self._here = table.presence.here
        self._left_at: dict[str, float] = {}
        self._unsubscribe = table.subscribe(self._note_leavers)
        self._task = asyncio.create_task(self._run(), context=Context())

    def stop(self) -> None:
        self._unsubscribe()
        self._task.cancel()

    async def check(self) -> None:
        """Pass the turn, if it is time to."""
        ledger = self._table.ledger
        deadline = ledger.rules.deadline(ledger.state.game)
        if not deadline or ledger.state.roster.paused or self._clock() < self._last_move() + deadline:
            return
        if self._clock() < self._started + GRACE_SECONDS:
            return
        if move := ledger.rules.missed_deadline(ledger.state.game, self._connected(), ledger.entries):
            # Someone has moved meanwhile, or the disk is full. The next check tries again.
            with suppress(Refusal):
                await self._table.submit(HOST, Request(move))

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            await self.check()

    def _last_move(self) -> float:
        """When the wait began.

        Talk does not restart it, or asking where someone is would extend their deadline.
        """
        if self._entries_read != self._table.ledger.entries:
            self._entries_read = self._table.ledger.entries
            self._moved_at = self._table.last_played(lambda entry: entry.kind != "talk") or self._moved_at
        return self._moved_at

    def _connected(self) -> set[str]:
        """The characters of those who are here, or were a moment ago."""
        lately = {person for person, at in self._left_at.items() if self._clock() < at + GRACE_SECONDS}
        people = self._table.presence.here | lately
        return {each for person in people for each in self._table.ledger.view(person).me.characters}

    def _note_leavers(self, change: Change) -> None:
        before, self._here = self._here, self._table.presence.here
        self._left_at |= dict.fromkeys(before - self._here, self._clock())
