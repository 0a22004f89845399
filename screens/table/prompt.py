"""The prompt: narration and commands, with history, completion and a preview of how a line reads."""

from typing import Any

from rich.text import Text

from matinee.commands.completion import Completion, completions, preview
from screens.table.chair import Chair
from screens.widgets.editor import Editor
from screens.widgets.layout import Lines, fit, joined, window_on, wrap
from screens.widgets.picker import Item, item_lines

_MOST_ROWS = 4
_MOST_COMPLETIONS = 5
_HISTORY_LENGTH = 200


class CommandLine:
    def __init__(self, chair: Chair[Any]) -> None:
        self._chair = chair
        self._drafts = chair.drafts
        # Narration that waits while a command is typed.
        self._set_aside = ""
        draft = self._drafts.get("line")
        self.editor = Editor(draft if isinstance(draft, str) else "", paragraphs=True)
        self._history: list[str] = []
        # How many lines back the history is being read, and the unsent line to come back to.
        self._back, self._unsent = 0, ""
        self._lit = 0

    @property
    def text(self) -> str:
        return self.editor.text

    def set(self, text: str) -> None:
        self.editor.set(text)
        self._edited()

    def paste(self, text: str) -> None:
        self.editor.insert(text.rstrip("\r\n"))
        self._edited()

    def put_away(self, line: str, *, secret: bool = False) -> None:
        """Clear the prompt, keeping its line in the history."""
        if not secret:
            self._history = [*(each for each in self._history if each != line), line][-_HISTORY_LENGTH:]
        waiting, self._set_aside = self._set_aside, ""
        self.set(waiting)

    def start_command(self) -> None:
        if not self.text.startswith("/"):
            self._set_aside = self._set_aside or self.text
            self.set("/")

    def completions(self) -> list[Completion]:
        at_end = self.editor.cursor == len(self.text) and not self._back
        return completions(self._chair.session.commands, self.text) if at_end else []

    def press(self, key: str) -> bool:
        offered = self.completions() if key in ("tab", "up", "down") else []
        if key == "tab" and offered:
            self.set(offered[min(self._lit, len(offered) - 1)].line)
        elif key in ("up", "down") and len(offered) > 1:
            self._lit = (self._lit + (1 if key == "down" else -1)) % len(offered)
        elif key in ("up", "down"):
            self._recall(self._back + (1 if key == "up" else -1))
        elif self.editor.press(key):
            self._edited()
        else:
            return False
        return True

    def take_chosen(self) -> bool:
        """Take a completion that the arrows have moved to, and say whether there was one."""
        return bool(self._lit) and self.press("tab")

    def draw(self, width: int, *, focused: bool, note: Text | None, invitation: str) -> Lines:
        view = self._chair.view
        name = view.name_of(view.me.acting)
        lead = joined(" ", fit(name, min(Text(name).cell_len, width // 4)), " › ")
        lead.stylize("title" if focused else "dim")
        tail = joined(" ", note, " ") if note else Text(" ")
        usual = "to narrate, / for a command" if width >= 56 else "to narrate"
        invitation = (
            f" {invitation or 'Type ' + usual}" if focused or self._chair.window.dialogs else f"Enter {usual}"
        )
        rows = self.editor.draw(
            width - lead.cell_len - tail.cell_len,
            _MOST_ROWS if focused else 1,
            focused=focused,
            ghost="" if self.text else invitation,
        )
        return [
            fit(
                joined(fit("" if index else lead, lead.cell_len), row, "" if index else tail),
                width,
                style,
            )
            for index, row in enumerate(rows)
            for style in ["panel @prompt:" if focused else "@prompt:"]
        ]

    def draw_offers(self, width: int) -> Lines:
        """What floats above a command as it is typed."""
        if not self.text.startswith("/"):
            return []
        offered = self.completions()
        items = [Item(each, each.label, each.note) for each in offered]
        lines = window_on(item_lines(items, self._lit, width), self._lit, self._lit, _MOST_COMPLETIONS)[0]
        reading, sendable = preview(self._chair.session.commands, self.text)
        if reading and (sendable or not offered or reading.startswith("/")):
            mark = ("✓ ", "good") if sendable else ("… ", "warn")
            lines += wrap(joined(mark, (reading, "" if sendable else "dim")), width, 2)[:3]
        return lines

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self._history):
            self._unsent = self._unsent if self._back else self.text
            self._back = back
            self.editor.set(self._history[-back] if back else self._unsent)

    def _edited(self) -> None:
        self._back = self._lit = 0
        session = self._chair.session
        self._drafts.pop("line", None)
        if self._set_aside or self.text:
            self._drafts["line"] = self._set_aside or self.text
        # A command may be a whisper or a secret, so only narration shows as typing.
        session.table.presence.set_typing(session.person, bool(self.text) and not self.text.startswith("/"))
