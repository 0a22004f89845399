"""Stepping back through the moves, to see the table as it stood after each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from matinee.games.core.refusals import Illegal
from screens.table.panes import Panes
from screens.widgets.dialog import Dialog
from screens.widgets.lines import Hint, Lines, joined, spread

if TYPE_CHECKING:
    from screens.table.page import TablePage

_STEPS = {"left": -1, "h": -1, "right": 1, "l": 1, "pageup": -10, "pagedown": 10}
_SCROLLS = {"up": -1, "k": -1, "down": 1, "j": 1}


class History(Dialog):
    bare = True

    def __init__(self, page: "TablePage") -> None:
        self._session = page.chair.session
        if not self._moves:
            raise Illegal("No move has been made yet.")
        self._panes = Panes(page.screen)
        self._index = max(0, self._moves - 2)

    @property
    def _moves(self) -> int:
        return self._session.table.ledger.live_moves

    def draw(self, width: int, height: int) -> Lines:
        if not self._moves:
            return [Text("Every move has been undone.")]
        self._index = max(0, min(self._index, self._moves - 1))
        view, summary = self._session.view_after(self._index)
        banner = joined((f" HISTORY {self._index + 1} of {self._moves} ", "banner"), f" {summary}")
        mark = Text(" PLAYERS’ VIEW " * self._session.screened, "banner")
        return [spread(banner, mark, width), *self._panes.draw(view, width, height - 1, focused=True)]

    def hints(self) -> Sequence[Hint]:
        return [
            ("left", "earlier"),
            ("right", "later"),
            ("home", "first"),
            ("1-4", "pane"),
            ("escape", "now"),
        ]

    async def press(self, key: str) -> None:
        if key in _STEPS or key in ("home", "end"):
            self._index = {"home": 0, "end": self._moves}.get(key, self._index + _STEPS.get(key, 0))
            self._index = max(0, min(self._index, self._moves - 1))
            self._panes.story.follow_end()
        elif key in ("1", "2", "3", "4"):
            self._panes.current = int(key)
        elif key in _SCROLLS and self._index < self._moves:
            self._panes.scroll(self._panes.current, self._session.view_after(self._index)[0], _SCROLLS[key])
        elif key in ("escape", "enter", "q"):
            self.close()
