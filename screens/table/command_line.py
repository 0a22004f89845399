"""The command line: narration and commands, with history and completion."""

from dataclasses import dataclass, field
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Label

from matinee.commands.completion import Completion, completions, preview
from matinee.text import shortened
from screens.controller import Controller
from screens.fields.editor import Editor
from screens.table.offers import Offers

_HISTORY_LENGTH = 200


@dataclass
class _Memory:
    """The lines that were sent, oldest first, and what waits while one of them or a command is in hand."""

    history: list[str] = field(default_factory=list)
    # How many lines back the history is being read.
    back: int = 0
    # By how far back each lies: the unsent line, and any earlier line as it has been edited.
    edited: dict[int, str] = field(default_factory=dict)
    # Narration that waits while a command is typed.
    set_aside: str = ""


class CommandLine(Widget):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", "earlier line", show=False, id="line.earlier"),
        Binding("down", "step(1)", "later line", show=False, id="line.later"),
        Binding("tab", "complete", "complete", show=False, id="line.complete"),
    ]

    class Edited(Message):
        """The text has changed, by typing or otherwise."""

    def __init__(self, table: Controller, offers: Offers) -> None:
        super().__init__()
        self._table, self._offers = table, offers
        self.editor = Editor(self._kept_draft())
        self._speaker = Label(id="speaker", markup=False)
        self._becomes = Label(id="becomes", markup=False)
        # The players' view has a memory of its own, since the lines in a history may be secret.
        self._memories = {False: _Memory(), True: _Memory()}

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def _memory(self) -> _Memory:
        return self._memories[self._table.session.screened]

    def compose(self) -> ComposeResult:
        yield from (self._speaker, self.editor, self._becomes)

    def label(self, speaker: str, invitation: str, becomes: Content) -> None:
        for label, content in (
            (self._speaker, Content(f"{shortened(speaker, self.app.size.width // 4)} ›")),
            (self._becomes, becomes),
        ):
            if not isinstance(label.content, Content) or not label.content.is_same(content):
                label.update(content, layout=len(str(label.content)) != len(content))
        if str(self.editor.placeholder) != invitation:
            self.editor.placeholder = Content(invitation)

    def set(self, text: str) -> None:
        self.editor.set_text(text)
        self._note_edit()

    def take_up_draft(self) -> None:
        """After a change to or from the players' view."""
        self.set(self._kept_draft())

    def put_away(self, line: str, *, secret: bool) -> None:
        """Clear the line, keeping it in the history unless it is a secret."""
        memory = self._memory
        waiting = memory.set_aside or (memory.edited.get(0, "") if memory.back else "")
        if not secret:
            memory.history = [*(each for each in memory.history if each != line), line][-_HISTORY_LENGTH:]
        memory.set_aside, memory.back, memory.edited = "", 0, {}
        self.set(waiting)

    def start_command(self) -> None:
        if not self.text.startswith("/"):
            self._memory.set_aside = self._memory.set_aside or self.text
            self.set("/")

    def take_chosen(self) -> bool:
        """Take a completion that the arrows have moved to, and say whether there was one."""
        chosen = bool(self._completions() and self._offers.lit)
        if chosen:
            self.action_complete()
        return chosen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "complete" or self.text.startswith("/")

    def action_complete(self) -> None:
        if offered := self._completions():
            self.editor.rewrite(offered[self._offers.lit].line)

    def action_step(self, step: int) -> None:
        memory = self._memory
        if len(self._completions()) > 1:
            self._offers.step(step)
        elif 0 <= memory.back - step <= len(memory.history):
            memory.edited[memory.back] = self.text
            memory.back -= step
            self.set(
                memory.edited[memory.back] if memory.back in memory.edited else memory.history[-memory.back]
            )

    def on_text_area_changed(self) -> None:
        self._note_edit()

    def on_click(self) -> None:
        self.screen.set_focus(self.editor)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _follow_focus(self) -> None:
        self.set_class(self.editor.has_focus, "-focused")
        self.offer()

    def offer(self) -> None:
        if not (self.text.startswith("/") and self.screen.focused is self.editor):
            self._offers.hide()
            return
        parser, memory = self._table.session.commands, self._memory
        recalled = memory.back and self.text == memory.history[-memory.back]
        reading, sendable = preview(parser, self.text)
        offered = completions(parser, self.text) if not recalled else []
        if not self._offers.is_attached:
            self.screen.mount(self._offers)
        self._place_offers()
        self._offers.show(offered, reading, sendable=sendable)

    def on_resize(self) -> None:
        self._place_offers()

    def _place_offers(self) -> None:
        self._offers.styles.margin = (0, 0, self.screen.size.height - self.region.y if self.region else 2, 0)

    def _completions(self) -> list[Completion]:
        return self._offers.completions if self._offers.display and self.editor.cursor_at_end_of_text else []

    def _kept_draft(self) -> str:
        draft = self._table.drafts.get("line")
        return draft if isinstance(draft, str) else ""

    def _note_edit(self) -> None:
        memory, session, text = self._memory, self._table.session, self.text
        self._table.drafts.pop("line", None)
        if draft := memory.set_aside or (memory.edited.get(0) if memory.back else "") or text:
            self._table.drafts["line"] = draft
        # A command may be a whisper or a secret, so only narration shows as typing.
        session.table.presence.set_typing(session.person, bool(text) and not text.startswith("/"))
        # The letter is painted first, since a long list of completions takes a frame of its own.
        self.call_after_refresh(self.offer)
        self.post_message(self.Edited())
