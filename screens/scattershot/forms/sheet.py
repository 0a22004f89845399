"""The character form: every Rating on a line of its own, with the points following each key."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.games.core.odds import percent
from matinee.games.core.refusals import Malformed
from matinee.games.scattershot.moves.characters import SaveSheet
from matinee.games.scattershot.moves.fields import in_hand
from matinee.games.scattershot.odds import chance_at
from matinee.games.scattershot.rules.creation import (
    blank_sheet,
    new_rating,
    rating_names,
    warnings_of,
)
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING, MEDIAN, Rated, Script, Sheet, Stat
from matinee.games.scattershot.state import Character, State
from matinee.games.scattershot.text.sheets import points_words
from matinee.text import shortened
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.number import NumberField
from screens.fields.text import ProseField, TextField
from screens.forms.sheet_editor import SheetEditor
from screens.scattershot.forms.ratings import AddRatingField, RatingField
from screens.widgets.lines import Lines, wrap_all


def _script_text(script: Script) -> str:
    return f"{script.name} ({script.art}): {', '.join(script.parts)}"


def _read_script(line: str) -> Script:
    head, _, parts = line.partition("):")
    name, bracket, art = head.rpartition("(")
    if not (bracket and parts.strip()):
        raise Malformed(
            f"Write the flurry “{shortened(line)}” like Three Lessons (Fencing): beat, feint, lunge"
        )
    return Script(name.strip(), art.strip(), tuple(part.strip() for part in parts.split(",") if part.strip()))


class CharacterEditor(SheetEditor[State, Sheet]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+x", "remove_rating", "remove", id="rating.remove")]
    save_move = SaveSheet

    def __init__(self, table: Controller[State], character: Character | None) -> None:
        super().__init__(table, character, "New character")
        self._start = sheet = character.sheet if character else blank_sheet(table.view)
        self._extra = bool(character and character.npc)
        self.name_field = TextField("Name", sheet.name)
        self.concept = TextField("Concept", sheet.concept, "Who they are, in a line.")
        self.adder = AddRatingField(sheet, rating_names(table.view), self._new_rating, priced=not self._extra)
        self.general = NumberField(
            "Anything else",
            sheet.rating,
            LOWEST_RATING,
            HIGHEST_RATING,
            "Their Rating for whatever is not listed.",
            describe=lambda rating: percent(chance_at(rating)),
        )
        scripts = "\n".join(map(_script_text, sheet.scripts))
        self.scripts = ProseField(
            "Flurries", scripts, "One a line: Three Lessons (Fencing): beat, feint, lunge"
        )
        self.disadvantages = ProseField("Disadvantages", "\n".join(sheet.disadvantages), "One a line.")
        self.notes = ProseField("Notes", sheet.notes)
        self.begin()

    def parts(self) -> Sequence[AnyField]:
        general = [self.general] if self._extra or self._start.rating is not None else []
        prose = (self.scripts, self.disadvantages, self.notes)
        return [self.name_field, self.concept, *self.adder.rating_fields, self.adder, *general, *prose]

    def drafted_fields(self) -> Sequence[AnyField]:
        return [field for field in self.parts() if field not in self.adder.rating_fields]

    def sheet(self) -> Sheet:
        known = {_script_text(script): script for script in self._start.scripts}
        scripts = (known.get(line) or _read_script(line) for line in _lines_of(self.scripts))
        return replace(
            self._start.with_ratings(self.adder.ratings),
            name=self.name_field.value,
            concept=self.concept.value,
            rating=self.general.value,
            scripts=tuple(scripts),
            disadvantages=_lines_of(self.disadvantages),
            notes=self.notes.value,
        )

    def summary(self, width: int, height: int) -> Lines:
        # Not the whole sheet, since a script may be half written.
        sheet = self._start.with_ratings(self.adder.ratings)
        spent = points_words(sheet, self.table.view.game.house.free_skills)
        total = [] if self._extra else [Text.assemble((spent, "bold"), (" There is no limit.", "dim"))]
        return wrap_all([*total, *(Text(each, "warn") for each in warnings_of(sheet))], width)

    def changed(self, field: AnyField) -> None:
        self.verb = "add" if self._adding else "save"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "remove_rating":
            return isinstance(self.current, RatingField)
        return super().check_action(action, parameters)

    async def submit(self) -> None:
        if self._adding:
            self.current = self.adder.add_row()
        else:
            await super().submit()

    async def action_step(self, step: int) -> None:
        if self._adding and self.current is self.adder and step > 0:
            await self.action_submit()
        else:
            await super().action_step(step)

    def action_remove_rating(self) -> None:
        if isinstance(self.current, RatingField):
            self.adder.remove_row(self.current)

    @property
    def _adding(self) -> bool:
        return bool(self.adder.value.strip())

    def _new_rating(self, name: str) -> Rated:
        if self._extra:
            return Stat(name, MEDIAN if self.general.value is None else self.general.value)
        return new_rating(self.table.view, name)


def _lines_of(field: ProseField) -> tuple[str, ...]:
    return tuple(line for line in field.value.splitlines() if line.strip())


def new_sheet_form(table: Controller[State], given: Given) -> CharacterEditor:
    return CharacterEditor(table, None)


def edit_sheet_form(table: Controller[State], given: Given) -> CharacterEditor:
    selected = table.selected if table.selected and table.view.me.runs(table.selected) else ""
    return CharacterEditor(table, in_hand(table.view, given.get("character") or selected))
