"""The fields of a form. Each holds a `value` that JSON can keep, so that a draft outlives a connection."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Malformed
from matinee.text import fold, ranked
from screens.widgets.editor import Editor
from screens.widgets.layout import Hint, Lines, fit, flowed, joined, wrap

# Options may be given as a function, so that they follow other fields and the table.
Options = Sequence[Option[Any]] | Callable[[], Sequence[Option[Any]]]
_STEPS = {"left": -1, "right": 1, " ": 1}


def options_now(options: Options) -> Sequence[Option[Any]]:
    return options() if callable(options) else options


def same_value(option: Option, value: Any) -> bool:
    """JSON has no tuples, so a draft holds them as lists."""
    return bool(option.value == (tuple(value) if isinstance(value, list) else value))


class Field:
    value: Any

    def __init__(self, label: str, help: str = "") -> None:
        self.label, self.help = label, help

    def draw(self, width: int, focused: bool) -> Lines:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Whether the field used the key. The form gets the rest."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        for letter in text[:200]:
            self.press(letter)

    def click(self, option: int) -> None:
        """An option that was drawn with `@option:N` has been clicked."""

    def hints(self) -> Sequence[Hint]:
        return ()

    def restore(self, value: Any) -> None:
        """Take a value from a draft, ignoring one that no longer makes sense."""
        raise NotImplementedError

    def settle(self) -> None:
        """Finish what is half typed, as focus leaves or the form is sent; or raise a Refusal."""


class TextField(Field):
    """Free text. The right arrow takes a suggestion, and again steps through the rest."""

    def __init__(
        self,
        label: str,
        value: str = "",
        help: str = "",
        *,
        suggest: Options = (),
        rows: int = 1,
        blank: str = "",
    ) -> None:
        super().__init__(label, help)
        self.editor = Editor(value, paragraphs=rows > 1)
        self._suggest, self._rows = suggest, rows
        # Shown faintly while the field is empty.
        self.blank = blank
        self._stepping: list[str] = []

    @property
    def value(self) -> str:
        return self.editor.text

    @value.setter
    def value(self, text: str) -> None:
        self.editor.set(text)

    def suggestions(self) -> list[str]:
        if self.value in self._stepping:
            at = self._stepping.index(self.value)
            return self._stepping[at + 1 :] + self._stepping[:at]
        labels = [option.label for option in options_now(self._suggest)]
        return [label for label in ranked(self.value, labels) if label != self.value]

    def draw(self, width: int, focused: bool) -> Lines:
        ghost = f"({self.blank})" if self.blank and not self.value else ""
        rows = self.editor.draw(width, self._rows, focused=focused, ghost=ghost)
        if focused:
            for row in rows:
                row.stylize_before("field")
            if suggestions := self.suggestions():
                lists = (" · ".join(suggestions[:count]) for count in range(12, 1, -1))
                whole = next((each for each in lists if cell_len(each) + 2 <= width), suggestions[0])
                rows.append(fit(f"→ {whole}", width, "dim"))
        return rows

    def press(self, key: str) -> bool:
        if key == "right" and self.editor.cursor == len(self.value) and (suggestions := self.suggestions()):
            self._stepping = self._stepping if self.value in self._stepping else suggestions
            self.value = suggestions[0]
            return True
        self._stepping = []
        return self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text)

    def hints(self) -> Sequence[Hint]:
        return [("→", "suggestion")] if self.suggestions() else [("ctrl+n", "new line")] * (self._rows > 1)

    def restore(self, value: Any) -> None:
        if isinstance(value, str):
            self.value = value


class NumberField(Field):
    """Digits set it, with a minus before them if it can be negative. Arrows, + and - step it."""

    def __init__(
        self,
        label: str,
        value: int | None,
        low: int,
        high: int,
        help: str = "",
        *,
        describe: Callable[[int], str] = lambda _: "",
    ) -> None:
        super().__init__(label, help)
        self.value: Any = value
        self.low, self.high, self._describe = low, high, describe
        # Whether backspace can empty it.
        self.optional = value is None
        self._digits, self._minus = "", False

    def draw(self, width: int, focused: bool) -> Lines:
        shown = "–" if self.value is None else self._digits or str(self.value)
        number = Text(f"‹ {shown} ›", "selected") if focused else Text(shown)
        words = "" if self.value is None else self._describe(self.value)
        return wrap(joined(number, "  ", (words, "dim")), width, number.cell_len + 2)

    def press(self, key: str) -> bool:
        steps = {"left": -1, "-": -1, "right": 1, "+": 1, "=": 1}
        minus, self._minus = self._minus, key == "-" and self.low < 0
        if key in steps:
            self._digits = ""
            self._set((self.value or 0) + steps[key])
        elif len(key) == 1 and key in "0123456789":
            self._digits = ("-" if minus else self._digits)[:9] + key
            self._set(int(self._digits))
        elif key in ("backspace", "delete"):
            self._digits = (self._digits or str(self.value or ""))[:-1].rstrip("-")
            self._set(int(self._digits or 0))
            self.value = None if self.optional and not self._digits else self.value
        else:
            return False
        return True

    def hints(self) -> Sequence[Hint]:
        return [("←→", "change")]

    def restore(self, value: Any) -> None:
        if type(value) is int:
            self._set(value)

    def settle(self) -> None:
        typed, self._digits = self._digits, ""
        if typed and int(typed) != self.value:
            raise Malformed(f"{self.label} runs from {self.low} to {self.high}, so it cannot be {typed}.")

    def _set(self, value: int) -> None:
        self.value = min(max(value, self.low), self.high)


class _OptionsField(Field):
    def __init__(self, label: str, options: Options, help: str) -> None:
        super().__init__(label, help)
        self._options = options
        self._typed = ""

    @property
    def options(self) -> Sequence[Option[Any]]:
        return options_now(self._options)

    def settle(self) -> None:
        self._typed = ""

    def _spelt(self, letter: str, after: int) -> int | None:
        """The option that the letters typed so far begin; a first letter again goes to the next such."""
        options = self.options
        order = [*range(after + 1, len(options)), *range(min(after + 1, len(options)))]
        for typed, among in ((self._typed + letter, range(len(options))), (letter, order)):
            if (typed != letter or among is order) and (
                found := ranked(fold(typed), among, lambda index: options[index].label)
            ):
                self._typed = typed
                return found[0]
        return None


class ChoiceField(_OptionsField):
    """One of a few options: arrows or its first letters choose. A value no longer offered gives the first."""

    def __init__(self, label: str, options: Options, value: Any = None, help: str = "") -> None:
        super().__init__(label, options, help)
        self._value = value

    @property
    def value(self) -> Any:
        return self.options[self._index].value if self.options else None

    @value.setter
    def value(self, value: Any) -> None:
        self._value = value

    @property
    def _index(self) -> int:
        return next((at for at, option in enumerate(self.options) if same_value(option, self._value)), 0)

    def draw(self, width: int, focused: bool) -> Lines:
        options, index = self.options, self._index
        if not options:
            return [Text("none", "dim")]
        chosen = options[index]
        if not focused:
            return [joined(chosen.label, "  ", (chosen.note, "dim"))]
        lit = Text(f"‹ {chosen.label} ›", "selected")
        row = Text("  ").join(
            lit if each is chosen else Text(each.label, f"dim @option:{at}")
            for at, each in enumerate(options)
        )
        if row.cell_len > width:
            row = joined(lit, (f" {index + 1} of {len(options)}", "dim"))
        if row.cell_len + len(chosen.note) + 3 <= width:
            return [joined(row, (f" · {chosen.note}" if chosen.note else "", "dim italic"))]
        return wrap(row, width) + (wrap(Text(chosen.note, "dim italic"), width) if chosen.note else [])

    def press(self, key: str) -> bool:
        if not self.options or (key not in _STEPS and len(key) > 1):
            return False
        if key in _STEPS:
            self._typed, self._value = "", self.options[(self._index + _STEPS[key]) % len(self.options)].value
        elif (index := self._spelt(key, self._index)) is not None:
            self._value = self.options[index].value
        return True

    def click(self, option: int) -> None:
        self._value = self.options[option % len(self.options)].value

    def hints(self) -> Sequence[Hint]:
        return [("←→", "choose")]

    def restore(self, value: Any) -> None:
        self._value = value


class YesNoField(ChoiceField):
    def __init__(self, label: str, value: bool = False, help: str = "") -> None:
        super().__init__(label, (Option(False, "no"), Option(True, "yes")), value, help)


class TicksField(_OptionsField):
    """Options with string values, to tick. Space steps through `marks`; `value` has each one that is set."""

    def __init__(
        self,
        label: str,
        options: Options,
        value: dict[str, str] | None = None,
        help: str = "",
        *,
        marks: Sequence[str] = ("x",),
    ) -> None:
        super().__init__(label, options, help)
        self._ticks, self._marks = dict(value or {}), marks
        self._cursor = 0

    @property
    def value(self) -> dict[str, str]:
        return {each.value: self._ticks[each.value] for each in self.options if self._ticks.get(each.value)}

    @value.setter
    def value(self, ticks: dict[str, str]) -> None:
        self._ticks = dict(ticks)

    def draw(self, width: int, focused: bool) -> Lines:
        chips = []
        for index, option in enumerate(self.options):
            mark = self._ticks.get(option.value, "")
            style = "selected" if focused and index == self._cursor else "bold" if mark else "dim"
            chip = Text(
                f"[{mark or ' '}] {option.label} {option.note}".rstrip(),
                f"{style} @option:{index}" if focused else style,
            )
            if focused or mark:
                chips.append([fit(chip, min(chip.cell_len, width))])
        return flowed(chips, width, 2) or [Text("none", "dim")]

    def press(self, key: str) -> bool:
        options = self.options
        if not options or (key not in _STEPS and len(key) > 1):
            return False
        self._cursor = min(self._cursor, len(options) - 1)
        if key == " ":
            ring, chosen = ["", *self._marks], options[self._cursor].value
            self._typed, self._ticks[chosen] = (
                "",
                ring[(ring.index(self._ticks.get(chosen, "")) + 1) % len(ring)],
            )
        elif key in _STEPS:
            self._typed, self._cursor = "", (self._cursor + _STEPS[key]) % len(options)
        elif (index := self._spelt(key, self._cursor)) is not None:
            self._cursor = index
        return True

    def click(self, option: int) -> None:
        self._cursor = option
        self.press(" ")

    def hints(self) -> Sequence[Hint]:
        return [("←→", "move"), (" ", "tick")]

    def restore(self, value: Any) -> None:
        if isinstance(value, dict):
            self._ticks = {key: mark for key, mark in value.items() if mark in self._marks}
