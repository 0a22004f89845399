"""Sending a notice to an absent player whom a hosted table has awaited for a few minutes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from matinee.games.core.refusals import Refusal
from matinee.hosting import guest_book
from matinee.hosting.notice_sender import notice_text, send_notice
from matinee.storage.faults import explain
from matinee.storage.store import Change, Table

WAIT_SECONDS = 180.0
# Addresses are set by another process, so they are read afresh this often.
CHECK_SECONDS = 20.0


class Notifier:
    """One notice for each wait, however long it lasts and whether or not the host restarts."""

    def __init__(self, table: Table, warn_host: Callable[[str], None]) -> None:
        self._table, self._warn_host = table, warn_host
        # For each awaited person who has an address: since when they have been both awaited and absent.
        self._since: dict[str, float] = {}
        self._unsubscribe = table.subscribe(self._table_changed)
        self._task = asyncio.create_task(self._watch(), context=Context())

    async def close(self) -> None:
        self._unsubscribe()
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _watch(self) -> None:
        async with asyncio.TaskGroup() as sending:
            while True:
                # A guest book that cannot be read is reported when someone tries to join.
                with suppress(Refusal):
                    known = await asyncio.to_thread(guest_book.notice_addresses, self._table.about.uuid)
                    for invite, address in known:
                        if self._is_due(invite.person):
                            sending.create_task(self._send(invite, address))
                await asyncio.sleep(CHECK_SECONDS)

    def _is_due(self, person: str) -> bool:
        presence, now = self._table.presence, time.monotonic()
        if not self._is_awaited(person):
            self._end_wait(person)
            return False
        if person in presence.here or person not in self._since:
            self._since[person] = now
            return False
        return now - self._since[person] >= WAIT_SECONDS and not presence.place(person).notified

    async def _send(self, invite: guest_book.Invite, address: str) -> None:
        name = self._table.about.name
        self._mark(invite.person, notified=True)
        try:
            await send_notice(address, notice_text(invite.name, name))
        except Exception as error:
            self._warn_host(f"{invite.name} was not told that {name} awaits them. {explain(error)}")

    def _is_awaited(self, person: str) -> bool:
        ledger = self._table.ledger
        roster = ledger.state.roster
        playing = roster.role_of(person) in ("gm", "player") and not roster.paused
        return playing and ledger.rules.awaits(ledger.view(person))

    def _table_changed(self, change: Change) -> None:
        """A wait may end, and another begin, between two checks."""
        if change == "entry":
            for person in [each for each in self._since if not self._is_awaited(each)]:
                self._end_wait(person)

    def _end_wait(self, person: str) -> None:
        self._since.pop(person, None)
        self._mark(person, notified=False)

    def _mark(self, person: str, *, notified: bool) -> None:
        presence = self._table.presence
        if presence.place(person).notified != notified:
            presence.place(person).notified = notified
            presence.keep_soon()
