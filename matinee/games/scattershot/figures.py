"""The numbers on the GM's console."""

from collections.abc import Iterator

from msgspec.structs import replace

from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.creation import save_sheet
from matinee.games.scattershot.extras import put_residual
from matinee.games.scattershot.fight_events import ActionsSet
from matinee.games.scattershot.house import SetHouse
from matinee.games.scattershot.mib import HIGHEST_THRESHOLD, LARGEST_MODIFIER
from matinee.games.scattershot.rounds import fight_of, shift_advantage
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Actions, Member, State
from matinee.text import counted, fold

_TABLE = "table"


def _numbers(view: View[State], member: Member) -> Iterator[tuple[str, int, int, int, str]]:
    """Each number's label, value, bounds and key."""
    fight, sheet = view.game.fight, member.sheet
    if fight and member.id in fight.fighters:
        yield "actions", fight.actions_of(member.id).left, 0, ACTIONS_A_ROUND, "actions:"
        for each in fight.advantages:
            if each.holder == member.id:
                yield f"over {view.name_of(each.over)}", each.points, 0, LARGEST_MODIFIER, f"over:{each.over}"
    if sheet.rating is not None:
        yield "Rating", sheet.rating, LOWEST_RATING, HIGHEST_RATING, "general:"
    for rated in sheet.ratings:
        yield rated.name, rated.rating, LOWEST_RATING, HIGHEST_RATING, f"rating:{rated.name}"
    for residual in member.residuals:
        yield residual.name, residual.amount, -LARGEST_MODIFIER, LARGEST_MODIFIER, f"residual:{residual.name}"


def figures_of(view: View[State]) -> list[ConsoleNumber]:
    figures = []
    for member in sorted(view.game.members.values(), key=lambda member: member.extra):
        labels: set[str] = set()
        for label, value, low, high, key in _numbers(view, member):
            # A player may call an ability anything, "actions" included.
            while fold(label) in labels:
                label += "'"
            labels.add(fold(label))
            group = "Extras" if member.extra else "Party"
            figures.append(ConsoleNumber(member.id, member.name, label, value, low, high, group, key))
    threshold = view.game.house.threshold
    return [*figures, ConsoleNumber(_TABLE, "Threshold", "", threshold, 1, HIGHEST_THRESHOLD, "Table")]


def set_number(turn: Turn[State], figure: ConsoleNumber, value: int) -> None:
    if figure.owner == _TABLE:
        turn.play(SetHouse(threshold=value))
        return
    member, (kind, _, name) = turn.state.members[figure.owner], figure.key.partition(":")
    if kind == "actions":
        used = ACTIONS_A_ROUND - value
        actions = (
            Actions(taken=used) if member.id in fight_of(turn.state).place.characters else Actions(0, used)
        )
        turn.emit(
            ActionsSet(member.id, actions, note=f"{member.name} has {counted(value, 'action')}."), EVERYONE
        )
    elif kind == "over":
        shift_advantage(turn, member.id, name, value - figure.value)
    elif kind == "residual":
        put_residual(turn, member, name, value)
    elif kind == "rating" and (rated := member.sheet.rated(name)):
        save_sheet(turn, member.id, member.sheet.with_rating(rated.at(value)))
    else:
        save_sheet(turn, member.id, replace(member.sheet, rating=value))
