"""What a table knows of its people for the moment only: who is here, who is typing, and their drafts."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from matinee.files.remembered import recall, remember
from matinee.text import fold


class Presence:
    def __init__(self, table_uuid: str, changed: Callable[[], None]) -> None:
        self.typing: set[str] = set()
        self._connections: Counter[str] = Counter()
        self._changed = changed
        self._drafts_name = "drafts-" + "".join(filter(str.isalnum, fold(table_uuid)))
        self._drafts = {
            person: drafts for person, drafts in recall(self._drafts_name).items() if isinstance(drafts, dict)
        }

    @property
    def here(self) -> set[str]:
        return set(+self._connections)

    def arrive(self, person: str) -> None:
        self._connections[person] += 1
        self._changed()

    def leave(self, person: str) -> None:
        self._connections[person] -= 1
        self.typing.discard(person)
        self.keep_drafts()
        self._changed()

    def set_typing(self, person: str, typing: bool) -> None:
        if typing != (person in self.typing):
            self.typing ^= {person}
            self._changed()

    def drafts(self, person: str) -> dict[str, Any]:
        """A person's unsent line and unfinished forms, as JSON values. They outlive a connection."""
        return self._drafts.setdefault(person, {})

    def keep_drafts(self) -> None:
        kept = {person: drafts for person, drafts in self._drafts.items() if drafts}
        if kept != recall(self._drafts_name):
            remember(self._drafts_name, kept)
