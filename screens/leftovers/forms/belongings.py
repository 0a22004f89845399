"""The short forms that change one thing about the character under the cursor."""

from matinee.games.core.moves import Move
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.state import State
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.forms.derived import DerivedForm
from screens.leftovers.cast import my_selected


class BelongingForm(DerivedForm[State]):
    def __init__(self, move: type[Move], table: Controller[State], given: Given, **usual: str) -> None:
        character = my_selected(table)
        whose = {"character": character.id} if character else {}
        super().__init__(table, move, {**whose, **usual, **given})

    def changed(self, field: AnyField) -> None:
        """One of our own Tools brings its Trait, and one of our Grafts its size."""
        super().changed(field)
        if field.label == "Name":
            implied = {"Trait": ideas().tools.get(field.value), "Size": ideas().size_of(field.value)}
            for other in self.fields():
                if value := implied.get(other.label):
                    other.value = value
