"""The home screen: recent tables, and a new table of any game."""

import time
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from matinee.games.listing import GAMES, Listing
from matinee.storage.journal import Damaged
from matinee.storage.table_list import ListedTable, listed_tables
from screens.dialogs.dialog import Reader
from screens.page import Page
from screens.picture_house import in_the_house, marquee
from screens.table.help import Hint
from screens.widgets.lines import Lines, centred, fit, joined, spread, window_on, wrap

_STEPS = {"up": -1, "k": -1, "shift+tab": -1, "down": 1, "j": 1, "tab": 1}
_LEAST_RECENT, _ROWS_FOR_THE_REST = 4, 30
_PITCHES_FROM = 74
_SMALL_SIGN = Text("• M A T I N E E •", "title")
_ALONE = Listing("", "Play alone", "A hero, a goal and three scenes, in twenty minutes.", "")
_SHOWING = (*GAMES.values(), _ALONE)
_HELP = (
    "Choose a game to start a table, or a table to carry on. Every move is saved as it is made.",
    "",
    "Arrows or j and k move, and Enter opens. A game's number starts it, and a plays alone.",
    "",
    "On a table, r renames, c copies and x deletes. u brings back a deleted table or a backup.",
    "",
    "t changes the theme, and q quits.",
    "",
    "To play with friends, open a table and type /host.",
)


def ago(moment: float) -> str:
    seconds = time.time() - moment
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"


class HomePage(Page):
    def __init__(self) -> None:
        self._tables = listed_tables()
        self._show_all = False
        self._recent = _LEAST_RECENT
        self._cursor = self._top = 0

    @property
    def _choices(self) -> list[ListedTable | Listing | None]:
        """None stands for the line that shows the rest of the tables."""
        folded = len(self._tables) > self._recent + 1 and not self._show_all
        return [*([*self._tables[: self._recent], None] if folded else self._tables), *_SHOWING]

    def draw(self, width: int, height: int) -> Lines:
        inner = min(width - 4, 76)
        # It never shrinks, or the cursor would slip to another row.
        self._recent = max(self._recent, height - _ROWS_FOR_THE_REST)
        listing, cursor_row = self._listing(inner)
        chosen = self._choices[self._cursor]
        # A narrow window has no room for each game's pitch beside its title.
        pitch = chosen.pitch if isinstance(chosen, Listing) and inner < _PITCHES_FROM else ""
        message = Text(f"! {self.error}", "bold bad") if self.error else Text(pitch, "dim italic")
        foot = wrap(message, inner)[: height // 3] if message else []
        roomy = height >= 17 + min(len(self._tables), 3)
        sign = marquee(inner, plain=self.window.ascii_only) if roomy else [centred(_SMALL_SIGN, inner)]
        room = height - len(sign) - len(foot) - 1
        shown, self._top = window_on(listing, max(0, cursor_row - 1), cursor_row, room, self._top)
        bill = [*sign, Text(), *shown, *foot]
        return in_the_house([] if self.window.dialogs else bill, (inner, len(bill)), width, height)

    def hints(self) -> Sequence[Hint]:
        on_table = isinstance(self._choices[self._cursor], ListedTable)
        keeping = [("r", "rename"), ("c", "copy"), ("x", "delete")] if on_table else [("↑↓", "move")]
        return [("enter", "open"), ("a", "alone"), *keeping, ("t", "theme"), ("q", "quit"), ("?", "help")]

    async def press(self, key: str) -> None:
        choices = self._choices
        if key in _STEPS:
            self._cursor = (self._cursor + _STEPS[key]) % len(choices)
        elif key in [str(number + 1) for number in range(len(_SHOWING))]:
            self._cursor = len(choices) - len(_SHOWING) + int(key) - 1
            await self._open(choices[self._cursor])
        elif key == "enter":
            await self._open(choices[self._cursor])
        elif key == "a":
            await self._open(_ALONE)
        elif key in ("r", "c", "x", "u"):
            from screens.keeping import Keeper

            chosen = choices[self._cursor]
            Keeper(self.window, self._reload).press(key, chosen if isinstance(chosen, ListedTable) else None)
        elif key == "t":
            from screens.dialogs.look import LookForm

            self.window.open(LookForm(self.window))
        elif key in ("?", "f1"):
            self.window.open(Reader("Help", _HELP, 70))
        elif key == "q":
            self.window.quit()

    async def click(self, tag: str, value: str) -> None:
        if tag == "choice":
            self._cursor = int(value)
            await self.press("enter")
        else:
            await super().click(tag, value)

    async def _open(self, choice: ListedTable | Listing | None) -> None:
        if choice is None:
            self._show_all = True
        elif isinstance(choice, ListedTable):
            await self._sit(choice.path)
        else:
            from screens.new_table import NewTableForm, SoloForm

            self.window.open(SoloForm(self._sit) if choice is _ALONE else NewTableForm(choice, self._sit))

    def _reload(self, chosen: Path | None) -> None:
        self._tables = listed_tables()
        paths = [table.path for table in self._tables]
        self._cursor = paths.index(chosen) if chosen in paths else 0
        self._show_all = self._show_all or self._cursor >= self._recent

    async def _sit(self, path: Path) -> None:
        from matinee.storage.store import Table
        from screens.table.local import sit_locally

        try:
            table = Table(path)
        except Damaged as trouble:
            from screens.keeping import Keeper

            Keeper(self.window, self._reload).offer_salvage(path, trouble)
        else:
            await sit_locally(self.window, table)

    def _listing(self, width: int) -> tuple[Lines, int]:
        lines: Lines = [Text("Carry on", "title")] if self._tables else []
        cursor_row = 0
        for index, choice in enumerate(self._choices):
            if choice is _SHOWING[0]:
                lines += [*[Text()] * bool(self._tables), Text("Now showing", "title")]
            chosen = index == self._cursor
            cursor_row = len(lines) if chosen else cursor_row
            row = self._row(choice, width - 3, "" if chosen else "dim")
            style = f"{'selected' if chosen else ''} @choice:{index}"
            lines.append(fit(joined("› " if chosen else "  ", row), width, style))
        return lines, cursor_row

    def _row(self, choice: ListedTable | Listing | None, width: int, faint: str) -> Text:
        if choice is None:
            return Text(f"… {len(self._tables) - self._recent} more", faint)
        if isinstance(choice, ListedTable):
            about = "cannot be opened" if choice.trouble else f"{choice.game_title} · {ago(choice.played)}"
            return spread(choice.name, Text(about if width > 50 else choice.game_title, faint), width)
        number = _SHOWING.index(choice) + 1
        return joined(
            (f"{number} ", faint), f"{choice.title:<18}", (choice.pitch * (width + 3 >= _PITCHES_FROM), faint)
        )
