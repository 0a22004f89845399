"""Keeping short and rare the pauses that stop every seat at once."""

import asyncio
import gc
import sys
import time
from contextvars import Context

_CHECK_SECONDS = 1
_IDLE_SHARE_OF_PROCESSOR = 0.005
# A full garbage collection is due after so many small ones, and a host that is never idle has it anyway.
_DUE, _OVERDUE = 10, 300
# A closed app's megabytes are freed only by a full collection.
_MOST_CLOSED_APPS = 6


class FullCollections:
    """Each takes about 10 ms a seat, so they wait for a moment when nobody is doing anything."""

    def __init__(self) -> None:
        self.closed_apps = 0

    def consider(self, *, idle: bool) -> None:
        if (idle and gc.get_count()[2] >= _DUE) or self.closed_apps >= _MOST_CLOSED_APPS:
            self.closed_apps = 0
            gc.collect()

    def watch(self) -> None:
        def check() -> None:
            self.consider(idle=time.process_time() - before < _CHECK_SECONDS * _IDLE_SHARE_OF_PROCESSOR)
            self.watch()

        before = time.process_time()
        asyncio.get_running_loop().call_later(_CHECK_SECONDS, check, context=Context())


full_collections = FullCollections()


def keep_pauses_short() -> None:
    """Call once code and tables are loaded. Garbage collections then pass them by."""
    # While a thread works for one table, the event loop waits this long at each of its turns.
    sys.setswitchinterval(0.0002)
    gc.collect()
    gc.freeze()
    gc.set_threshold(2_000, 1, _OVERDUE)
    full_collections.watch()
