"""The titles that match what is typed."""

from rich.text import Text

from matinee.commands.moves.pages.fields import label_of
from matinee.games.core.pages.page import Page
from matinee.text import shortened
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, fit, joined

_SHORTEST_LABEL = 8


class PageList(Drawing):
    """Only the rows in sight are drawn. An OptionList takes longer than a frame to lay out each new list."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        # The title that a last row offers to make, if any.
        self.new_title = ""
        self.row = self._top = 0

    @property
    def page(self) -> Page | None:
        return self.pages[self.row] if self.row < len(self.pages) else None

    @property
    def page_id(self) -> str | None:
        return self.page.id if self.page else None

    @property
    def _rows(self) -> int:
        return len(self.pages) + bool(self.new_title)

    def show(self, pages: list[Page], new_title: str, lit: str | None, otherwise: int = 0) -> None:
        self.pages, self.new_title = pages, new_title
        self.go_to(
            next((at for at, page in enumerate(pages) if page.id == lit), otherwise) if lit else otherwise
        )

    def go_to(self, row: int) -> None:
        self.row = max(0, min(row, self._rows - 1))
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        self._top = max(0, self.row - height + 1, min(self._top, self.row, self._rows - height))
        return [
            fit(self._words(at, width), width, f"{'selected ' * (at == self.row)}@row:{at}")
            for at in range(self._top, min(self._rows, self._top + height))
        ]

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Clicked("wheel", str(self.row + 1)))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Clicked("wheel", str(self.row - 1)))

    def _words(self, at: int, width: int) -> Text:
        if at == len(self.pages):
            return Text(f"+ Make “{shortened(self.new_title, 40)}”")
        title, label = Text(self.pages[at].title), f"  {label_of(self.pages[at])}"
        if width - title.cell_len < min(len(label), _SHORTEST_LABEL):
            return title
        return joined(title, (label.rstrip(), "dim" * (at != self.row)))
