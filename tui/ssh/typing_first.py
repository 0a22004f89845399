"""A typed letter is painted before other seats' frames.

It takes dozens of turns of the event loop to reach its screen, and would wait for a frame in each of them.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from textual.app import App

# However much others type, a frame waits no longer. In processor time, so that it holds on a busy machine.
LONGEST_WAIT_SECONDS = 0.08
# An idle process uses no processor time, so the clock ends the wait too.
_SLOWER_BY_THE_CLOCK = 4

_typing: set[App[None]] = set()
_waiting_since: WeakKeyDictionary[App[object], tuple[float, float]] = WeakKeyDictionary()


@contextmanager
def going_first(app: App[None]) -> Iterator[None]:
    _typing.add(app)
    try:
        yield
    finally:
        _typing.remove(app)


def must_wait(app: App[object]) -> bool:
    if _typing and app not in _typing:
        worked, now = time.process_time(), time.monotonic()
        worked_then, then = _waiting_since.setdefault(app, (worked, now))
        if max(worked - worked_then, (now - then) / _SLOWER_BY_THE_CLOCK) < LONGEST_WAIT_SECONDS:
            return True
    _waiting_since.pop(app, None)
    return False
