"""Help, made from the definitions of the keys and the moves."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from matinee.commands.help import first_steps
from matinee.games.core.game import game_of
from matinee.games.core.moves import Move, help_of
from screens.actions import Action
from screens.controller import Controller
from screens.dialogs.help import Help
from screens.widgets.lines import Lines, fit, flowed, joined, wrap

# A key as it is shown, and what it does.
Hint = tuple[str, str]

ANYWHERE: Sequence[Hint] = (
    ("ctrl+p", "menu of all you can do"),
    ("F1", "help"),
    ("F3", "rules"),
    ("esc", "back"),
    ("ctrl+c", "copy, clear; twice quits"),
    ("ctrl+q", "quit; all is saved"),
)
IN_THE_PROMPT: Sequence[Hint] = (
    ("enter", "send"),
    ("/", "start a command"),
    ("tab", "complete, or next pane"),
    ("↑↓", "earlier lines"),
    ("ctrl+n", "new line"),
    ("ctrl+_", "undo typing"),
    ("pgup", "scroll the story"),
)
AT_THIS_MACHINE: Sequence[Hint] = (("ctrl+o", "write in $EDITOR"), ("ctrl+z", "suspend"))
IN_THE_PANES: Sequence[Hint] = (
    ("enter", "narrate"),
    ("space", "answer the table"),
    ("1-4", "choose a pane"),
    ("j k", "move or scroll"),
)


def key_block(heading: str, hints: Sequence[Hint], width: int) -> Lines:
    cells = [[fit(joined((f"{key:>6} ", "key"), label), 34)] for key, label in dict.fromkeys(hints)]
    return [Text(), *wrap(Text(heading, "title"), width), *flowed(cells, width)]


class TableHelp(Help):
    """What to do first, then the game in brief, the keys and the commands."""

    def __init__(self, table: Controller, keys: Sequence[tuple[str, Action[Any]]], *, typing: bool) -> None:
        super().__init__(self._lines)
        self._view, self._commands, self._typing = table.view, table.session.commands.allowed(), typing
        self._local = table.app.local
        self._keys = [
            (key, each) for key, each in keys if each.when(table) and each.move in (None, *self._commands)
        ]

    def _lines(self, width: int) -> Lines:
        game = game_of(self._view)
        return [
            *self._first_steps(width),
            Text(),
            Text(f"How {game.listing.title} plays", "title"),
            *wrap(game.introduction, width),
            *wrap(Text("F3 has the rules. Here, g explains Matinee's own words.", "dim"), width),
            *self._key_blocks(width),
            Text(),
            *wrap(Text("Commands (/help WORD gives an example)", "title"), width),
            *_columns([(f"/{move.word}", help_of(move)) for move in self._commands], width),
        ]

    def _first_steps(self, width: int) -> Lines:
        start = first_steps(self._view, self._commands)
        rows = [("type" if self._typing else "enter", start.writing)] if start.writing else []
        if start.choosing:
            rows.insert(0, ("1, enter" if self._typing else "space", "take a numbered choice"))
        rows += [(self._way_to(step.move), step.purpose) for step in start.steps]
        return [
            *wrap(Text(start.role, "title"), width),
            *(wrap(f"Now: {start.awaited}", width) if start.awaited else ()),
            *_columns([*rows, ("ctrl+p", "menu of all you can do")], width),
        ]

    def _way_to(self, move: type[Move]) -> str:
        """A key that works from where the person is, or else the command."""
        keys = (key for key, each in self._keys if each.move is move)
        key = min(keys, key=lambda key: (len(key) > 1) != self._typing, default=f"/{move.word}")
        return f"esc, {key}" if self._typing and len(key) == 1 else key

    def _key_blocks(self, width: int) -> Lines:
        letters = [(key, each.label) for key, each in self._keys if len(key) == 1]
        specials = [(key, each.label) for key, each in self._keys if len(key) > 1]
        return [
            *key_block("Keys, outside the prompt (Esc leaves it)", [*letters, *IN_THE_PANES], width),
            *key_block("In the prompt, where you type", IN_THE_PROMPT, width),
            *key_block("Anywhere", [*specials, *ANYWHERE, *(AT_THIS_MACHINE if self._local else ())], width),
        ]


def _columns(rows: Sequence[Hint], width: int) -> Lines:
    column = max(len(key) for key, _ in rows) + 2
    return [
        line for key, text in rows for line in wrap(joined((key.ljust(column), "key"), text), width, column)
    ]
