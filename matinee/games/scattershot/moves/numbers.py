"""The numbers on the GM's console."""

from collections.abc import Iterator

from msgspec.structs import replace

from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import ActionsSet
from matinee.games.scattershot.moves.characters import rewrite
from matinee.games.scattershot.moves.house import SetHouse
from matinee.games.scattershot.moves.residuals import put_residual
from matinee.games.scattershot.moves.rounds import shift_advantage
from matinee.games.scattershot.rules.mib import HIGHEST_THRESHOLD, LARGEST_MODIFIER
from matinee.games.scattershot.rules.rounds import fight_of
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Actions, Character, State
from matinee.text import counted, fold

_TABLE = "table"


def _numbers_of(view: View[State], character: Character) -> Iterator[tuple[str, int, int, int, str]]:
    """Each number's label, value, bounds and key."""
    fight, sheet = view.game.fight, character.sheet
    if fight and character.id in fight.fighters:
        yield "actions", fight.actions_of(character.id).left, 0, ACTIONS_A_ROUND, "actions:"
        for each in fight.advantages:
            if each.holder == character.id:
                yield f"over {view.name_of(each.over)}", each.points, 0, LARGEST_MODIFIER, f"over:{each.over}"
    if sheet.rating is not None:
        yield "Rating", sheet.rating, LOWEST_RATING, HIGHEST_RATING, "general:"
    for rated in sheet.ratings:
        yield rated.name, rated.rating, LOWEST_RATING, HIGHEST_RATING, f"rating:{rated.name}"
    for residual in character.residuals:
        yield residual.name, residual.amount, -LARGEST_MODIFIER, LARGEST_MODIFIER, f"residual:{residual.name}"


def numbers_of(view: View[State]) -> list[ConsoleNumber]:
    numbers = []
    for character in (*view.game.party, *view.game.npcs):
        labels: set[str] = set()
        for label, value, low, high, key in _numbers_of(view, character):
            # A player may call an ability anything, "actions" included.
            while fold(label) in labels:
                label += "'"
            labels.add(fold(label))
            group = "Extras" if character.npc else "Party"
            numbers.append(ConsoleNumber(character.id, character.name, label, value, low, high, group, key))
    threshold = view.game.house.threshold
    return [*numbers, ConsoleNumber(_TABLE, "Threshold", "", threshold, 1, HIGHEST_THRESHOLD, "Table")]


def set_number(turn: Turn[State], number: ConsoleNumber, value: int) -> None:
    if number.owner == _TABLE:
        turn.play(SetHouse(threshold=value))
        return
    character, (kind, _, name) = turn.state.characters[number.owner], number.key.partition(":")
    if kind == "actions":
        used = ACTIONS_A_ROUND - value
        actions = (
            Actions(taken=used) if character.id in fight_of(turn.state).place.characters else Actions(0, used)
        )
        turn.emit(
            ActionsSet(character.id, actions, note=f"{character.name} has {counted(value, 'action')}."),
            EVERYONE,
        )
    elif kind == "over":
        shift_advantage(turn, character.id, name, value - number.value)
    elif kind == "residual":
        put_residual(turn, character, name, value)
    elif kind == "rating" and (rated := character.sheet.rated(name)):
        rewrite(turn, character, character.sheet.with_rating(rated.at(value)))
    else:
        rewrite(turn, character, replace(character.sheet, rating=value))
