"""What a returning person missed, in a box that never gets in their way."""

from collections.abc import Sequence

from matinee.hosting.notices import Missed
from screens.widgets.dialog import Reader
from screens.widgets.lines import Hint, wrap_all
from screens.widgets.story import story_text

_ITS_OWN_KEYS = ("up", "down", "pageup", "pagedown", "escape", "enter")


class CatchingUp(Reader):
    """Any key but its own closes it and goes on to the table."""

    def __init__(self, missed: Missed) -> None:
        super().__init__(missed.title, lambda width: wrap_all(map(story_text, missed.lines), width, 2), 72)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints()[:-1], ("enter", "carry on")]

    def paste(self, text: str) -> None:
        self.close()
        self.window.top.paste(text)

    async def press(self, key: str) -> None:
        if key in _ITS_OWN_KEYS:
            await super().press(key)
        else:
            self.close()
            await self.window.top.press(key)
