"""The numbers that the Director's console shows and changes."""

from msgspec.structs import replace

from matinee.games.bsu.moves.characters import rewrite
from matinee.games.bsu.moves.injury import set_karma
from matinee.games.bsu.sheet import MOST_STARS
from matinee.games.bsu.state import State
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted


def numbers_of(view: View[State]) -> list[ConsoleNumber]:
    return [
        ConsoleNumber(each.id, each.name, label, value, 0, MOST_STARS, "Extras" if each.npc else "Party")
        for each in (*view.game.party, *view.game.npcs)
        for label, value in (("karma", each.karma), ("stars", each.stars))
    ]


def set_number(turn: Turn[State], number: ConsoleNumber, value: int) -> None:
    character = turn.state.characters[number.owner]
    if number.label == "karma":
        set_karma(turn, character, value, f"The Director rules on {character.name}")
    else:
        note = f"The Director gives {character.name} {counted(value, 'star')}."
        rewrite(turn, character, replace(character.sheet, stars=value), note, "stars")
