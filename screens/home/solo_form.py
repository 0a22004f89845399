"""Starting a solo game from the home screen."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from matinee.commands.moves.solo import ODDS, FoundSolo
from matinee.commands.moves.solo.starting import WantedGoal, own_goal
from matinee.files.commands import sheet_at
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.kinds import Option
from matinee.games.core.story_tables import story_tables
from matinee.games.listing import GAMES
from matinee.storage.new_table import create_solo_table
from matinee.storage.table_list import unused_name
from screens.dialogs.form import AnyField, Form
from screens.fields.choice import ChoiceField
from screens.fields.text import PathField, TextField
from screens.widgets.lines import Lines, joined, wrap

_DEALT, _BUILT, _FROM_FILE, _OWN = "dealt", "build my own", "from a file", "type my own"
_ODDS_NOTES = {"gentle": "easier", "fair": "", "grim": "harder"}


class SoloForm(Form):
    heading = "Play alone"
    verb = "begin"

    def __init__(self, open_table: Callable[[Path], None]) -> None:
        super().__init__()
        self._open_table = open_table
        games = [Option(key, f"{number} {each.title}") for number, (key, each) in enumerate(GAMES.items(), 1)]
        self._game = ChoiceField("Game", games)
        self._odds = ChoiceField("Odds", [Option(odds, odds, _ODDS_NOTES[odds]) for odds in ODDS], "fair")
        self._hero = ChoiceField("Hero", [Option(each, each) for each in (_DEALT, _BUILT, _FROM_FILE)])
        self._file = PathField("File", suffixes=(".toml",), placeholder="a sheet, such as mara.toml")
        self._goal = ChoiceField("Goal", self._goals)
        self._text = TextField("What", placeholder="Bring my brother home")
        self._villain = TextField("Villain", placeholder="dealt, unless you name one")
        self._prize = TextField("Prize", placeholder="what is at stake, such as “the boat”")

    def _goals(self) -> list[Option]:
        titles = (each.title for each in story_tables(self._game.chosen).goal)
        return [Option(each, each) for each in (_DEALT, _OWN, *titles)]

    def fields(self) -> Sequence[AnyField]:
        if not GAMES[self._game.chosen].rolls:
            return [self._game]
        file = [self._file] * (self._hero.chosen == _FROM_FILE)
        own = [self._text, self._villain, self._prize] * (self._goal.chosen == _OWN)
        return [self._game, self._odds, self._hero, *file, self._goal, *own]

    def summary(self, width: int, height: int) -> Lines:
        game = self._game.chosen
        if self.current in (None, self._game):
            games = [joined((each.label[:2], "key"), each.label[2:]) for each in self._game.options]
            return [*games, *wrap(Text(GAMES[game].pitch, "dim"), width)]
        plot = next((each for each in story_tables(game).goal if each.title == self._goal.chosen), None)
        return wrap(fill_prompt(plot.text, "your hero", plot.goal) if plot else GAMES[game].pitch, width)

    def _start(self, game: str) -> FoundSolo:
        hero, goal = self._hero.chosen, WantedGoal("" if self._goal.chosen == _DEALT else self._goal.chosen)
        if self._goal.chosen == _OWN:
            goal = own_goal(self._text.value, self._villain.value, self._prize.value)
        sheet = None
        if hero == _FROM_FILE:
            _, sheet, self.app.opening_warnings = sheet_at(self._file.value, game)
        return FoundSolo(ODDS[self._odds.chosen], goal=goal, sheet=sheet, building=hero == _BUILT)

    async def submit(self) -> None:
        game = self._game.chosen
        start = self._start(game) if GAMES[game].rolls else None
        path = create_solo_table(game, unused_name(f"{GAMES[game].title} alone"), start)
        self.finish()
        self._open_table(path)
