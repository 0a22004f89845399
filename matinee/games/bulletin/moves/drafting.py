"""Rolling a Chapter's Events and sharing them out."""

from typing import Annotated

from matinee.games.bulletin.moves.base import AuthorsMove
from matinee.games.bulletin.moves.fields import card_options
from matinee.games.bulletin.moves.flow import draft, roll_events
from matinee.games.bulletin.rules.cards import place_of
from matinee.games.bulletin.rules.waiting import why_not_during, why_not_my_turn
from matinee.games.bulletin.state import CardName, State
from matinee.games.core.kinds import Pick
from matinee.games.core.moves import Arg
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


class Roll(AuthorsMove, frozen=True):
    """Roll five dice for the next Chapter's Events, and add the Hook."""

    word = "roll"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return why_not_during(view, "roll")

    def make(self, turn: Turn[State]) -> None:
        roll_events(turn)


class DraftCard(AuthorsMove, frozen=True):
    """Take one Event card from the pile."""

    word = "draft"
    example = "/draft cast"
    card: Annotated[
        CardName, Arg(Pick("card", lambda at: card_options(at.game(State), at.game(State).hand(""))))
    ]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return why_not_my_turn(view, "draft", "draft")

    def make(self, turn: Turn[State]) -> None:
        draft(turn, place_of(self.card, turn.state.hand("")))


MOVES = (Roll, DraftCard)
