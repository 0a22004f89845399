"""Finding lines in the story as one types."""

from collections.abc import Callable, Sequence
from itertools import islice

from matinee.commands.moves.looks import plain_line
from matinee.games.core.kinds import Option
from matinee.text import clean_line, fold
from screens.controller import Controller
from screens.dialogs.picker import Picker

_MOST_SHOWN = 100
_LONGEST_EXCERPT = 120


class StorySearch(Picker[int]):
    CSS_PATH = "console.tcss"

    def __init__(self, table: Controller, show_line: Callable[[int], None]) -> None:
        super().__init__("Find in the story, newest first", (), show_line)
        self._table = table
        self.editor.placeholder = "Type words to find"

    def matching(self, typed: str) -> Sequence[Option[int]]:
        lines = islice(self._table.view.story.search(typed), _MOST_SHOWN)
        lead_in = min(24, self.app.size.width // 4)
        return [Option(shown.position, _excerpt(plain_line(shown), typed, lead_in)) for shown in lines]


def _excerpt(line: str, words: str, lead_in: int) -> str:
    """A long line from just before its first match."""
    line = clean_line(line).removeprefix("* ")
    at = fold(line).find(next(iter(fold(words).split()), ""))
    return (line if at < 2 * lead_in else f"…{line[at - lead_in :]}")[:_LONGEST_EXCERPT]
