"""The top line of a screen that covers the table."""

from rich.text import Text

from screens.controller import Controller
from screens.widgets.lines import joined, spread


def banner(table: Controller, words: Text, width: int, corner: Text | str = "") -> Text:
    """Like the table's own header, it always says when this is the players' view."""
    mark = Text(" PLAYERS’ VIEW ", "banner") if table.session.screened else corner
    return spread(words, joined(mark, " ") if mark else "", width)
