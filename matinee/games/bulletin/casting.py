"""The kinds of field that name someone in the story."""

from collections.abc import Callable, Sequence

from matinee.games.bulletin.lore import STOCK, ideas, proper_name, shuffled_for
from matinee.games.bulletin.moves import Legal, all_columns
from matinee.games.bulletin.state import COLUMNS, Column, Novel
from matinee.games.bulletin.wording import ROLES
from matinee.games.core.kinds import Context, Name, Option
from matinee.games.core.refusals import Illegal
from matinee.text import fold

_Entrance = Callable[[Novel, str, Column], str | None]
_IDEAS_OFFERED = 4


class Newcomer(Name):
    """A stock character, one who was eliminated, or anyone invented on the spot."""

    def __init__(self, why_not: _Entrance) -> None:
        super().__init__()
        self._why_not = why_not

    def check(self, value: str, context: Context) -> str:
        novel: Novel = context.view.game
        name = proper_name(super().check(value, context))
        name = next((each for each in novel.eliminated if fold(each) == fold(name)), name)
        if not self._has_a_column(novel, name):
            # Every Act that adds anyone adds Neutrals, so this reason is about the character.
            raise Illegal(self._why_not(novel, name, "neu"))
        return name

    def options(self, context: Context) -> Sequence[Option]:
        novel: Novel = context.view.game
        names = shuffled_for(f"{novel.title}:{novel.chapter}", ideas().characters)
        names = [name for name in names if name not in novel.cast][:_IDEAS_OFFERED]
        notes = dict.fromkeys(names, "an idea") | dict.fromkeys(
            novel.eliminated, "eliminated, or so it seemed"
        )
        notes = {name: stock.about for name, stock in STOCK.items()} | notes
        return [Option(name, name, note) for name, note in notes.items() if self._has_a_column(novel, name)]

    def _has_a_column(self, novel: Novel, name: str) -> bool:
        return not all(self._why_not(novel, name, column) for column in COLUMNS)


def in_play(why_not: Callable[[Novel, str], str | None]) -> Legal:
    def cast(context: Context) -> list[Option]:
        return [Option(name, name, ROLES[column]) for name, column in context.view.game.cast.items()]

    return Legal("character", cast, lambda context, name: why_not(context.view.game, name))


def entry_column(why_not: _Entrance) -> Legal:
    """The column for the move's `character`, who until they are named could be anyone."""
    return Legal(
        "column", all_columns, lambda at, to: why_not(at.view.game, at.values.get("character") or "", to)
    )
