"""The character form: every Rating on a line of its own, with the points following each key."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.scattershot.moves.characters import SaveSheet
from matinee.games.scattershot.moves.fields import in_hand
from matinee.games.scattershot.odds import chance_at
from matinee.games.scattershot.rules.creation import (
    blank_sheet,
    kinds_of_rating,
    lowest_rating,
    new_rating,
    rating_names,
    warnings_of,
)
from matinee.games.scattershot.sheet import HIGHEST_RATING, Rated, Script, Sheet
from matinee.games.scattershot.state import Character, State
from matinee.games.scattershot.text.sheets import cost_words, kind_words, points_words
from matinee.text import clean_line, fold, shortened
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import Field, NumberField, TextField
from screens.widgets.lines import Hint, Lines, wrap_all

_ROOM_FOR_WORDS = 44


class _RatingField(NumberField):
    def __init__(self, rated: Rated) -> None:
        help = "Space steps through the kinds. Letters jump: Easy, Difficult, Stat, Free…"
        super().__init__(rated.name, rated.rating, 0, HIGHEST_RATING, help, describe=self._words)
        self._roomy = True
        self._become(rated)

    def _become(self, rated: Rated) -> None:
        self._kind, self.value = rated, rated.rating
        self.low = lowest_rating(rated)

    @property
    def rated(self) -> Rated:
        return self._kind if self.value == self._kind.rating else self._kind.at(self.value)

    def draw(self, width: int, focused: bool) -> Lines:
        self._roomy = width >= _ROOM_FOR_WORDS
        return super().draw(width, focused)

    def _words(self, rating: int) -> str:
        if self._roomy:
            return f"{cost_words(self.rated)} · {percent(chance_at(rating))}"
        return kind_words(self.rated) + (f" {self.rated.points}p" if self.rated.points else "")

    def press(self, key: str) -> bool:
        if key != " " and not (len(key) == 1 and key.isalpha()):
            return super().press(key)
        kinds = kinds_of_rating(self._kind.name, self.rated.points)
        names = [kind_words(each) for each in kinds]
        at = names.index(kind_words(self.rated)) + 1 if kind_words(self.rated) in names else 0
        # Space goes on from the kind that it has; so does a letter, if that kind starts with it.
        at = at if key == " " or fold(kind_words(self.rated)).startswith(key.lower()) else 0
        ring = kinds[at:] + kinds[:at]
        if chosen := next(
            (each for each in ring if key == " " or fold(kind_words(each))[0] == key.lower()), None
        ):
            self.settle()
            self._become(chosen)
        return True

    def hints(self) -> Sequence[Hint]:
        return [("←→", "Rating"), (" ", "kind"), ("ctrl+x", "remove")]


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


class SheetForm(MoveForm[State]):
    verb = "save"

    def __init__(self, chair: Chair[State], character: Character | None) -> None:
        super().__init__(chair)
        self._character, self._draft = character, f"sheet {character.id if character else 'new'}"
        self.title = character.name if character else "New character"
        # A draft keeps the sheet that it began from, so that saving it later still notices a change.
        self._basis = character.sheet if character else None
        sheet = self._basis or blank_sheet(chair.view)
        scripts = "\n".join(map(_script_text, sheet.scripts))
        with suppress(msgspec.ValidationError):
            shape = tuple[Sheet, Sheet | None, str]
            sheet, self._basis, scripts = msgspec.convert(chair.drafts.get(self._draft), shape)
        self._start = sheet
        self._name = TextField("Name", sheet.name)
        self._concept = TextField("Concept", sheet.concept, "Who they are, in a line.")
        self._rows = [*map(_RatingField, sheet.stats), *map(_RatingField, sheet.abilities)]
        self._add = TextField(
            "Add a Rating",
            help="Our text lists no Stats or abilities, so invent them. Enter adds it.",
            suggest=self._known_names,
            blank="Fencing, Flight, Nerve…",
        )
        self._scripts = TextField(
            "Flurries", scripts, "One a line: Three Lessons (Fencing): beat, feint, lunge", rows=3
        )
        self._disadvantages = TextField(
            "Disadvantages", "\n".join(sheet.disadvantages), "One a line.", rows=3
        )
        self._notes = TextField("Notes", sheet.notes, rows=4)

    def _known_names(self) -> list[Option]:
        taken = {fold(row.label) for row in self._rows}
        return [Option(name, name) for name in rating_names(self.chair.view) if fold(name) not in taken]

    def fields(self) -> Sequence[Field]:
        return [
            self._name,
            self._concept,
            *self._rows,
            self._add,
            self._scripts,
            self._disadvantages,
            self._notes,
        ]

    def _sheet(self) -> Sheet:
        """All but the scripts, which may be half written."""
        return replace(
            self._start.with_ratings(row.rated for row in self._rows),
            name=self._name.value,
            concept=self._concept.value,
            disadvantages=tuple(line for line in self._disadvantages.value.splitlines() if line.strip()),
            notes=self._notes.value,
        )

    def move(self) -> SaveSheet:
        known = {_script_text(script): script for script in self._start.scripts}
        lines = [line for line in self._scripts.value.splitlines() if line.strip()]
        sheet = replace(self._sheet(), scripts=tuple(known.get(line) or _read_script(line) for line in lines))
        return SaveSheet(sheet, self._character.id if self._character else "", self._basis)

    async def submit(self) -> None:
        if self.move().sheet == self._basis:
            self.finish()
        else:
            await super().submit()

    def summary(self, width: int, height: int) -> Lines:
        sheet = self._sheet()
        total = Text(points_words(sheet, self.chair.view.game.house.free_skills), "bold")
        total.append(" There is no limit.", "dim not-bold")
        return wrap_all([total, *(Text(each, "warn") for each in warnings_of(sheet))], width)

    def hints(self) -> Sequence[Hint]:
        adding = self.focused is self._add and self._add.value.strip()
        return [("enter", "add" if adding else self.verb), *(h for h in super().hints() if h[0] != "enter")]

    async def press(self, key: str) -> None:
        field = self.focused
        if key in ("enter", "tab") and self._add.value.strip() and (field is self._add or key == "enter"):
            self._add_rating(clean_line(self._add.value))
        elif key == "ctrl+x" and isinstance(field, _RatingField):
            self.focus = self.fields()[self.fields().index(field) + 1]
            self._rows.remove(field)
        else:
            await super().press(key)
            if not isinstance(field, _RatingField) or key in ("enter", "escape"):
                return
        self.changed(self._add)

    def changed(self, field: Field) -> None:
        self.chair.drafts[self._draft] = msgspec.to_builtins(
            (self._sheet(), self._basis, self._scripts.value)
        )

    def finish(self) -> None:
        self.chair.drafts.pop(self._draft, None)
        super().finish()

    def _add_rating(self, name: str) -> None:
        if self._sheet().rated(name):
            raise Illegal(f"{name} is on the sheet already.")
        self.focus = row = _RatingField(new_rating(self.chair.view, name))
        self._rows.append(row)
        self._add.value = ""


def new_character_form(chair: Chair[State], given: Mapping[str, Any]) -> SheetForm:
    return SheetForm(chair, None)


def edit_form(chair: Chair[State], given: Mapping[str, Any]) -> SheetForm:
    selected = chair.selected if chair.selected and chair.view.me.runs(chair.selected) else ""
    return SheetForm(chair, in_hand(chair.view, given.get("character") or selected))
