"""Help and the palette, both made from the definitions of the keys and the moves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from matinee.games.core.moves import Move, help_of
from screens.game import Action
from screens.widgets.dialog import Reader
from screens.widgets.layout import Hint, Lines, fit, flowed, joined, key_name, wrap
from screens.widgets.picker import Item, Picker

if TYPE_CHECKING:
    from screens.table.page import TablePage

ANYWHERE: Sequence[Hint] = (
    ("ctrl+p", "menu of all you can do"),
    ("f1", "help"),
    ("f3", "rules"),
    ("escape", "back"),
    ("ctrl+q", "quit; all is saved"),
)
IN_THE_PROMPT: Sequence[Hint] = (
    ("enter", "send"),
    ("/", "start a command"),
    ("tab", "complete, or next pane"),
    ("↑↓", "earlier lines"),
    ("ctrl+n", "new line"),
    ("pageup", "scroll the story"),
)
IN_THE_PANES: Sequence[Hint] = (
    ("enter", "narrate"),
    (" ", "answer the table"),
    ("1-4", "choose a pane"),
    ("j k", "move or scroll"),
)


def _key_block(heading: str, hints: Sequence[Hint], width: int) -> Lines:
    cells = [[fit(joined((f"{key_name(key):>6} ", "key"), label), 34)] for key, label in hints]
    return [Text(), Text(heading, "title"), *flowed(cells, width)]


class HelpReader(Reader):
    def __init__(self, page: "TablePage") -> None:
        super().__init__("Help", self._text)
        self._page = page

    def _text(self, width: int) -> Lines:
        page = self._page
        commands = page.chair.session.commands.allowed()
        actions = [each for each in page.actions if each.when(page.chair) and each.move in (None, *commands)]
        letters = [(each.key, each.label) for each in actions if len(each.key) == 1]
        specials = [(each.key, each.label) for each in actions if len(each.key) > 1]
        lines = [
            *wrap(page.screen.introduction, width),
            *_key_block("Keys, outside the prompt (Esc leaves it)", [*letters, *IN_THE_PANES], width),
            *_key_block("In the prompt", IN_THE_PROMPT, width),
            *_key_block("Anywhere", [*specials, *ANYWHERE], width),
            Text(),
            Text("Commands (/help WORD explains one)", "title"),
        ]
        column = max(len(move.word) for move in commands) + 3
        for move in commands:
            lines += wrap(joined((f"/{move.word}".ljust(column), "key"), help_of(move)), width, column)
        return lines


class Palette(Picker):
    width = 124

    def __init__(self, page: "TablePage") -> None:
        self._page = page
        actions = [action for action in page.actions if action.offered(page.chair)]
        keys = {action.move: key_name(action.key) for action in reversed(actions)}
        items = [
            *(
                Item(move, move.word, help_of(move), keys.get(move, ""))
                for move in page.chair.session.commands.offers()
            ),
            *(Item(each, each.label, "", key_name(each.key)) for each in actions if each.move is None),
        ]
        super().__init__("Menu", items, self._run)

    async def _run(self, chosen: Action | type[Move]) -> None:
        await (self._page.run(chosen) if isinstance(chosen, Action) else self._page.chair.start(chosen))
