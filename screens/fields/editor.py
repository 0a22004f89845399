"""The editor behind the prompt, notes, prose and every field that takes words."""

import asyncio
import math
import re
from dataclasses import dataclass
from typing import ClassVar

from rich.style import Style
from textual import events
from textual.actions import SkipAction
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widgets import TextArea
from textual.widgets.text_area import Location, TextAreaTheme

from matinee.text import LONGEST_DRAFT, clean

# Enter arrives as ctrl+j when it was typed before the terminal was ready.
ENTER = "enter,ctrl+j"

_NEXT_WORD = re.compile(r"\s*\S*")
_CHORD = re.compile(r"(alt|ctrl|super|meta)\+")


def is_local(app: App[object]) -> bool:
    """Whether the person at this app sits at the machine that runs it."""
    return bool(getattr(app, "local", False))


def typed(event: events.Key) -> str:
    """The text that a key types. Textual calls alt+d printable, and the joiner inside an emoji not."""
    letter = event.character or ""
    return "" if letter == "\n" or _CHORD.match(event.key) or clean(letter) != letter else letter


def _grapheme_at(line: str, column: int) -> tuple[int, int]:
    """Where the character that a reader sees at this column starts and ends."""
    if line.isascii():
        return column, column + 1
    import regex  # type: ignore[import-untyped]

    spans = (each.span() for each in regex.finditer(r"\X", line))
    return next((span for span in spans if span[1] > column), (column, column + 1))


def _key(keys: str, action: str, name: str, description: str) -> Binding:
    return Binding(keys, action, description, show=False, id=f"editor.{name}")


_WIDTH_STEP = 500
_UNUSED = Style()
# Textual would work out the styles of parts that are not in use at every paint.
_THEME = TextAreaTheme(
    "prose",
    gutter_style=_UNUSED,
    cursor_line_style=_UNUSED,
    cursor_line_gutter_style=_UNUSED,
    bracket_matching_style=_UNUSED,
)


