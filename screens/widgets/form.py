"""A dialog of labelled fields."""

from collections.abc import Collection, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from screens.widgets.dialog import Dialog
from screens.widgets.fields import Field
from screens.widgets.layout import Hint, Lines, fit, joined, window_on, wrap

_FOCUS_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_LEAST_FIELD_ROWS = 7


class Form(Dialog):
    """Enter sends it, Tab and arrows move, and Esc closes it with its draft kept.

    A subclass makes its fields once and lists those in use from `fields`. Labels must differ.
    """

    # What Enter does, for the hints.
    verb = "done"
    focus: Field | None = None
    _top = 0
    _drafts: dict[str, Any] | None = None

    def fields(self) -> Sequence[Field]:
        raise NotImplementedError

    def summary(self, width: int, height: int) -> Lines:
        """Drawn under the fields and kept in sight: totals, warnings or odds. At most `height` lines."""
        return []

    async def submit(self) -> None:
        """Act on the values and call `finish`, or raise a Refusal."""
        raise NotImplementedError

    def changed(self, field: Field) -> None:
        """A field's value has just been changed by the person."""

    def keep_draft(
        self, drafts: dict[str, Any], name: str, fields: Sequence[Field], lasting: Collection[Field] = ()
    ) -> None:
        """Restore these fields from a draft, and keep it up. `lasting` ones also start the next form."""
        self._drafts, self._draft_name, self._drafted, self._lasting = drafts, name, fields, lasting
        draft = drafts.get(name)
        for field in fields:
            if isinstance(draft, dict) and field.label in draft:
                field.restore(draft[field.label])

    def finish(self) -> None:
        self._save_draft(self._lasting if self._drafts is not None else ())
        self._drafts = None
        self.close()

    @property
    def focused(self) -> Field | None:
        fields = self.fields()
        return self.focus if self.focus in fields else next(iter(fields), None)

    def draw(self, width: int, height: int) -> Lines:
        fields, focused = self.fields(), self.focused
        column = min(
            max((cell_len(field.label) for field in fields), default=0) + 4,
            max(width // 3 + 1, min(19, width // 2 - 2)),
        )
        lines: Lines = []
        first = last = 0
        for index, field in enumerate(fields):
            lit = field is focused
            label = fit(("› " if lit else "  ") + field.label, column - 1, "title" if lit else "dim")
            first = len(lines) if lit else first
            for row, line in enumerate(field.draw(width - column, lit)):
                lines.append(fit(joined(fit("" if row else label, column), line), width, f"@field:{index}"))
            last = len(lines) - 1 if lit else last
        helped = any(field.help for field in fields)
        help_lines = wrap(Text(focused.help if focused else "", "dim italic"), width)[:2] if helped else []
        room = height - min(len(lines), max(_LEAST_FIELD_ROWS, last - first + 1)) - len(help_lines) - 1
        summary = self.summary(width, room)[:room] if room > 0 else []
        below = help_lines + ([Text("─" * width, "border"), *summary] if summary else [])
        shown, self._top = window_on(lines, first, last, max(1, height - len(below)), self._top)
        self.foot = "↓ more fields" if self._top + len(shown) < len(lines) else ""
        return (shown + below)[:height]

    def hints(self) -> Sequence[Hint]:
        own = list(self.focused.hints()) if self.focused else []
        send = [] if any(key == "enter" for key, _ in own) else [("enter", self.verb)]
        return [*send, *([("tab", "next")] if len(self.fields()) > 1 else []), *own, ("escape", "back")]

    def paste(self, text: str) -> None:
        if field := self.focused:
            before = field.value
            field.paste(text)
            self._edited(field, before)

    async def press(self, key: str) -> None:
        field = self.focus = self.focused
        if field:
            before = field.value
            used = field.press(key)
            if not used and (key in _FOCUS_STEPS or key == "enter"):
                field.settle()
            self._edited(field, before)
            if used:
                return
        fields = self.fields()
        if key in _FOCUS_STEPS and field in fields:
            self.focus = fields[(fields.index(field) + _FOCUS_STEPS[key]) % len(fields)]
        elif key == "enter":
            await self.submit()
        else:
            await super().press(key)

    async def click(self, tag: str, value: str) -> None:
        if tag == "field" and self.focused and int(value) < len(self.fields()):
            clicked = self.fields()[int(value)]
            await self.press("tab")
            self.focus = clicked
        elif tag in ("option", "item") and (field := self.focused):
            before = field.value
            field.click(int(value))
            self._edited(field, before)
        else:
            await super().click(tag, value)

    def _edited(self, field: Field, before: Any) -> None:
        if field.value != before:
            self.changed(field)
            self._save_draft(self._drafted if self._drafts is not None else ())

    def _save_draft(self, fields: Collection[Field]) -> None:
        if self._drafts is not None:
            self._drafts.pop(self._draft_name, None)
            if fields:
                self._drafts[self._draft_name] = {field.label: field.value for field in fields}
