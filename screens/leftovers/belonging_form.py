"""The short forms that change one thing about the character under the cursor."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.belongings import Drop, MakeBond, Mark, ShiftNatures, TakeGraft, TakeTool
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.state import State
from screens.leftovers.cast import my_selected
from screens.table.chair import Chair
from screens.table.move_form import AutoForm
from screens.widgets.fields import Field


class BelongingForm(AutoForm):
    def __init__(self, move: type[Move], chair: Chair[State], given: Mapping[str, Any], **usual: str) -> None:
        character = my_selected(chair)
        whose = {"character": character.id} if character else {}
        super().__init__(chair, move, {**whose, **usual, **given})

    def changed(self, field: Field) -> None:
        """One of our own Tools brings its Trait, and one of our Grafts its size."""
        if field.label == "Name":
            implied = {"Trait": ideas().tools.get(field.value), "Size": ideas().size_of(field.value)}
            for other in self.fields():
                if value := implied.get(other.label):
                    other.value = value


mark_form = partial(BelongingForm, Mark, counter="Vigor")
bond_form = partial(BelongingForm, MakeBond, die="d6")
tool_form = partial(BelongingForm, TakeTool, die="d6")
graft_form = partial(BelongingForm, TakeGraft, die="d6")
shift_form = partial(BelongingForm, ShiftNatures)
drop_form = partial(BelongingForm, Drop)
