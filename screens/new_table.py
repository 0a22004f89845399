"""Starting a table from the home screen."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from rich.text import Text

from matinee.games import Listing
from matinee.games.core.kinds import Option
from matinee.table.shelf import unused_name
from matinee.table.store import create_table
from screens.widgets.fields import ChoiceField, Field, TextField
from screens.widgets.form import Form
from screens.widgets.layout import Lines, wrap

_STARTS = (
    Option(True, "ready-made", "a cast and an opening, to play at once"),
    Option(False, "empty", "make your own"),
)


class NewTableForm(Form):
    verb = "begin"
    width = 70

    def __init__(self, listing: Listing, sit: Callable[[Path], Awaitable[None]]) -> None:
        self.title, self._listing, self._sit = f"A new table of {listing.title}", listing, sit
        self._name = TextField("Name", blank=unused_name(f"{listing.title} night"))
        self._start = ChoiceField("Start", _STARTS)

    def fields(self) -> Sequence[Field]:
        return [self._name, self._start]

    def summary(self, width: int, height: int) -> Lines:
        return wrap(self._listing.pitch, width) + wrap(Text(self._listing.credit, "dim"), width)

    async def submit(self) -> None:
        name = self._name.value.strip() or self._name.blank
        await self._sit(create_table(self._listing.key, name, ready=self._start.value))
