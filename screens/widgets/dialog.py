"""Layers of the window: pages, and the boxes that open over them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from screens.widgets.editor import Editor
from screens.widgets.layout import Hint, Lines, wrap, wrap_all

if TYPE_CHECKING:
    from screens.window import Window

SCROLL_KEYS = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -8, "pagedown": 8, " ": 8}


class Layer:
    """Something that is drawn and takes keys, strictly in the order that they were typed.

    A key is its character, or a name such as "enter", "escape", "tab", "up", "f2" or "ctrl+r". A Refusal
    raised while handling one lands in `error`, and nothing else changes.
    """

    window: "Window"
    error = ""

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        return ()

    async def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Layers with nowhere to type ignore a paste."""

    async def click(self, tag: str, value: str) -> None:
        """Text whose style holds the word `@tag:value` was clicked."""
        if tag == "press":
            await self.press(" " if value == "space" else value)

    async def scroll(self, direction: int, tags: dict[str, str]) -> None:
        await self.press("down" if direction > 0 else "up")


class Page(Layer):
    """Fills the window, but for the line of hints."""

    # The theme for someone who has not chosen one.
    mood = "dark"

    @property
    def notice(self) -> str:
        """A word for this person, which is shown in the top box while one is open."""
        return ""

    async def press_anywhere(self, key: str) -> bool:
        """Keys that work even while a dialog is open. Returns whether this was one."""
        return False

    async def leave(self) -> None:
        """The page is being replaced, or the window is closing."""


class Dialog(Layer):
    """A box as tall as its lines, which `draw` must keep within `height`."""

    title = ""
    # The box's width where the window has room.
    width = 76
    # Whether the box takes all of the height, whatever its lines need.
    tall = False
    # Whether it takes the whole window, with no box.
    bare = False
    # Whether it sits at the bottom, to leave the stage in sight.
    low = False
    foot = ""

    def hints(self) -> Sequence[Hint]:
        return [("escape", "close")]

    async def press(self, key: str) -> None:
        if key == "escape":
            self.close()

    def close(self) -> None:
        self.window.close(self)


class Reader(Dialog):
    """Text to scroll through: fixed lines, or a function from a width to lines."""

    def __init__(
        self, title: str, lines: Sequence[Text | str] | Callable[[int], Lines], width: int = 84
    ) -> None:
        self.title, self.width, self._lines = title, width, lines
        self.top = 0

    def draw(self, width: int, height: int) -> Lines:
        lines = self._lines(width) if callable(self._lines) else wrap_all(self._lines, width)
        self.top = max(0, min(self.top, len(lines) - height))
        self.foot = "↓ more" if self.top + height < len(lines) else ""
        return lines[self.top : self.top + height]

    def hints(self) -> Sequence[Hint]:
        return [*([("↑↓", "scroll")] if self.foot or self.top else []), ("enter", "close")]

    async def press(self, key: str) -> None:
        if key in SCROLL_KEYS:
            self.top += SCROLL_KEYS[key]
        elif key in ("escape", "enter", "q"):
            self.close()


class Confirm(Dialog):
    width = 60
    foot = "y yes · n no"

    def __init__(self, question: str, agree: Callable[[], Awaitable[object]]) -> None:
        self._question, self._agree = question, agree

    def draw(self, width: int, height: int) -> Lines:
        return wrap(self._question, width)[:height]

    def hints(self) -> Sequence[Hint]:
        return [("y", "yes"), ("n", "no")]

    async def press(self, key: str) -> None:
        if key in ("y", "Y", "enter", "n", "N", "escape"):
            self.close()
        if key in ("y", "Y", "enter"):
            await self._agree()


class Ask(Dialog):
    """One line of text. `answer` closes the box when it is content, or raises a Refusal."""

    width = 64

    def __init__(
        self, title: str, question: str, answer: Callable[["Ask", str], Awaitable[object]], text: str = ""
    ) -> None:
        self.title, self.question, self._answer = title, question, answer
        self.editor = Editor(text)

    def draw(self, width: int, height: int) -> Lines:
        rows = self.editor.draw(width, 3)
        for row in rows:
            row.stylize_before("field")
        return [*wrap(self.question, width), *rows][-height:]

    def hints(self) -> Sequence[Hint]:
        return [("enter", "done"), ("escape", "cancel")]

    def paste(self, text: str) -> None:
        self.editor.insert(text)

    async def press(self, key: str) -> None:
        if key == "enter":
            await self._answer(self, self.editor.text)
        elif not self.editor.press(key):
            await super().press(key)
