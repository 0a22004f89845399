"""A dialog of labelled fields, and the form that asks for just one line."""

from collections.abc import Awaitable, Callable, Collection, MutableMapping, Sequence
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content

from matinee.games.core.refusals import Malformed, Refusal
from screens.dialogs.dialog import Dialog
from screens.fields.field import Field
from screens.fields.text import TextField
from screens.page import TableChanged
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, wrap

AnyField = Field[Any]

_LEAST_FIELD_ROWS = 7


class Form(Dialog):
    """Enter sends it, Tab and the arrows move, and Esc closes it with its draft kept.

    A subclass makes its fields once, in `__init__`, and lists those now in use from `fields`. Each is
    mounted when it is first listed. Labels must differ.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "done", id="form.submit"),
        Binding("tab", "step(1)", "next", id="form.next"),
        Binding("down", "step(1)", "next", show=False, id="form.down"),
        Binding("shift+tab,up", "step(-1)", "previous", show=False, id="form.previous"),
    ]
    # What Enter does, for the footer.
    verb = "done"

    def __init__(self) -> None:
        super().__init__()
        # The field that has the cursor. Set it to move the cursor, as when a value is refused.
        self.current: AnyField | None = None
        self._scroller = VerticalGroup(id="fields")
        self._notes = Drawing(self._draw_notes, fitted=True)
        self._listed: Sequence[AnyField] = ()
        self._field_rows = 0
        self._is_stale = self._sending = False
        # By size, until the next update.
        self._summaries: dict[tuple[int, int], Lines] = {}
        self._drafts: MutableMapping[str, Any] | None = None

    def fields(self) -> Sequence[AnyField]:
        raise NotImplementedError

    def summary(self, width: int, height: int) -> Lines:
        """Drawn under the fields and kept in sight: totals, warnings or odds. A Refusal is shown there."""
        return []

    async def submit(self) -> None:
        """Act on the values and call `finish`, or raise a Refusal."""
        raise NotImplementedError

    def changed(self, field: AnyField) -> None:
        """The person has just changed a field's value."""

    def keep_draft(
        self,
        drafts: MutableMapping[str, Any],
        name: str,
        fields: Sequence[AnyField],
        lasting: Collection[AnyField] = (),
    ) -> None:
        """Restore these fields from a draft, and keep it up. `lasting` ones also start the next form."""
        self._drafts, self._draft_name, self._drafted, self._lasting = drafts, name, fields, lasting
        draft = drafts.get(name)
        for field in fields:
            if isinstance(draft, dict) and field.label in draft:
                field.draft = draft[field.label]

    def drafted_fields(self) -> Sequence[AnyField]:
        return self._drafted

    def finish(self) -> None:
        if self._drafts is not None:
            self._save_draft(self._lasting)
        self._drafts = None
        self.close()

    def compose_body(self) -> ComposeResult:
        self._listed = self.fields()
        self.box.border_title = Content(self.heading)
        with self._scroller:
            yield from self._listed
        yield self._notes

    async def update(self) -> None:
        """Bring the box into line with `fields`, `current` and `summary`. Changes to fields call this."""
        Field.forget_options()
        self._summaries.clear()
        before, self._listed = self._listed, self.fields()
        if list(before) != list(self._listed):
            await self._arrange()
        for field in self._listed:
            field.redraw()
        if self.current not in self._listed:
            place = before.index(self.current) if self.current in before else 0
            self.current = self._listed[min(place, len(self._listed) - 1)] if self._listed else None
        if self.current and self.focused is not self.current.control:
            self.current.focus_control()
        if self.box.border_title != (title := Content(self.heading)).markup:
            self.box.border_title = title
        self._notes.redraw()
        self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """With Enter under this form's own word for it."""
        active = super().active_bindings
        enter = active.get("enter")
        # A field may finish what is half typed before it lets Enter through.
        if enter and (enter.binding.action == "submit" or not enter.binding.show):
            active["enter"] = enter._replace(binding=Binding("enter", "submit", self.verb))
        return active

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "step" or len(self._listed) > 1

    async def on_mount(self) -> None:
        await self.update()

    def on_descendant_focus(self) -> None:
        field = next((each for each in self._listed if each.control is self.focused), None)
        if field and field is not self.current:
            self.current = field
            self._notes.redraw()

    async def on_field_changed(self, event: Field.Changed) -> None:
        with self.app.refusals_shown():
            self.changed(event.field)
        if self._drafts is not None:
            self._save_draft(self.drafted_fields())
        await self.update()

    def on_field_refused(self, event: Field.Refused) -> None:
        self.app.tell(event.reason, error=True)

    async def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            Field.forget_options()
            self._is_stale = True
            await self.on_screen_resume()

    async def on_screen_resume(self) -> None:
        if self._is_stale and self.app.screen is self and not self._sending:
            self._is_stale = False
            with self.app.refusals_shown():
                await self.update()

    async def action_step(self, step: int) -> None:
        if self.current in self._listed:
            self.current = self._listed[(self._listed.index(self.current) + step) % len(self._listed)]
            self.current.focus_control()
            self._notes.redraw()
            self.call_after_refresh(self._unfold)

    async def _unfold(self) -> None:
        """Some rows are listed only while they have the cursor. It moves first, since a layout is slow."""
        if list(self.fields()) != list(self._listed):
            await self.update()

    async def action_submit(self) -> None:
        self._sending = True
        try:
            for field in self._listed:
                if reason := field.settle():
                    self.current = field
                    raise Malformed(reason)
            await self.submit()
        finally:
            self._sending = False
            if self in self.app.screen_stack:
                await self.update()

    async def _arrange(self) -> None:
        scroller, listed = self._scroller, self._listed
        if new := [field for field in listed if field.parent is None]:
            await scroller.mount_all(new)
        for child in scroller.children:
            child.display = child in listed
        places = {id(field): place for place, field in enumerate(listed)}
        scroller.sort_children(key=lambda child: places.get(id(child), len(listed)))

    def _draw_notes(self, width: int, height: int) -> Lines:
        """The focused field's help, then the summary. The fields scroll in the rows that these leave."""
        # Always as tall as the longest, up to two rows, so that the box keeps still as the cursor moves.
        longest = max((cell_len(field.help) for field in self._listed), default=0)
        lines = wrap(Text(self.current.help if self.current else "", "dim italic"), width)
        lines = [*lines, Text()][: (longest > 0) + (longest > width)]
        room = self.room - min(len(self._listed) + 2, _LEAST_FIELD_ROWS) - len(lines) - 1
        if room <= 0 and lines:
            lines, room = lines[:1], room + len(lines) - 1
        summary = self._summary_within(width, room)
        lines += [*[Text("─" * width, "border")] * bool(self._listed), *summary] if summary else []
        if (rows := max(1, self.room - len(lines))) != self._field_rows:
            self._scroller.styles.max_height = self._field_rows = rows
        return lines

    def _summary_within(self, width: int, room: int) -> Lines:
        if (width, room) not in self._summaries:
            try:
                lines = self.summary(width, room) if room > 0 else []
            except Refusal as refusal:
                lines = wrap(Text(str(refusal), "warn"), width)
            self._summaries[width, room] = lines[: max(0, room)]
        return self._summaries[width, room]

    def on_resize(self) -> None:
        self._notes.redraw()

    def _save_draft(self, fields: Collection[AnyField]) -> None:
        assert self._drafts is not None
        self._drafts.pop(self._draft_name, None)
        if fields:
            self._drafts[self._draft_name] = {field.label: field.draft for field in fields}


class Ask(Form):
    """One line of text. `answer` closes the box if it accepts the text, or raises a Refusal."""

    def __init__(
        self, heading: str, question: str, answer: Callable[["Ask", str], Awaitable[object]], text: str = ""
    ) -> None:
        super().__init__()
        self.heading, self.question, self._answer = heading, question, answer
        self.line = TextField("", text)
        self._asked = Drawing(lambda width, _: wrap(self.question, width), fitted=True)

    def compose_body(self) -> ComposeResult:
        yield self._asked
        yield from super().compose_body()

    def fields(self) -> Sequence[AnyField]:
        return [self.line]

    async def submit(self) -> None:
        await self._answer(self, self.line.value)
        self._asked.redraw()
