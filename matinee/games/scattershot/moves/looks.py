"""Reading a sheet, and asking for the odds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE
from matinee.games.core.moves import Arg, Look
from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.games.scattershot.moves.checks import STANDING
from matinee.games.scattershot.moves.fields import Uses, in_hand
from matinee.games.scattershot.odds import odds_of, success_in
from matinee.games.scattershot.rules.checks import Use, attempt_of, side_of
from matinee.games.scattershot.rules.likeliest import likeliest_defence
from matinee.games.scattershot.state import State
from matinee.games.scattershot.text.rolls import terms_of
from matinee.games.scattershot.text.sheets import sheet_lines
from matinee.games.scattershot.text.table import condition_of


class _OfTheCast(Look, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.characters else "There is nobody in the cast yet. /character makes someone."


class ShowSheet(_OfTheCast, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    example = "/sheet Isaude"
    character: Annotated[str, Arg(ANYONE)] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        character = in_hand(view, self.character)
        now = condition_of(view, character)
        lines = sheet_lines(character.sheet, view.game.house.free_skills, npc=character.npc)
        return lines + ([f"Now: {'; '.join(now)}"] if now else [])


class ShowOdds(_OfTheCast, frozen=True):
    """Work out the exact odds of a check or a contest."""

    word = "odds"
    example = "/odds Isaude Fencing vs Sorrel Sabre"
    roller: Annotated[Use, Arg(Uses(), "as for /check")]
    target: Annotated[Use | None, Arg(Uses(target=True), "who resists, and with what", key="vs")] = None
    standing: Annotated[int | None, STANDING] = None

    def answer(self, view: View[State]) -> Sequence[str]:
        attempt = replace(attempt_of(view.game, self.roller, self.target), standing=self.standing)
        resists = self.target if self.standing is None else None
        resistor = side_of(view.game, resists, self.roller.character) if resists else None
        if resists and resistor is None and (likeliest := likeliest_defence(view.game, attempt)):
            resistor = side_of(
                view.game, replace(likeliest, modifiers=resists.modifiers), self.roller.character
            )
        chances = odds_of(view.game, attempt, resistor)
        against = "unresisted" if self.standing is None else f"against a Residual MIB of {self.standing}"
        against = f"against {resistor.name}, {terms_of(resistor)}" if resistor else against
        return [
            f"{attempt.actor.name}, {terms_of(attempt.actor)}, {against}: "
            f"{percent(success_in(chances))} to succeed.",
            *(f"  {outcome}: {percent(chance)} ({chance})" for outcome, chance in chances.items()),
        ]


MOVES = (ShowSheet, ShowOdds)
