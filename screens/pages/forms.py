"""The boxes in which a page is written, or given one more line."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.commands.moves.pages.fields import checked_title
from matinee.commands.moves.pages.writing import SavePage, WritePage
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.pages.page import PAGE_KINDS, Page
from matinee.games.core.refusals import Illegal, Malformed
from screens.controller import Controller
from screens.dialogs.dialog import Confirm
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.text import ProseField, TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap

_TEXT_HELP = "ctrl+n starts a line. [[Title]] links. secret: hides a line."


class PageEditor(MoveForm):
    """`saved` is given the title that the page then has."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "drop_draft", "drop the draft", id="pages.drop_draft")
    ]
    verb = "save"

    def __init__(
        self, table: Controller, page: Page | None, saved: Callable[[str], None], title: str = ""
    ) -> None:
        super().__init__(table)
        self._page, self._saved = page or Page("", title), saved
        self.heading = "Edit the page" if page else "New page"
        kinds = [Option(kind, "NPC" if kind == "npc" else kind) for kind in PAGE_KINDS]
        self.page_title = TextField("Title", self._page.title)
        self.kind = ChoiceField("Kind", kinds, self._page.kind)
        self.text = ProseField("Text", self._page.text, _TEXT_HELP, id="text")
        self.current = self.text if self._page.title else self.page_title
        self._key = f"page {page.id}" if page else f"new page {title}"
        self._resumed = self._key in table.drafts
        # A draft remembers the text that it began from, so that saving it asks before it loses a later line.
        self._basis = table.drafts.get(f"basis of {self._key}", self._page.text)
        self.keep_draft(table.drafts, self._key, self.fields())

    def fields(self) -> Sequence[AnyField]:
        return [self.page_title, self.kind, self.text]

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text("This is your unsaved draft.", "warn"), width) if self._resumed else []

    def changed(self, field: AnyField) -> None:
        self.table.drafts[f"basis of {self._key}"] = self._basis

    def move(self) -> Move:
        return SavePage(self.page_title.value, self.text.value, self._page.id, self._basis, self.kind.value)

    def finish(self) -> None:
        self._forget()
        self._saved(checked_title(self.page_title.value))

    def action_drop_draft(self) -> None:
        async def drop() -> None:
            self._forget()

        self.table.open(Confirm("Drop what you have not saved?", drop))

    def _forget(self) -> None:
        self.table.drafts.pop(f"basis of {self._key}", None)
        super().finish()


class JotForm(MoveForm):
    verb = "add"

    def __init__(self, table: Controller, page: Page) -> None:
        super().__init__(table)
        self._page, self.heading = page.id, f"Add to {page.title}"
        self.line = ProseField("Line", help="One that starts with secret: is never shown.")
        self.keep_draft(table.drafts, f"jot {page.id}", self.fields())

    def fields(self) -> Sequence[AnyField]:
        return [self.line]

    def move(self) -> Move:
        if (page := self.table.view.pages.get(self._page)) is None:
            raise Illegal("That page is no longer among yours.")
        if not self.line.value.strip():
            raise Malformed("Type the line to add.")
        return WritePage(page.title, self.line.value)
