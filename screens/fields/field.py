"""What every field of a form has in common."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static, TextArea
from textual.widgets.text_area import Edit, EditResult

from screens.fields.editor import ENTER, Editor

V = TypeVar("V")


class SharesKeys:
    # Characters for which the field or its form has bindings. They are typed whenever those are off.
    shared = ""


class Field(Widget, Generic[V]):
    """A label and a control. It can be read and set before it is mounted."""

    ALLOW_SELECT = False
    # What is shown in place of the label, which must be unique in its form.
    caption = ""
    edition: ClassVar[int] = 0
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"tab,shift+tab,up,down,{ENTER}", "leave", "Finish the field", show=False, id="field.leave")
    ]

    @dataclass
    class FieldMessage(Message):
        field: "Field[Any]"

        @property
        def control(self) -> "Field[Any]":
            return self.field

    class Changed(FieldMessage):
        """The person changed the value. Setting `value` or `draft` posts nothing."""

    @dataclass
    class Refused(FieldMessage):
        """A key could not do its work. What was typed is kept."""

        reason: str

    def __init__(self, label: str, control: Widget, help: str, id: str | None) -> None:
        super().__init__(id=id)
        self.control, self.help = control, help
        self._caption = Static(classes="field--label", markup=False)
        self.label = label

    @property
    def label(self) -> str:
        return self._label

    @label.setter
    def label(self, label: str) -> None:
        self._label = label
        if self.is_mounted:
            self._caption.update(Content(self.caption or label), layout=False)

    @property
    def value(self) -> V:
        raise NotImplementedError

    @value.setter
    def value(self, value: V) -> None:
        raise NotImplementedError

    @property
    def draft(self) -> object:
        """The field's state as JSON can keep it. Setting one that makes no sense changes nothing."""
        raise NotImplementedError

    @draft.setter
    def draft(self, draft: object) -> None:
        raise NotImplementedError

    @property
    def unsettled(self) -> bool:
        """Whether something is half typed."""
        return False

    def settle(self) -> str:
        """Finish what is half typed, or say why that cannot be done."""
        return ""

    def focus_control(self) -> None:
        # `Widget.focus` takes effect later, when the next key may have gone elsewhere.
        self.screen.set_focus(self.control, scroll_visible=False)
        # Scrolling takes a millisecond to find that it has nothing to do.
        if not (self.region and self.screen.find_widget(self).visible_region == self.region):
            self.scroll_visible(animate=False)

    def refresh_options(self) -> None:
        """Show what the field's callables give now. What was typed or chosen stays."""
        Field.forget_options()
        if self.is_mounted:
            self.redraw()

    @staticmethod
    def forget_options() -> None:
        """One field's options may depend on any other's value, so a change to one outdates them all."""
        Field.edition += 1

    def redraw(self) -> None:
        """Bring the widgets into line with the state."""

    def compose_control(self) -> Iterable[Widget]:
        yield self.control

    def compose(self) -> ComposeResult:
        self._caption.update(Content(self.caption or self.label))
        yield HorizontalGroup(self._caption, *self.compose_control())

    def on_mount(self) -> None:
        self.redraw()

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _mark_focus(self) -> None:
        # Rules with `:focus-within` stay on after the focus has left, and a class on the field would have
        # all its children styled again.
        self._caption.set_class(self.control.has_focus, "-focused")

    def on_resize(self) -> None:
        if self.control.has_focus:
            self.scroll_visible(animate=False)

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self.control:
            self.focus_control()

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.unsettled if action == "leave" else True

    def action_leave(self) -> None:
        if reason := self.settle():
            self.refuse(reason)
        else:
            raise SkipAction

    def leave_to_form(self, characters: str) -> None:
        """Let a priority binding of the form have these. They are typed here whenever it is off."""
        if isinstance(self.control, SharesKeys):
            self.control.shared = "".join({*self.control.shared, *characters})

    def refuse(self, reason: str) -> None:
        self.post_message(self.Refused(self, reason))

    def snapshot(self) -> object:
        """What must differ for the field to count as changed."""
        return self.value

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps something that the user does: redraws, and posts `Changed` if it changed anything."""
        before = self.snapshot()
        yield
        self.refresh_options()
        if self.snapshot() != before:
            self.post_message(self.Changed(self))


class Entry(Editor, SharesKeys):
    """A field's editor. It tells the field of an edit at once, and leaves Enter to the form."""

    def __init__(self, text: str, placeholder: str, edited: Callable[[], None], *, one_line: bool) -> None:
        super().__init__(text, placeholder=placeholder, one_line=one_line)
        self._edited = edited

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "submit" and super().check_action(action, parameters)

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return super().check_consume_key(key, character) and str(character) not in self.shared

    def edit(self, edit: Edit) -> EditResult:
        with self._reporting():
            return super().edit(edit)

    def undo(self) -> None:
        with self._reporting():
            super().undo()

    def redo(self) -> None:
        with self._reporting():
            super().redo()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        before = self.text
        yield
        if self.text != before:
            self._edited()
