"""The titles that match what is typed."""

from textual.content import Content

from matinee.commands.moves.pages.fields import label_of
from matinee.games.core.pages.page import Page
from matinee.text import shortened
from screens.dialogs.picker import QuietList

_ROWS_AT_A_TIME = 60


class PageList(QuietList):
    """Rows are added as the cursor nears them, since thousands would take longer than a frame."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.pages: list[Page] = []
        # The title that a last row offers to make, if any.
        self.new_title = ""

    @property
    def page(self) -> Page | None:
        at = self.highlighted
        return self.pages[at] if at is not None and at < len(self.pages) else None

    @property
    def page_id(self) -> str | None:
        return self.page.id if self.page else None

    def show(self, pages: list[Page], new_title: str, lit: str | None, otherwise: int = 0) -> None:
        if (pages, new_title) != (self.pages, self.new_title):
            self.pages, self.new_title = pages, new_title
            self.clear_options()
        self.go_to(next((at for at, page in enumerate(pages) if page.id == lit), otherwise))

    def go_to(self, row: int) -> None:
        rows = len(self.pages) + bool(self.new_title)
        self.add_options(map(self._row, range(self.option_count, min(rows, row + _ROWS_AT_A_TIME))))
        self.highlighted = max(0, min(row, rows - 1)) if rows else None

    def _row(self, at: int) -> Content:
        if at == len(self.pages):
            return Content(f"+ Make “{shortened(self.new_title, 40)}”")
        return Content.assemble(self.pages[at].title, (f"  {label_of(self.pages[at])}", "dim"))
