"""A list that is steered from the editor beside it."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.reactive import reactive
from textual.widgets import OptionList

from matinee.games.core.kinds import Option

_WIDEST_LABELS = 30


def option_rows(options: Sequence[Option[object]]) -> list[Content]:
    """Labels with their notes in a column beside them."""
    column = min(max((cell_len(each.label) for each in options), default=0), _WIDEST_LABELS) + 2
    return [
        Content.assemble(each.label, " " * max(2, column - cell_len(each.label)), (each.note, "dim"))
        for each in options
    ]


class _Row(Content):
    def get_height(self, rules: RulesMap, width: int) -> int:
        """Textual would wrap every row of the list to find out, in sight or not."""
        return 1 if rules.get("text_wrap") == "nowrap" else super().get_height(rules, width)


class QuietList(OptionList, can_focus=False, inherit_bindings=False):
    highlighted: reactive[int | None] = reactive(None, repaint=False)
    _painted_row = _painted_width = 0

    def show(self, rows: Iterable[Content]) -> None:
        self.set_options(_Row(row.plain.replace("\n", " "), list(row.spans)) for row in rows)

    def on_resize(self, event: events.Resize) -> None:
        """Textual would draw every row again when only their number has changed."""
        if (width := self.scrollable_content_region.width) == self._painted_width:
            event.prevent_default()
        self._painted_width = width

    def watch_highlighted(self, highlighted: int | None) -> None:
        """Textual would paint every row again, which takes a third of a frame."""
        super().watch_highlighted(highlighted)
        if self.virtual_size.height == self.option_count:
            for row in {self._painted_row, highlighted or 0}:
                self.refresh_line(row)
        else:
            self.refresh()
        self._painted_row = highlighted or 0