class Editor(TextArea, inherit_bindings=False):
    """Wraps and grows with its text. Keys that it has no use for go to its parent."""

    BINDINGS: ClassVar[list[BindingType]] = [
        _key(ENTER, "submit", "submit", "Send"),
        Binding("ctrl+n,alt+enter,shift+enter", "break_line", "new line", show=False, id="editor.new_line"),
        _key("ctrl+o", "edit_outside", "outside", "Open in $EDITOR"),
        _key("left", "cursor_left", "left", "Left"),
        _key("right", "cursor_right", "right", "Right"),
        _key("up", "cursor_up", "up", "Up a row"),
        _key("down", "cursor_down", "down", "Down a row"),
        _key("ctrl+left,alt+left,alt+b", "cursor_word_left", "word_left", "Left a word"),
        _key("ctrl+right,alt+right,alt+f", "cursor_word_right", "word_right", "Right a word"),
        _key("home,ctrl+a", "cursor_start", "start", "To the start"),
        _key("end,ctrl+e", "cursor_end", "end", "To the end"),
        _key("shift+left", "cursor_left(True)", "select_left", "Select left"),
        _key("shift+right", "cursor_right(True)", "select_right", "Select right"),
        _key("shift+up", "cursor_up(True)", "select_up", "Select up"),
        _key("shift+down", "cursor_down(True)", "select_down", "Select down"),
        _key("ctrl+shift+left", "cursor_word_left(True)", "select_word_left", "Select a word left"),
        _key("ctrl+shift+right", "cursor_word_right(True)", "select_word_right", "Select a word right"),
        _key("shift+home", "cursor_start(True)", "select_start", "Select to the start"),
        _key("shift+end", "cursor_end(True)", "select_end", "Select to the end"),
        _key("backspace,shift+backspace", "delete_left", "delete_left", "Delete left"),
        _key("delete,ctrl+d", "delete_right", "delete_right", "Delete right"),
        _key("ctrl+w,ctrl+backspace,alt+backspace", "delete_word_left", "delete_word", "Delete a word"),
        _key("alt+d,alt+delete,ctrl+delete", "delete_word_right", "delete_next_word", "Delete the next word"),
        _key("ctrl+u", "delete_to_start", "delete_to_start", "Delete to the start"),
        _key("ctrl+k", "delete_to_end", "delete_to_end", "Delete to the end"),
        _key("ctrl+x", "cut", "cut", "Cut"),
        _key("ctrl+v", "paste", "paste", "Paste"),
        # The kitty protocol names the key that was pressed; other terminals send one code for all of them.
        _key("ctrl+underscore,ctrl+minus,ctrl+shift+minus,ctrl+slash", "undo", "undo", "Undo typing"),
        _key("ctrl+z", "guest_undo", "guest_undo", "Undo typing"),
        _key("ctrl+y", "redo", "redo", "Redo typing"),
    ]

    @dataclass
    class Submitted(Message):
        editor: "Editor"
        text: str

        @property
        def control(self) -> "Editor":
            return self.editor

    def __init__(
        self,
        text: str = "",
        *,
        placeholder: str = "",
        one_line: bool = False,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        self.one_line = one_line
        super().__init__(
            self._fitting(text),
            placeholder=Content(placeholder),
            soft_wrap=not one_line,
            highlight_cursor_line=False,
            max_checkpoints=200,
            id=id,
            classes=classes,
        )
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.set_class(one_line, "-one-line", update=False)
        self.cursor_blink = self.match_cursor_bracket = False
        # Undo goes by words and never by pauses, so that it does the same however fast one types.
        self.history.checkpoint_timer = math.inf
        self.move_cursor(self.document.end)

    def set_text(self, text: str) -> None:
        """Start afresh from this text, with the cursor at its end. No `Changed` is posted."""
        with self.prevent(TextArea.Changed):
            self.load_text(self._fitting(text))
        self.move_cursor(self.document.end)
        if self.is_mounted and not self.has_focus:
            self.on_blur()

    def rewrite(self, text: str) -> None:
        """Replace the whole text as the person's own edit, which they can undo."""
        self.history.checkpoint()
        self.replace(self._fitting(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    def validate_virtual_size(self, size: Size) -> Size:
        # Each change lays the whole screen out again, and one line would change it at every letter.
        return size.with_width(math.ceil(size.width / _WIDTH_STEP) * _WIDTH_STEP) if self.one_line else size

    def validate_placeholder(self, placeholder: str | Content) -> Content:
        return Content(placeholder) if isinstance(placeholder, str) else placeholder

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "break_line":
                return not self.one_line
            case "edit_outside":
                return is_local(self.app)
            case "guest_undo":
                return not is_local(self.app)
            case "cut":
                return not self.selection.is_empty
        return True

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if letter := typed(event):
            event.stop()
            if letter == " ":
                self.history.checkpoint()
            self._type(letter)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self._paste(event.text)

    def on_resize(self) -> None:
        # Textual wraps the text again, but keeps the rows that it painted before that.
        self.refresh()
        # From the start, or a line that took the cursor before it had a width stays scrolled past its text.
        self.call_later(self.on_blur)
        if self.has_focus:
            self.call_later(self.scroll_cursor_visible)

    def on_focus(self) -> None:
        self.scroll_cursor_visible()

    def on_blur(self) -> None:
        self.scroll_to(0, 0, animate=False, force=True)

    def action_submit(self) -> None:
        self.post_message(self.Submitted(self, self.text))

    def action_break_line(self) -> None:
        self._type("\n")

    def action_paste(self) -> None:
        self._paste(self.app.clipboard)

    def action_guest_undo(self) -> None:
        self.undo()

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            raise SkipAction
        self.move_cursor(self._snapped(self.get_cursor_up_location()), select, record_width=False)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            raise SkipAction
        self.move_cursor(self._snapped(self.get_cursor_down_location()), select, record_width=False)

    def action_cursor_start(self, select: bool = False) -> None:
        self.move_cursor((0, 0), select)

    def action_cursor_end(self, select: bool = False) -> None:
        self.move_cursor(self.document.end, select)

    def action_delete_to_start(self) -> None:
        self._delete_to((0, 0))

    def action_delete_to_end(self) -> None:
        self._delete_to(self.document.end)

    def action_delete_word_right(self) -> None:
        self._delete_to(self.get_cursor_word_right_location())

    async def action_edit_outside(self) -> None:
        import click

        from matinee.files.decoding import decoded

        saved, fault = None, ""
        try:
            # Guests play on meanwhile, and their moves must not be painted over the editor.
            with self.app.batch_update(), self.app.suspend():
                # Caught inside the block, because `suspend` does not resume after an exception.
                try:
                    saved = await asyncio.to_thread(click.edit, self.text.encode())
                except (click.ClickException, OSError, ValueError) as error:
                    fault = str(error)
        except SuspendNotSupported:
            fault = "This terminal cannot be lent to another program"
        if fault:
            words = f"{clean(fault)}. Your text is unchanged. $VISUAL or $EDITOR names the editor."
            self.notify(words, severity="error", markup=False)
        elif saved is not None:
            edited = decoded(saved, "Your editor's file")
            self.rewrite(edited.text.rstrip("\r\n"))
            for warning in edited.warnings:
                self.notify(warning, severity="warning", markup=False)

    def get_cursor_left_location(self) -> Location:
        return self._snapped(super().get_cursor_left_location())

    def get_cursor_right_location(self) -> Location:
        row, column = self.cursor_location
        if self.cursor_at_end_of_line:
            return super().get_cursor_right_location()
        return row, _grapheme_at(self.document[row], column)[1]

    def get_cursor_word_left_location(self) -> Location:
        row, column = self.cursor_location
        if not column:
            return self.get_cursor_left_location()
        return row, self.document[row][:column].rstrip().rfind(" ") + 1

    def get_cursor_word_right_location(self) -> Location:
        row, column = self.cursor_location
        word = _NEXT_WORD.match(self.document[row], column)
        return (row, word.end()) if word and word[0] else self.get_cursor_right_location()

    def get_target_document_location(self, event: events.MouseEvent) -> Location:
        return self._snapped(super().get_target_document_location(event))

    def _snapped(self, location: Location) -> Location:
        row, column = location
        return row, _grapheme_at(self.document[row], column)[0]

    def _fitting(self, text: str) -> str:
        text = clean(text)
        return text.strip("\n").replace("\n", " ") if self.one_line else text

    def _type(self, text: str) -> None:
        room = max(0, LONGEST_DRAFT - len(self.text) + len(self.selected_text))
        if len(text) > room:
            self.notify(f"Only the first {LONGEST_DRAFT:,} characters fit here.", severity="warning")
        if text[:room]:
            self.replace(text[:room], *self.selection, maintain_selection_offset=False)

    def _paste(self, text: str) -> None:
        self.history.checkpoint()
        self._type(self._fitting(text))
        self.history.checkpoint()

    def _delete_to(self, location: Location) -> None:
        if location != self.cursor_location:
            self.history.checkpoint()
            self.delete(self.cursor_location, location, maintain_selection_offset=False)
