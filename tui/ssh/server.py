"""The SSH server: one listening port, the tables behind it, and who is sitting at each."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from matinee.games.core.refusals import Illegal
from matinee.hosting.notifier import Notifier
from matinee.hosting.routes import Route, remember_route
from matinee.hosting.turn_timer import TurnTimer
from matinee.session import Session
from matinee.storage.store import Change, Table
from matinee.text import shortened
from tui.ssh import door
from tui.ssh.caller import Caller
from tui.ssh.export import Exports, format_asked
from tui.ssh.full_screen import play_full_screen
from tui.ssh.line_by_line import LineByLine
from tui.ssh.link import Link
from tui.ssh.listener import Listener, bound_sockets

_CLOSING = "The host has closed the table. Everything is saved, and the same line brings you back next time."
_CLOSING_SECONDS = 1
_CAUSES = {
    errno.EADDRINUSE: "another program, perhaps another Matinee, has that port. Choose another",
    errno.EADDRNOTAVAIL: "that is not an address of this machine",
    errno.EACCES: "ports below 1024 are for the system. Choose a higher one",
}


class Server:
    def __init__(
        self, announce: Callable[[str], None] = lambda _: None, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        """`announce` hears of each coming and going, and `warn` of what went wrong. Neither may block."""
        self._announce, self._warn = announce, warn
        self._exports = Exports(warn)
        self._notifiers: dict[Table, Notifier] = {}
        self._route: Route | None = None
        self._listener: Listener | None = None
        # By UUID, each with the way to stop following it.
        self._tables: dict[str, tuple[Table, Callable[[], None]]] = {}
        self._turn_timers: dict[Table, TurnTimer] = {}
        self._callers: list[Caller] = []
        self._seated: dict[tuple[Table, str], Caller] = {}

    def route_of(self, table: Table) -> Route | None:
        return self._route if table.about.uuid in self._tables else None

    @property
    def guests(self) -> int:
        return len(self._seated)

    async def open(self, table: Table, route: Route) -> Route:
        """Serve a table. A new route applies to every table, and guests already here stay."""
        uuid = table.about.uuid
        if table.ledger.seed is not None:
            raise Illegal("With --seed the dice can be predicted. Open the table without it to host.")
        if uuid in self._tables and self._tables[uuid][0] is not table:
            raise Illegal(f"{table.path} is a copy of {self._tables[uuid][0].path}. Host one or the other.")
        if (old := self._route) != route:
            try:
                await self._listen(route)
            except Illegal:
                if old and self._listener is None:
                    await self._listen(old)
                raise
        if uuid not in self._tables:
            self._tables[uuid] = table, table.subscribe(partial(self._dismiss_the_removed, table))
            self._turn_timers[table] = TurnTimer(table)
            self._notifiers[table] = Notifier(table, self._warn)
        assert self._route is not None
        for each in self._tables:
            await asyncio.to_thread(remember_route, each, self._route)
        return self._route

    async def release(self, table: Table) -> None:
        """Disconnect a table's guests. The port closes with the last table."""
        if self.route_of(table) is None:
            return
        _, unsubscribe = self._tables.pop(table.about.uuid)
        unsubscribe()
        self._turn_timers.pop(table).stop()
        leaving = [caller for (where, _), caller in self._seated.items() if where is table]
        if not self._tables:
            await self._stop_listening()
            leaving = list({*leaving, *self._callers})
        for caller in leaving:
            caller.dismiss(_CLOSING)
        await asyncio.gather(self._notifiers.pop(table).close(), *map(_see_off, leaving))

    async def _listen(self, route: Route) -> None:
        hosts = route.listens_on()
        route.advertised()
        await self._stop_listening()
        try:
            sockets = await asyncio.to_thread(bound_sockets, hosts, route.port)
        except (OSError, UnicodeError) as error:
            raise Illegal(
                f"Matinee cannot listen on {shortened(route.listening(), 80)}: {_cause(error)}."
            ) from None
        self._listener = Listener(sockets, partial(Caller, self._callers, self._visit))
        self._route = replace(route, port=self._listener.port)

    async def _stop_listening(self) -> None:
        listener, self._listener, self._route = self._listener, None, None
        if listener:
            await listener.close()

    async def _visit(self, caller: Caller, link: Link) -> int:
        format_name = link.command and format_asked(link.command)
        invite = await door.identify(caller, link, self._tables)
        if invite.table_uuid not in self._tables:
            raise Illegal(door.NOT_HOSTED)
        table, person = self._tables[invite.table_uuid][0], invite.person
        caller.let_in()
        if format_name:
            await self._exports.send(link, table, person, format_name)
            return 0
        older, self._seated[table, person] = self._seated.get((table, person)), caller
        try:
            if older:
                older.dismiss("You have joined from somewhere else, so this connection has ended.")
                await older.left()
            await door.seat(table, invite)
            return await self._play(link, table, person)
        finally:
            if self._seated.get((table, person)) is caller:
                del self._seated[table, person]

    async def _play(self, link: Link, table: Table, person: str) -> int:
        name = table.ledger.state.roster.people[person].name
        self._announce(f"{name} joins {table.about.name}.")
        try:
            if link.term in ("", "dumb"):
                return 0 if await LineByLine(link, Session(table, person)).run() else 1
            await play_full_screen(link, Session(table, person))
            link.say("Everything is saved. The same line brings you back.")
            return 0
        finally:
            self._announce(f"{name} leaves {table.about.name}.")

    def _dismiss_the_removed(self, table: Table, change: Change) -> None:
        roster = table.ledger.state.roster
        for person in table.presence.here - {seat.person for seat in roster.seats.values()}:
            if caller := self._seated.get((table, person)):
                caller.dismiss("You no longer have a seat at this table.")


async def _see_off(caller: Caller) -> None:
    await caller.left()
    try:
        await asyncio.wait_for(caller.hung_up(), _CLOSING_SECONDS)
    except TimeoutError:
        caller.hang_up()


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no such address is known"
    number = error.errno or 0
    return _CAUSES.get(number, os.strerror(number).lower())
