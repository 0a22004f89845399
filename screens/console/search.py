"""Finding lines in the story as one types."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from matinee.commands.moves.looks import plain_line
from matinee.text import clean_line, fold
from screens.table.panes import STORY
from screens.widgets.picker import Item, Picker

if TYPE_CHECKING:
    from screens.table.page import TablePage

_MOST_SHOWN = 100
_LEAD_IN = 24


class StorySearch(Picker):
    width = 110
    invitation = "Type words to find. Case and accents are ignored"

    def __init__(self, page: "TablePage") -> None:
        super().__init__("Find in the story, newest first", (), self._jump)
        self._page = page
        self._found: tuple[str | None, list[Item]] = (None, [])

    def matches(self) -> Sequence[Item]:
        words = self.editor.text
        if self._found[0] != words:
            lines = islice(self._page.chair.view.story.search(words), _MOST_SHOWN)
            self._found = words, [Item(shown.position, _excerpt(plain_line(shown), words)) for shown in lines]
        return self._found[1]

    def _jump(self, position: int) -> None:
        page = self._page
        page.typing, page.panes.current = False, STORY
        page.panes.story.jump_to(page.chair.view.story, position)
        page.chair.refresh()


def _excerpt(line: str, words: str) -> str:
    """A long line from just before its first match."""
    line = clean_line(line).removeprefix("* ")
    at = fold(line).find(next(iter(fold(words).split()), ""))
    return line[:200] if at < 2 * _LEAD_IN else "…" + line[at - _LEAD_IN :][:200]
