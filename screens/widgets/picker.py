"""A list that narrows as one types."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from matinee.text import fold, ranked
from screens.widgets.dialog import Dialog
from screens.widgets.editor import Editor
from screens.widgets.layout import Hint, Lines, filled, fit, joined, spread, window_on, wrap


class Item(NamedTuple):
    value: Any
    label: str
    note: str = ""
    # Shown at the right edge: a key, say.
    corner: str = ""


def item_lines(items: Sequence[Item], chosen: int, width: int) -> Lines:
    """Labels in one column and notes in the next, with the chosen line lit and marked."""
    column = min(max((Text(item.label).cell_len for item in items if item.note), default=0), width * 3 // 5)
    lines = []
    for index, item in enumerate(items):
        label = fit(item.label, column) if item.note else item.label
        note = (f"  {item.note}" if item.note else "", "" if index == chosen else "dim")
        line = spread(joined("› " if index == chosen else "  ", label, note), item.corner, width)
        line.stylize(f"{'selected' if index == chosen else ''} @item:{index}")
        lines.append(line)
    return lines


class Picker(Dialog):
    invitation = "Type to narrow the list"

    def __init__(
        self, title: str, items: Sequence[Item], choose: Callable[[Any], Awaitable[object] | None]
    ) -> None:
        self.title, self._items, self._choose = title, items, choose
        self.editor = Editor()
        self.chosen = self.top = 0

    def matches(self) -> Sequence[Item]:
        typed = self.editor.text.lstrip("/")
        named = ranked(typed, self._items, lambda item: item.label)
        return named + [item for item in self._items if item not in named and fold(typed) in fold(item.note)]

    def box(self, width: int) -> Text:
        return fit(
            self.editor.draw(width, ghost="" if self.editor.text else f" {self.invitation}")[0],
            width,
            "field",
        )

    def draw(self, width: int, height: int) -> Lines:
        items = self.matches()
        lines = item_lines(items, self.chosen, width) or [Text("  Nothing matches.", "dim")]
        # The lit item's note again, whole, where the list has had to cut some.
        cut = height > 8 and any(
            item.note and item.note not in line.plain for item, line in zip(items, lines, strict=False)
        )
        note = (
            [Text("─" * width, "border"), *filled(wrap(items[self.chosen].note, width), width, 2)]
            if cut
            else []
        )
        shown, self.top = window_on(lines, self.chosen, self.chosen, height - 1 - len(note), self.top)
        self.foot = "↓ more" if self.top + len(shown) < len(lines) else ""
        return [self.box(width), *shown, *note]

    def hints(self) -> Sequence[Hint]:
        return [("enter", "choose"), ("↑↓", "move"), ("escape", "close")]

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self.chosen = 0

    async def press(self, key: str) -> None:
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
        if key in steps:
            self.chosen = max(0, min(self.chosen + steps[key], len(self.matches()) - 1))
        elif key == "enter" and (matches := self.matches()):
            self.close()
            if (pending := self._choose(matches[min(self.chosen, len(matches) - 1)].value)) is not None:
                await pending
        elif self.editor.press(key):
            self.chosen = 0
        else:
            await super().press(key)

    async def click(self, tag: str, value: str) -> None:
        if tag == "item":
            self.chosen = int(value)
            await self.press("enter")
        else:
            await super().click(tag, value)
