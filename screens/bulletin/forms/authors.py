"""An author's name and initials."""

from matinee.games.bulletin.moves.characters import AddAuthor, Rename
from matinee.games.bulletin.rules.creation import suggested_name
from matinee.games.bulletin.state import State
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.forms.derived import DerivedForm


def new_author_form(table: Controller[State], given: Given) -> DerivedForm[State]:
    own = {"name": name} if (name := suggested_name(table.view)) else {}
    form = DerivedForm(table, AddAuthor, {**own, **given})
    form.current = form.by_name["name"]
    return form


class RenameForm(DerivedForm[State]):
    def __init__(self, table: Controller[State], given: Given) -> None:
        author = given.get("author") or table.view.me.acting
        super().__init__(table, Rename, {"author": author, "name": table.view.name_of(author)})
        self.current = self.by_name["name"]

    def changed(self, field: AnyField) -> None:
        super().changed(field)
        if field is self.by_name["author"]:
            self.by_name["name"].value = self.table.view.name_of(field.value)
