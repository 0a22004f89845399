"""The Residual modifiers that anyone may carry."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE_I_RUN, save_character
from matinee.games.core.kinds import Context, Name, Option
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.scattershot.moves.fields import AMOUNT, CharacterMove
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER, MOST_MODIFIERS
from matinee.games.scattershot.state import Character, Modifier, State
from matinee.text import fold


def put_residual(turn: Turn[State], character: Character, name: str, amount: int) -> None:
    """An amount of 0 lifts it."""
    named = {fold(each.name): each for each in (*character.residuals, Modifier(name, amount))}
    residuals = tuple(each for each in named.values() if each.amount)
    if len(residuals) > MOST_MODIFIERS:
        raise Illegal(f"{character.name} carries {MOST_MODIFIERS} Residual modifiers, which is the limit.")
    note = f"{character.name} carries {name} {amount:+}." if amount else f"{character.name} is rid of {name}."
    save_character(turn, replace(character, residuals=residuals), note)


def worsen(turn: Turn[State], who: str, name: str, points: int = 1) -> None:
    """As far as the limits allow."""
    character = turn.state.characters[who]
    if character.residual(name) or len(character.residuals) < MOST_MODIFIERS:
        put_residual(turn, character, name, max(character.residual(name) - points, -LARGEST_MODIFIER))


def _carried(context: Context) -> list[Option]:
    character = context.game(State).characters.get(context.value("character", ""))
    return (
        [Option(each.name, each.name, f"{each.amount:+}") for each in character.residuals]
        if character
        else []
    )


class SetResidual(CharacterMove, frozen=True):
    """Put a Residual modifier on all of a character's rolls, such as a wound. 0 lifts it."""

    word = "residual"
    example = "/residual Isaude Winded -1"
    character: Annotated[str, Arg(ANYONE_I_RUN)]
    name: Annotated[str, Arg(Name(suggest=_carried), "such as Winded")]
    amount: Annotated[int, Arg(AMOUNT, "such as -1")]

    def decide(self, turn: Turn[State]) -> None:
        character = turn.state.characters[self.character]
        if self.amount == character.residual(self.name):
            raise Illegal(f"{character.name} carries {self.name} at {self.amount} already.")
        put_residual(turn, character, self.name, self.amount)


MOVES = (SetResidual,)
