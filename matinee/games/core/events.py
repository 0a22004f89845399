"""Events: the outcomes that a table's file holds."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from matinee.games.core.story import Line


class Event(Struct, frozen=True, forbid_unknown_fields=True, tag_field="event"):
    """Something that happened. A subclass names its own `tag`, which is part of the file format.

    An event holds its outcome and copies of the names that it speaks of. It draws and judges nothing, so
    a table reads the same after a rule is corrected.
    """

    # Which part of the table's state `apply` takes and returns.
    part: ClassVar[Literal["game", "desk", "roster"]] = "game"

    def apply(self, state: Any) -> Any:
        return state

    def lines(self) -> Sequence[Line]:
        return ()
