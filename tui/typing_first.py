"""A guest's typed letter is painted before other seats start on anything long.

It takes dozens of turns of the event loop to reach its screen, and would wait for a frame in each of them.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual.app import App

# However much others type, a seat waits no longer.
LONGEST_WAIT_SECONDS = 0.1
_NAP_SECONDS = 0.001
# A letter that came during long work is read within so many turns. If they are quick, none was done in them.
_TURNS_TO_READ, _QUICK_SECONDS = 4, 0.002

# With none, nobody's letter can be waiting.
guests: set[App[None]] = set()
_typing: set[App[None]] = set()


@contextmanager
def going_first(app: App[None]) -> Iterator[None]:
    _typing.add(app)
    try:
        yield
    finally:
        _typing.remove(app)


async def wait_for_turn(app: App[Any]) -> None:
    """Returns when nobody else's letter is on its way, or waiting to be read."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while guests and app not in _typing and time.monotonic() < deadline:
        if _typing:
            await asyncio.sleep(_NAP_SECONDS)
            continue
        began = time.thread_time()
        for _ in range(_TURNS_TO_READ):
            await asyncio.sleep(0)
        if not _typing and time.thread_time() - began < _QUICK_SECONDS:
            return
