"""Noticing that the local terminal has gone."""

import asyncio
import select
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread


def on_hangup(end: Callable[[], object]) -> None:
    """Have the running loop call `end` when the terminal closes, or the process is asked to stop."""
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()
    for ending in (signal.SIGHUP, signal.SIGTERM):
        loop.add_signal_handler(ending, end)

    def watch() -> None:
        """Under `setsid` no signal comes, and Textual would read the dead terminal for ever."""
        terminal = select.poll()
        terminal.register(sys.stdin, select.POLLHUP)
        if any(events & select.POLLHUP for _, events in terminal.poll()):
            # The loop may have closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(end)

    Thread(target=watch, daemon=True).start()
