"""What a table knows of its people outside its file: who is here or typing, and how each left things."""

import asyncio
import time
from collections import Counter, UserDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Struct

from matinee.storage.remembered import recall, remember
from matinee.text import fold

TYPING_SECONDS = 30
_KEEP_AFTER_SECONDS = 2
# One thread, so that writes land in order and a slow disk holds up nobody's keys.
_WRITER = ThreadPoolExecutor(1)


class Place(Struct):
    """What is remembered of a person between visits, such as drafts and how far they have read."""

    drafts: dict[str, Any] = {}
    # A guest's window preferences.
    look: dict[str, Any] = {}
    bell: bool = False
    # The newest entry that they surely saw, and when. A dead connection goes on taking frames for a while.
    seen: int = 0
    seen_at: float = 0
    # Whether they have been sent a notice of what the table now awaits of them.
    notified: bool = False


class Drafts(UserDict[str, Any]):
    """A person's unsent line and unfinished forms, as JSON values. They outlive a connection."""

    def __init__(self, place: Place, written: Callable[[], None]) -> None:
        self.data, self._written = place.drafts, written

    def __setitem__(self, name: str, draft: object) -> None:
        super().__setitem__(name, draft)
        self._written()

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        self._written()


class Presence:
    def __init__(self, table_uuid: str, changed: Callable[[], None]) -> None:
        # Each with the timer that ends it, so that a line left half-written does not show for ever.
        self._typing: dict[str, asyncio.TimerHandle] = {}
        self._connections: Counter[str] = Counter()
        self._changed = changed
        self._name = "places-" + "".join(filter(str.isalnum, fold(table_uuid)))
        self._places: dict[str, Place] = {}
        for person, place in recall(self._name).items():
            with suppress(msgspec.ValidationError):
                self._places[person] = msgspec.convert(place, Place)
        self._kept = deepcopy(self._places)
        self._timer: asyncio.TimerHandle | None = None
        self._writing: Future[None] | None = None

    @property
    def here(self) -> set[str]:
        return set(+self._connections)

    @property
    def typing(self) -> set[str]:
        return set(self._typing)

    def arrive(self, person: str) -> None:
        self._connections[person] += 1
        self._changed()

    def leave(self, person: str) -> None:
        self._connections[person] -= 1
        self.set_typing(person, False)
        self._keep()
        self._changed()

    def set_typing(self, person: str, typing: bool) -> None:
        if timer := self._typing.pop(person, None):
            timer.cancel()
        if typing:
            self._typing[person] = _later(TYPING_SECONDS, lambda: self.set_typing(person, False))
        if typing != bool(timer):
            self._changed()

    def place(self, person: str) -> Place:
        return self._places.setdefault(person, Place())

    def drafts(self, person: str) -> Drafts:
        return Drafts(self.place(person), self.keep_soon)

    def caught_up(self, person: str, entry: int) -> None:
        """The person is known to be looking. Their place is written soon, in case the host is killed."""
        place = self.place(person)
        place.seen, place.seen_at = entry, time.time()
        self.keep_soon()

    def keep_soon(self) -> None:
        """Save every person's `Place` shortly, without waiting for the disk."""
        self._timer = self._timer or _later(_KEEP_AFTER_SECONDS, self._keep)

    def keep_drafts(self) -> None:
        """Return once every place is on disk."""
        self._keep()
        if self._writing:
            self._writing.result()

    def _keep(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        places = {person: place for person, place in self._places.items() if place != Place()}
        if places != self._kept:
            self._kept = deepcopy(places)
            self._writing = _WRITER.submit(remember, self._name, msgspec.to_builtins(self._kept))


def _later(seconds: float, action: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, action, context=Context())
