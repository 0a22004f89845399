"""A field that picks from a long list by a few typed letters."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Malformed
from matinee.text import ranked, shortened
from screens.widgets.editor import Editor
from screens.widgets.fields import Field, Options, options_now, same_value
from screens.widgets.layout import Hint, Lines, fit, joined, window_on, wrap
from screens.widgets.picker import Item, item_lines

_LIST_ROWS = 5


class PickField(Field):
    """`value` lists what was picked. Enter or a comma takes the lit match; backspace drops the last pick.

    With `most=1` a new pick replaces the old. `invent` turns text that is no option into one, or gives None.
    """

    def __init__(
        self,
        label: str,
        options: Options,
        value: Sequence[Any] = (),
        help: str = "",
        *,
        most: int = 24,
        repeats: bool = False,
        blank: str = "type a few letters",
        invent: Callable[[str], Option | None] = lambda _: None,
    ) -> None:
        super().__init__(label, help)
        self._options, self._most, self._repeats = options, most, repeats
        self._blank, self._invent = blank, invent
        self._picked = list(value)
        self._invented: list[Option[Any]] = []
        self.editor = Editor()
        self._lit = 0

    @property
    def picked(self) -> list[Option[Any]]:
        """The picks that are still on offer."""
        options = [*options_now(self._options), *self._invented]
        found = (next((each for each in options if same_value(each, value)), None) for value in self._picked)
        return [option for option in found if option]

    @property
    def value(self) -> list[Any]:
        return [option.value for option in self.picked]

    @value.setter
    def value(self, values: Sequence[Any]) -> None:
        self._picked = list(values)

    def matches(self) -> list[Option[Any]]:
        if not self.editor.text:
            return []
        taken = () if self._repeats or self._most == 1 else self.value
        offered = [option for option in options_now(self._options) if option.value not in taken]
        invented = self._invent(self.editor.text.strip()) if self.editor.text.strip() else None
        return ranked(self.editor.text, offered, lambda option: option.label) + (
            [invented] if invented else []
        )

    def draw(self, width: int, focused: bool) -> Lines:
        picks = Text(", ".join(option.label for option in self.picked))
        if not focused:
            return wrap(picks, width) if picks else [Text("none", "dim")]
        lines = wrap(picks + Text(" " if self._most == 1 else ", "), width) if picks else [Text()]
        if width - lines[-1].cell_len < 12:
            lines.append(Text())
        ghost = "" if self.editor.text or picks else self._blank
        gap = " " if lines[-1] and not lines[-1].plain.endswith(" ") else ""
        typing = self.editor.draw(width - lines[-1].cell_len - len(gap), ghost=ghost)[0]
        lines[-1] = joined(lines[-1], gap, typing)
        lines = [fit(line, width, "field") for line in lines]
        if not self.editor.text:
            return lines
        listing = item_lines([Item(*option) for option in self.matches()], self._lit, width)
        return lines + (
            window_on(listing, self._lit, self._lit, _LIST_ROWS)[0] or [Text("No match.", "warn")]
        )

    def press(self, key: str) -> bool:
        typing = bool(self.editor.text)
        if typing and key in ("up", "down"):
            self._lit = (self._lit + (1 if key == "down" else -1)) % max(1, len(self.matches()))
        elif typing and key in ("enter", ","):
            self.settle()
        elif typing and key == "escape":
            self.editor.set("")
        elif not typing and key in ("backspace", "ctrl+u", ","):
            self._picked = {"backspace": self.value[:-1], "ctrl+u": [], ",": self.value}[key]
        elif self.editor.press(key):
            self._lit = 0
        else:
            return False
        return True

    def click(self, option: int) -> None:
        self._lit = option
        self.settle()

    def hints(self) -> Sequence[Hint]:
        if self.editor.text:
            return [("enter", "take"), ("↑↓", "move")]
        return [(" ", "list"), *([("backspace", "drop")] if self.picked else [])]

    def restore(self, value: Any) -> None:
        if isinstance(value, list):
            self._picked = value[: self._most]

    def settle(self) -> None:
        typed, matches = self.editor.text.strip(), self.matches()
        if typed and not matches:
            raise Malformed(f"Nothing on the list for {self.label} matches “{shortened(typed)}”.")
        if matches:
            option = matches[min(self._lit, len(matches) - 1)]
            if option not in options_now(self._options):
                self._invented.append(option)
            self._picked = [*self.value, option.value][-self._most :]
        self.editor.set("")
        self._lit = 0
