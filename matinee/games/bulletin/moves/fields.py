"""The kinds of value that the moves take: authors, cards, columns and the novel's characters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from matinee.games.bulletin.rules.cards import card_text
from matinee.games.bulletin.rules.ideas import ideas, shuffled_for
from matinee.games.bulletin.rules.setting import STOCK, proper_name
from matinee.games.bulletin.state import COLUMNS, ROLES, Card, CardName, Column, State
from matinee.games.bulletin.text.book_lines import book_lines
from matinee.games.core.kinds import Context, Kind, Name, Offered, Option, Pick, V, unquoted
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.text import fold, listed, shortened

_Entrance = Callable[[State, str, Column], str | None]
_IDEAS_OFFERED = 4
_LINES_NAMED = 4


class Legal(Offered[V]):
    """Offers only the candidates that the rules allow, and refuses the others with the rule's reason."""

    def __init__(
        self,
        noun: str,
        candidates: Callable[[Context], Iterable[Option[V]]],
        why_not: Callable[[Context, V], str | None],
    ) -> None:
        super().__init__(
            noun, candidates, lambda at: (each for each in candidates(at) if not why_not(at, each.value))
        )
        self._why_not = why_not

    def read(self, text: str, context: Context) -> V:
        try:
            value = super().read(text, context)
        except (Ambiguous, Malformed):
            # Only legal candidates count in settling an unclear name, or in a list of what to choose.
            return Pick(self.noun, self.options).read(text, context)
        return self.check(value, context)

    def check(self, value: V, context: Context) -> V:
        if reason := self._why_not(context, super().check(value, context)):
            raise Illegal(reason)
        return value


class Newcomer(Name):
    """A stock character, one who was eliminated, or anyone invented on the spot."""

    def __init__(self, why_not: _Entrance) -> None:
        super().__init__()
        self._why_not = why_not

    def check(self, value: str, context: Context) -> str:
        state = context.game(State)
        name = proper_name(super().check(value, context))
        name = next((each for each in state.eliminated if fold(each) == fold(name)), name)
        if not self._has_a_column(state, name):
            # Every Act that adds anyone adds Neutrals, so this reason is about the character.
            raise Illegal(self._why_not(state, name, "neu"))
        return name

    def options(self, context: Context) -> Sequence[Option]:
        state = context.game(State)
        names = shuffled_for(f"{state.title}:{state.chapter}", ideas().characters)
        names = [name for name in names if name not in state.in_play][:_IDEAS_OFFERED]
        notes = dict.fromkeys(names, "an idea") | dict.fromkeys(
            state.eliminated, "eliminated, or so it seemed"
        )
        notes = {name: stock.about for name, stock in STOCK.items()} | notes
        return [Option(name, name, note) for name, note in notes.items() if self._has_a_column(state, name)]

    def _has_a_column(self, state: State, name: str) -> bool:
        return not all(self._why_not(state, name, column) for column in COLUMNS)


class LineOfBook(Kind[int]):
    """A breath's entry, typed as its number or as a few of its words."""

    placeholder = "LINE"

    def read(self, text: str, context: Context) -> int:
        lines, wanted = book_lines(context.view.of(State)), fold(unquoted(text))
        numbered = re.fullmatch(r"[0-9]+\.[0-9]+", wanted)
        found = [
            entry
            for entry, line in lines.items()
            if wanted and (wanted == line.number if numbered else wanted in fold(line.text))
        ]
        if not found:
            lacks = (
                f"The book has no line {wanted}"
                if numbered
                else f"No line holds “{shortened(unquoted(text))}”"
            )
            raise Malformed(f"{lacks}. /read numbered shows the lines with their numbers.")
        if len(found) > 1:
            newest = (
                f"{lines[each].number} “{shortened(lines[each].text, 24)}”" for each in found[-_LINES_NAMED:]
            )
            raise Ambiguous(f"{len(found)} lines hold that. Give a number, such as {listed(newest, 'or')}.")
        return found[0]

    def check(self, value: int, context: Context) -> int:
        if value not in book_lines(context.view.of(State)):
            raise Illegal("That line is no longer in the book.")
        return value

    def write(self, value: int, context: Context) -> str:
        line = book_lines(context.view.of(State)).get(value)
        return line.number if line else ""

    def options(self, context: Context) -> Sequence[Option[int]]:
        lines = reversed(book_lines(context.view.of(State)).items())
        return [Option(entry, line.number, f"{line.name}: {line.text}") for entry, line in lines]


def character_in_play(why_not: Callable[[State, str], str | None]) -> Legal:
    def cast(context: Context) -> list[Option]:
        return [Option(name, name, ROLES[column]) for name, column in context.game(State).in_play.items()]

    return Legal("character", cast, lambda context, name: why_not(context.game(State), name))


def entry_column(why_not: _Entrance) -> Legal[Column]:
    """The column for the move's `character`, who until they are named could be anyone."""
    return Legal("column", all_columns, lambda at, to: why_not(at.game(State), at.value("character", ""), to))


def all_authors(context: Context) -> list[Option]:
    view = context.view.of(State)
    players = ((each, view.player_name(each.id)) for each in view.game.authors)
    return [Option(each.id, each.name, "" if player == each.name else player) for each, player in players]


def all_columns(context: Context) -> list[Option[Column]]:
    return [Option(column, ROLES[column]) for column in COLUMNS]


def card_options(state: State, cards: Mapping[int, Card]) -> list[Option[CardName]]:
    names = dict.fromkeys(card.name for card in cards.values())
    return [Option(name, name, card_text(name, state.act)) for name in names]
