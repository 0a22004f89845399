"""Rolling a Chapter's Events and sharing them out."""

from collections.abc import Mapping
from typing import Annotated

from matinee.games.bulletin.flow import draft, roll_events
from matinee.games.bulletin.moves import AuthorsMove, why_not_during, why_not_my_turn
from matinee.games.bulletin.state import Card, CardName, Novel
from matinee.games.bulletin.wording import card_text
from matinee.games.core.kinds import Option, Pick
from matinee.games.core.moves import Arg
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def card_options(novel: Novel, cards: Mapping[int, Card]) -> list[Option]:
    names = dict.fromkeys(card.name for card in cards.values())
    return [Option(name, name, card_text(name, novel.act)) for name in names]


def place_of(name: CardName, cards: Mapping[int, Card]) -> int:
    return next(place for place, card in cards.items() if card.name == name)


class Roll(AuthorsMove, frozen=True):
    """Roll five dice for the next Chapter's Events, and add the Hook."""

    word = "roll"
    draws = True

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return why_not_during(view, "roll")

    def make(self, turn: Turn[Novel]) -> None:
        roll_events(turn)


class Draft(AuthorsMove, frozen=True):
    """Take one Event card from the pile."""

    word = "draft"
    card: Annotated[CardName, Arg(Pick("card", lambda at: card_options(at.view.game, at.view.game.hand(""))))]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return why_not_my_turn(view, "draft", "draft")

    def make(self, turn: Turn[Novel]) -> None:
        draft(turn, place_of(self.card, turn.state.hand("")))


MOVES = (Roll, Draft)
