"""The numbers that the GM's console shows and changes."""

from collections.abc import Iterator

from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.moves.belongings import mark, shift
from matinee.games.leftovers.moves.characters import set_target
from matinee.games.leftovers.rules.ladder import sides
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET
from matinee.games.leftovers.sheet import HIGHEST_COUNT, HORRIFIC, LADDER
from matinee.games.leftovers.state import Character, State

_TARGET = "Target"


def _numbers_of(character: Character) -> Iterator[ConsoleNumber]:
    def number(label: str, value: int, low: int, high: int, key: str) -> ConsoleNumber:
        return ConsoleNumber(
            character.id,
            character.name,
            label,
            value,
            low,
            high,
            "Threats" if character.npc else "Party",
            key,
        )

    yield number(HORRIFIC, sides(character.sheet.horrific), sides(LADDER[0]), sides(LADDER[-1]), "nature")
    if character.npc:
        yield number(_TARGET, character.target or 0, 0, HIGHEST_TARGET, "target")
    for name in character.counter_names:
        if name in character.counters or name == "Vigor" or not character.npc:
            label = f"{name} counter" if name in (HORRIFIC, _TARGET) else name
            yield number(label, character.counters.get(name, 0), 0, HIGHEST_COUNT, f"counter {name}")


def numbers_of(view: View[State]) -> list[ConsoleNumber]:
    return [number for each in (*view.game.party, *view.game.npcs) for number in _numbers_of(each)]


def set_number(turn: Turn[State], number: ConsoleNumber, value: int) -> None:
    character = turn.state.characters[number.owner]
    if number.key == "target":
        set_target(turn, character, value or None)
    elif number.key == "nature":
        # Dice go up in twos, so a change of one is a whole step.
        change = value - number.value
        shift(turn, character, (abs(change) + 1) // 2 * (1 if change > 0 else -1))
    else:
        mark(turn, character, number.key.removeprefix("counter "), value)
