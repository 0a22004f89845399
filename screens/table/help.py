"""Help, made from the definitions of the keys and the moves."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.moves import Move, help_of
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
    return [Text(), Text(heading, "title"), *flowed(cells, width)]


def help_lines(
    introduction: str, keys: Sequence[Hint], commands: Sequence[type[Move]], width: int, *, local: bool
) -> Lines:
    letters, specials = (
        [each for each in keys if len(each[0]) == 1],
        [each for each in keys if len(each[0]) > 1],
    )
    lines = [
        *wrap(introduction, width),
        *key_block("Keys, outside the prompt (Esc leaves it)", [*letters, *IN_THE_PANES], width),
        *key_block("In the prompt", IN_THE_PROMPT, width),
        *key_block("Anywhere", [*specials, *ANYWHERE, *(AT_THIS_MACHINE if local else ())], width),
        Text(),
        Text("Commands (/help WORD explains one)", "title"),
    ]
    column = max(len(move.word) for move in commands) + 3
    for move in commands:
        lines += wrap(joined((f"/{move.word}".ljust(column), "key"), help_of(move)), width, column)
    return lines
