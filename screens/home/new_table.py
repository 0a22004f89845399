"""Starting a table from the home screen."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.listing import Listing
from matinee.storage.new_table import create_table
from matinee.storage.table_list import unused_name
from screens.dialogs.form import AnyField, Form
from screens.fields.choice import ChoiceField
from screens.fields.text import TextField
from screens.widgets.lines import Lines, joined, wrap

_STARTS = (
    Option(True, "ready-made", "cast and opening"),
    Option(False, "empty", "make your own"),
)
_STARTS_WITH_SETUP = (Option(True, "ready-made"), Option(False, "set up together"))


class NewTableForm(Form):
    verb = "begin"

    def __init__(self, listing: Listing, open_table: Callable[[Path], None]) -> None:
        super().__init__()
        self.heading, self._listing, self._open_table = f"A new table of {listing.title}", listing, open_table
        self._usual_name = unused_name(f"{listing.title} night")
        self._typed_name = TextField("Name", placeholder=self._usual_name)
        self._start = ChoiceField("Start", _STARTS_WITH_SETUP if listing.setup else _STARTS)

    def fields(self) -> Sequence[AnyField]:
        return [self._typed_name, self._start]

    def summary(self, width: int, height: int) -> Lines:
        listing = self._listing
        pitch = wrap(listing.pitch, width)
        if listing.setup:
            for start, about in zip(self._start.options, (listing.ready_made, listing.setup), strict=True):
                chosen = start.value == self._start.chosen
                label = ("● " if chosen else "○ ") + start.label
                pitch += wrap(joined((label, "title" if chosen else "bold"), "  ", about), width, 2)
        return pitch + wrap(Text(listing.credit, "dim"), width)

    async def submit(self) -> None:
        name = self._typed_name.value.strip() or self._usual_name
        path = create_table(self._listing.key, name, ready=self._start.chosen)
        self.finish()
        self._open_table(path)
