"""Hosting with nobody at this terminal, as a service does."""

import asyncio
import os
import queue
import shlex
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from matinee.hosting.host_key import host_fingerprint
from matinee.hosting.routes import Route
from matinee.storage.store import Table
from matinee.text import clean, listed
from tui.ssh.pauses import keep_pauses_short
from tui.ssh.server import Server

_MOST_UNPRINTED = 1000


class _Notices:
    """Prints from a thread, so that a stalled terminal or a full pipe holds up no guest."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_UNPRINTED)
        self._thread = threading.Thread(target=self._print, daemon=True)
        self._thread.start()

    def say(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def say_with_time(self, news: str) -> None:
        self.say(f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {news}")

    def close(self) -> None:
        self.say(None)
        self._thread.join(1)

    def _print(self) -> None:
        # Not print(), whose lock a stalled thread would still hold as Python exits.
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(sys.stdout.fileno(), f"{clean(line)}\n".encode(sys.stdout.encoding, "replace"))


async def serve(tables: Sequence[Table], route: Route) -> None:
    """Until ctrl+c, or a request to end."""
    notices, ended = _Notices(), asyncio.Event()
    server = Server(notices.say_with_time, notices.say_with_time)
    if sys.platform != "win32":
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # nohup asks that a closed terminal be ignored.
            if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(ending, ended.set)
    try:
        for table in tables:
            table.on_trouble(notices.say_with_time)
            route = await server.open(table, route)
        keep_pauses_short()
        notices.say("\n".join(_opening(tables, route)))
        await ended.wait()
    finally:
        await asyncio.gather(*map(server.release, tables))
        for table in tables:
            if trouble := await table.close():
                notices.say_with_time(trouble)
        notices.close()


def _opening(tables: Sequence[Table], route: Route) -> list[str]:
    host, port = route.advertised()
    name = shlex.quote(tables[0].about.name) if len(tables) == 1 else "TABLE"
    wider = " Use --route to let other computers join." if route.way == "local" else ""
    return [
        f"Hosting {listed(table.about.name for table in tables)}. Listening on {route.listening()}.",
        f"Invites give {host}, port {port}. {route.warning()}{wider}".rstrip(),
        f"Fingerprint: {host_fingerprint()}",
        f"Invite a friend:  matinee invite {name} THEIR-NAME",
        f"Take your seat:   matinee invite {name} YOUR-NAME --gm",
        "Press ctrl+c to stop.",
    ]
