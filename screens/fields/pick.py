"""A field that picks one or many from a long list, by a few typed letters or by browsing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from matinee.games.core.kinds import Option
from matinee.text import ranked, shortened
from screens.fields.field import Entry
from screens.fields.listing import NO_AMOUNT, Amount, ListField, Options, key_of

T = TypeVar("T")


@dataclass(eq=False)
class _Pick:
    key: str
    amount: int
    # For a value that is not on the list, the words from which it is read.
    words: str = ""


@dataclass
class _Reading:
    """The value of the row that stands for typed words."""

    words: str


def _key(keys: str, action: str, name: str, description: str, display: str | None = None) -> Binding:
    shown = display is not None
    return Binding(keys, action, description, shown, display, priority=True, id=f"pick.{name}")


class PickField(ListField[list[T]]):
    """`value` lists the picks that are on offer. The others are held, and count again when they return.

    `read` gives the values that some words mean, or none; `write` gives the words for a value.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        _key("comma", "comma", "comma", "Pick and go on"),
        _key("backspace,shift+backspace", "drop", "drop", "drop", "⌫"),
        _key("ctrl+u", "drop_all", "drop_all", "Drop all"),
        _key("left", "arrow(-1)", "left", "Less"),
        _key("right", "arrow(1)", "right", "More"),
        _key("minus", "adjust(-1)", "less", "Less"),
        _key("plus,equals_sign", "adjust(1)", "more", "step", "+-"),
    ]

    def __init__(
        self,
        label: str,
        options: Options[T],
        value: Sequence[T] = (),
        help: str = "",
        *,
        most: int = 24,
        repeats: bool = False,
        read: Callable[[str], Sequence[T]] = lambda _: (),
        write: Callable[[T], str] = str,
        amount: Amount = NO_AMOUNT,
        placeholder: str = "type, or space to list",
        id: str | None = None,
    ) -> None:
        self.editor = Entry("", "", self._edited, one_line=True)
        self.editor.shared = " ,+=-"
        super().__init__(label, self.editor, options, help, id)
        self._most, self._repeats, self._scale = most, repeats, amount
        self._read, self._write, self._placeholder = read, write, placeholder
        self._summary = Static(classes="field--picks", markup=False)
        self._picks: list[_Pick] = []
        # The row that Space has just dealt with, on which Enter only closes the list.
        self._ticked: Option | None = None
        # Set this while the picks are only the form's guess, which the person's first pick then replaces.
        self.guessed = False
        self.value = list(value)

    @property
    def value(self) -> list[T]:
        return [option.value for _, option in self._offered()]

    @value.setter
    def value(self, value: list[T]) -> None:
        self.amounts = [(each, self._scale.start) for each in value]

    @property
    def amounts(self) -> list[tuple[T, int]]:
        """Each picked value with its amount."""
        return [(option.value, pick.amount) for pick, option in self._offered()]

    @amounts.setter
    def amounts(self, amounts: Sequence[tuple[T, int]]) -> None:
        self._picks = [_Pick(key_of(each), self._scale.within(n), self._write(each)) for each, n in amounts]
        self.guessed = False
        self.refresh_options()

    @property
    def draft(self) -> object:
        picks = [list(astuple(pick)) for pick in self._picks]
        return {"picks": picks, "typed": self.editor.text, "guessed": self.guessed}

    @draft.setter
    def draft(self, draft: object) -> None:
        match draft:
            case {"picks": list(picks), "typed": str(text), "guessed": bool(guessed)}:
                self._picks, self.guessed = [], guessed
                for pick in picks:
                    match pick:
                        case [str(key), int(amount), str(words)]:
                            self._picks.append(_Pick(key, self._scale.within(amount), words))
                self.editor.set_text(text)
                self.is_open, self._lit = self.typing and self.editor.has_focus, 0
                self.refresh_options()

    @property
    def typing(self) -> bool:
        return bool(self.editor.text.strip())

    @property
    def unsettled(self) -> bool:
        return self.typing

    def settle(self) -> str:
        if not self.typing:
            return ""
        if row := self.lit or next(iter(self.rows()), None):
            return self._finish(row)
        return f"Nothing on the list for {self.label} matches “{shortened(self.editor.text)}”."

    def snapshot(self) -> object:
        return self.amounts

    def rows(self) -> Sequence[Option[Any]]:
        words = self.editor.text.strip()
        if not words:
            return self.options
        rows = ranked(words, self.options, lambda option: option.label)
        if not self._repeats and self._most > 1 and not self.guessed:
            # The same letters again then take the next of several that are named alike.
            taken = self.value
            rows.sort(key=lambda row: row.value in taken)
        values = list(self._read(words))
        if values and not (len(values) == 1 and any(row.value == values[0] for row in rows)):
            labels = {key_of(option.value): option.label for option in self.options}
            meant = ", ".join(labels.get(key_of(each)) or self._write(each) for each in values)
            rows.append(Option(_Reading(words), words, "" if meant == words else meant))
        return rows

    def row_label(self, option: Option[Any]) -> str:
        picks = self._picks_of(option)
        mark = str(len(picks)) if len(picks) > 1 else "x" if picks else " "
        if isinstance(option.value, _Reading):
            return f"[+] {option.label}"
        return f"[{mark}] {self._scale.labelled(option, picks[-1].amount if picks else self._scale.start)}"

    def take(self, option: Option[Any]) -> None:
        if reason := self._finish(option):
            self.refuse(reason)

    def compose_control(self) -> Iterable[Widget]:
        return self._summary, self.editor

    def redraw(self) -> None:
        counts = Counter(
            (pick.key, self._scale.labelled(each, pick.amount)) for pick, each in self._offered()
        )
        names = [f"{label} ×{count}" if count > 1 else label for (_, label), count in counts.items()]
        if (picked := ", ".join(names)) != str(self._summary.content):
            self._summary.update(Content(picked))
        hint = "" if names else self._placeholder if self.editor.has_focus else "none"
        if hint != str(self.editor.placeholder):
            self.editor.placeholder = hint
        self._summary.set_class(not names, "-empty")
        self._summary.set_class(self.typing, "-typing")
        super().redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "drop" | "drop_all":
                return not self.editor.text and bool(self._picks)
            case "arrow":
                return not self.typing
            case "adjust" if self.typing:
                # The sign is typed where it could be part of a name or of a number.
                words = self.editor.text + ("-" if parameters == (-1,) else "+")
                named = ranked(words, self.options, lambda option: option.label)
                return self._scale is not NO_AMOUNT and bool(self.lit) and words[-2] != " " and not named
            case "adjust":
                return self._scale is not NO_AMOUNT or self._repeats
        return super().check_action(action, parameters)

    def action_pick(self) -> None:
        if self.lit and self.lit == self._ticked:
            # Space has done the picking, so Enter is the form's.
            self.close_list()
            raise SkipAction
        super().action_pick()

    def tick(self) -> None:
        if (row := self.lit) is None:
            return
        if self._most == 1:
            self.take(row)
            return
        with self.changing():
            self._ticked, self.guessed = row, False
            if not self._repeats and (picks := self._picks_of(row)):
                self._picks.remove(picks[-1])
            elif reason := self._add(row):
                self.refuse(reason)

    def action_light(self, step: int) -> None:
        self._ticked = None
        super().action_light(step)

    def action_comma(self) -> None:
        self.guessed &= self.typing
        if reason := self.settle():
            self.refuse(reason)

    def action_close_list(self) -> None:
        self.editor.set_text("")
        self.close_list()

    def action_drop(self) -> None:
        with self.changing():
            self.guessed = False
            for pick, _ in self._offered()[-1:]:
                self._picks.remove(pick)

    def action_drop_all(self) -> None:
        with self.changing():
            self.value = []

    def action_arrow(self, step: int) -> None:
        if self.check_action("adjust", (step,)):
            self.action_adjust(step)
        else:
            self.move_in_list(step)

    def move_in_list(self, step: int) -> None:
        if not self.is_open:
            self.open_list()
        self.action_light(step)

    def action_adjust(self, step: int) -> None:
        """Change the amount, or else the count, of the highlighted option or the last pick."""
        if self.typing and (reason := self.settle()):
            self.refuse(reason)
        elif row := self.lit or next((option for _, option in self._offered()[-1:]), None):
            with self.changing():
                self._ticked, self.guessed = row, False
                if reason := self._adjust(row, step):
                    self.refuse(reason)

    def open_list(self, lit: int | None = 0) -> None:
        self._ticked = None
        super().open_list(lit)

    def on_click(self, event: events.Click) -> None:
        if event.widget in (self.editor, self._summary) and not self.is_open:
            self.open_list()

    def on_descendant_focus(self) -> None:
        if self.typing and not self.is_open:
            self.open_list()
        self.redraw()

    def on_descendant_blur(self) -> None:
        self.redraw()

    def _offered(self) -> list[tuple[_Pick, Option[Any]]]:
        if not self._picks:
            return []
        options = {key_of(option.value): option for option in self.options}
        for pick in self._picks:
            if pick.words and pick.key not in options:
                for value in self._read(pick.words):
                    options.setdefault(key_of(value), Option(value, self._write(value)))
        return [(pick, options[pick.key]) for pick in self._picks if pick.key in options][-self._most :]

    def _picks_of(self, option: Option[Any]) -> list[_Pick]:
        key = key_of(option.value)
        return [pick for pick in self._picks if pick.key == key]

    def _add(self, row: Option) -> str:
        """Pick what the row stands for, or say why not."""
        words = row.value.words if isinstance(row.value, _Reading) else ""
        keys = [key_of(value) for value in (self._read(words) if words else [row.value])]
        replacing = self.guessed or self._most == 1
        held = {pick.key: pick for pick in self._picks if not self._repeats}
        added = [held.get(key) or _Pick(key, self._scale.start, words) for key in keys]
        kept = [] if replacing else [pick for pick, _ in self._offered() if pick not in added]
        if len(kept) + len(added) > self._most:
            return f"{self.label} takes at most {self._most}."
        self._picks = [pick for pick in self._picks if not replacing and pick not in added] + added
        self.guessed = False
        return ""

    def _adjust(self, row: Option, step: int) -> str:
        picks = self._picks_of(row)
        if self._scale is not NO_AMOUNT:
            reason = "" if picks else self._add(row)
            for pick in self._picks_of(row)[-1:]:
                pick.amount = self._scale.within(pick.amount + step)
            return reason
        if step > 0:
            return self._add(row)
        if picks:
            self._picks.remove(picks[-1])
        return ""

    def _finish(self, row: Option) -> str:
        with self.changing():
            if not (reason := self._add(row)):
                self.editor.set_text("")
                self.is_open = False
        return reason

    def _edited(self) -> None:
        if self.editor.text:
            self.open_list()
        else:
            self.is_open = False
            self.refresh_options()
