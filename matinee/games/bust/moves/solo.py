"""The style bonus that a lone player earns by describing a play."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.moves.queue import enqueue
from matinee.games.bust.rules.solo_scenes import solo_challenge
from matinee.games.bust.state.table import State
from matinee.games.core.events import Said
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

WORDS_FOR_STYLE = 6


class Describe(Move, frozen=True):
    """Narrate in a solo game, for a style bonus in the coming play."""

    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        if (challenge := solo_challenge(view)) is None:
            raise Illegal("No challenge of a solo game is waiting.")
        turn.emit(Said(view.name_of(challenge.character), self.text, challenge.character), EVERYONE)
        styled = replace(challenge, stakes=replace(challenge.stakes, style=2))
        enqueue(turn, styled, "Style: 2s act as Aces in this play.", "style")


def narration(view: View[State], text: str) -> Move | None:
    challenge = solo_challenge(view)
    earns = challenge and not challenge.stakes.style and view.me.acting == challenge.character
    # Some scripts put no spaces between words.
    return Describe(text) if earns and max(len(text.split()), len(text) // 5) >= WORDS_FOR_STYLE else None


MOVES = (Describe,)
