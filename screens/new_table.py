"""Starting a table from the home screen."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from rich.text import Text

from matinee.commands.moves.solo import ODDS
from matinee.games.core.kinds import Option
from matinee.games.listing import GAMES, Listing
from matinee.storage.new_table import create_solo_table, create_table
from matinee.storage.table_list import unused_name
from screens.dialogs.form import Form
from screens.fields.choice import ChoiceField
from screens.fields.field import Field
from screens.fields.text import TextField
from screens.widgets.lines import Lines, joined, wrap

_STARTS = (
    Option(True, "ready-made", "cast and opening"),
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


class SoloForm(Form):
    title = "Play alone"
    verb = "begin"
    width = 70

    def __init__(self, sit: Callable[[Path], Awaitable[None]]) -> None:
        self._sit = sit
        games = [Option(key, f"{number} {each.title}") for number, (key, each) in enumerate(GAMES.items(), 1)]
        self._game = ChoiceField("Game", games)
        self._odds = ChoiceField("Odds", [Option(odds, odds) for odds in ODDS], "fair")

    def fields(self) -> Sequence[Field]:
        return [self._game, *([self._odds] if GAMES[self._game.value].rolls else [])]

    def summary(self, width: int, height: int) -> Lines:
        games = [joined((each.label[:2], "key"), each.label[2:]) for each in self._game.options]
        return [*games, *wrap(Text(GAMES[self._game.value].pitch, "dim"), width)]

    async def submit(self) -> None:
        game = self._game.value
        await self._sit(create_solo_table(game, unused_name(f"{GAMES[game].title} alone"), self._odds.value))
