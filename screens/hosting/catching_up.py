"""What a returning person missed, in a box that never gets in their way."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from matinee.hosting.notices import Missed
from screens.dialogs.dialog import Reader
from screens.widgets.lines import wrap_all
from screens.widgets.story import story_text

# ctrl+c copies what has been selected in it.
_ITS_OWN_KEYS = ("up", "down", "pageup", "pagedown", "escape", "enter", "ctrl+c")


class CatchingUp(Reader, inherit_bindings=False):
    """Any key that it has no binding for closes it, and is passed on to the table."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)", "up", show=False, id="catching_up.up"),
        Binding("down", "scroll(1)", "down", show=False, id="catching_up.down"),
        Binding("pageup", "scroll(-8)", "page up", show=False, id="catching_up.page_up"),
        Binding("pagedown", "scroll(8)", "page down", show=False, id="catching_up.page_down"),
        Binding("enter,escape", "close", "carry on", id="catching_up.close"),
    ]

    def __init__(self, missed: Missed) -> None:
        gap = [""] * bool(missed.recap and missed.lines)
        lines: list[Text | str] = [*missed.recap, *gap, *map(story_text, missed.lines)]
        super().__init__(missed.title, lambda width: wrap_all(lines, width, 2))

    def before_input(self, event: events.Event) -> None:
        super().before_input(event)
        is_for_the_table = isinstance(event, events.Key) and event.key not in _ITS_OWN_KEYS
        if is_for_the_table or isinstance(event, events.Paste):
            self.close()
