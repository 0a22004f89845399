"""The commands that only the full screen has."""

from typing import Annotated

from matinee.games.core.kinds import Option, Pick
from matinee.games.core.moves import Arg, Look, Who
from themes import theme_names


class OpenConsole(Look, frozen=True):
    """Open the GM's console: every number, note and counter on one screen."""

    word = "console"
    who = Who.GM


class OpenHistory(Look, frozen=True):
    """Step back through the moves."""

    word = "history"


class ChooseLook(Look, frozen=True):
    """Choose your theme, ASCII and animation."""

    word = "theme"
    example = "/theme bust"
    theme: Annotated[str, Arg(Pick("theme", lambda _: [Option(name, name) for name in theme_names()]))] = ""


COMMANDS = (OpenConsole, OpenHistory, ChooseLook)
