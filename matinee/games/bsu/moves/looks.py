"""Commands that only answer: sheets, odds and advice."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bsu.moves.fields import CHARACTER
from matinee.games.bsu.rules.waiting import next_to_play
from matinee.games.bsu.state import State
from matinee.games.bsu.text.sheets import sheet_lines
from matinee.games.bsu.text.table import table_lines
from matinee.games.core.moves import Arg, Look
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View


class ShowSheet(Look, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    example = "/sheet Dash"
    character: Annotated[str, Arg(CHARACTER, "by default yours, or every hero's")] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        cast = view.game.characters
        chosen = cast.get(self.character or view.me.acting or "")
        characters = [chosen] if chosen else view.game.party
        return [line for each in characters for line in ("", *sheet_lines(each))][1:] or table_lines(view)


class ShowBest(Look, frozen=True):
    """Show which use of a Cliche gives the best chance."""

    word = "best"
    example = "/best Dash"
    character: Annotated[str, Arg(CHARACTER, "by default yours, or whoever has priority")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return (
            None if view.game.open_action else "No action is under way. /odds gives the next one's chances."
        )

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bsu.text.advice import advice_lines

        state, action = view.game, view.game.open_action
        assert action is not None
        character = (
            state.characters.get(self.character)
            or next_to_play(view)
            or state.characters[action.rollers[0].id]
        )
        if not action.roller(character.id):
            raise Illegal(f"{character.name} is not in this action.")
        return advice_lines(state, action, character)


class ShowOdds(Look, frozen=True):
    """Give the exact odds of the next action and of a damage roll, or of the dice on the table."""

    word = "odds"

    def answer(self, view: View[State]) -> Sequence[str]:
        if view.game.open_action:
            return ShowBest().answer(view)
        from matinee.games.bsu.text.advice import next_action_lines

        return next_action_lines(view.game.carried)


MOVES = (ShowSheet, ShowBest, ShowOdds)
