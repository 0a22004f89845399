"""The short forms that change one thing about the character under the cursor."""

from collections.abc import Mapping
from typing import Any

from matinee.games.core.moves import Move
from matinee.games.leftovers.belongings import MakeBond, Mark, TakeGraft, TakeTool
from matinee.games.leftovers.ideas import ideas
from matinee.games.leftovers.state import State
from screens.leftovers.cast import my_selected
from screens.table.chair import Chair
from screens.table.move_form import AutoForm
from screens.widgets.fields import Field

_USUAL: dict[type[Move], dict[str, str]] = {
    Mark: {"counter": "Vigor"},
    **{move: {"die": "d6"} for move in (MakeBond, TakeTool, TakeGraft)},
}


class BelongingForm(AutoForm):
    def __init__(self, chair: Chair[State], given: Mapping[str, Any], move: type[Move]) -> None:
        being = my_selected(chair)
        whose = {"character": being.id} if being else {}
        super().__init__(chair, move, {**whose, **_USUAL.get(move, {}), **given})

    def changed(self, field: Field) -> None:
        """One of our own Tools brings its Trait, and one of our Grafts its size."""
        if field.label == "Name":
            implied = {"Trait": ideas().tools.get(field.value), "Size": ideas().size_of(field.value)}
            for other in self.fields():
                if value := implied.get(other.label):
                    other.value = value
