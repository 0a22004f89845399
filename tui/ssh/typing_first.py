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

_typing: set[App[None]] = set()
_waiting_since: WeakKeyDictionary[App[object], float] = WeakKeyDictionary()


@contextmanager
def going_first(app: App[None]) -> Iterator[None]:
    _typing.add(app)
    try:
        yield
    finally:
        _typing.remove(app)


def must_wait(app: App[object]) -> bool:
    now = time.process_time()
    if _typing and app not in _typing and now < _waiting_since.setdefault(app, now) + LONGEST_WAIT_SECONDS:
        return True
    _waiting_since.pop(app, None)
    return False
