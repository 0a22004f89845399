"""The editor for a whole character sheet in any game."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar
from zlib import crc32

import msgspec
from textual.binding import Binding, BindingType

from matinee.games.core.characters import BaseSaveSheet
from matinee.games.core.game_state import BaseCharacter, BaseSheet, GameState
from matinee.games.core.moves import Move
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.forms.move_form import MoveForm
from screens.page import Page

S = TypeVar("S", bound=GameState)
T = TypeVar("T", bound=BaseSheet)
Item = TypeVar("Item", covariant=True)


class Row(Generic[Item]):
    """One of a list on a sheet, such as a trait or a Tool. It is in use once its first field is filled in."""

    def fields(self) -> Sequence[AnyField]:
        raise NotImplementedError

    def item(self) -> Item:
        raise NotImplementedError

    def changed(self, field: AnyField) -> None:
        """Any field of the editor has been changed."""

    @property
    def named(self) -> bool:
        return bool(self.fields()[0].value.strip())


class Rows(Generic[Item]):
    """One empty row waits at the end, and a row's details appear once it is named."""

    def __init__(
        self, noun: str, make: Callable[[str, Item | None], Row[Item]], items: Sequence[Item], most: int
    ) -> None:
        self._noun, self._make, self._most = noun, make, most
        self.rows = [make(f"{noun} {number}", item) for number, item in enumerate(items, start=1)]

    def items(self) -> tuple[Item, ...]:
        return tuple(row.item() for row in self.rows if row.named)

    def add_spare(self, *, wanted: Callable[[str], bool] = lambda label: False) -> None:
        while len(self.rows) < self._most:
            label = f"{self._noun} {len(self.rows) + 1}"
            if self.rows and not self.rows[-1].named and not wanted(label):
                return
            self.rows.append(self._make(label, None))

    def shown(self, current: AnyField | None) -> list[AnyField]:
        self.add_spare()
        kept = (row for row in self.rows if row.named or row is self.rows[-1] or row.fields()[0] is current)
        return [field for row in kept for field in row.fields()[: None if row.named else 1]]


class SheetEditor(MoveForm[S], Generic[S, T]):
    """A game makes its fields and calls `begin`. It gives `parts` and `sheet`, and a budget in `summary`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "submit", "save", show=False, id="sheet.save")]
    verb = "save"
    save_move: type[BaseSaveSheet[T]]

    def __init__(self, table: Controller[S], character: BaseCharacter[T] | None, heading_if_new: str) -> None:
        super().__init__(table)
        self.character = character
        self.heading = character.name if character else heading_if_new

    def parts(self) -> Sequence[AnyField | Rows[object]]:
        raise NotImplementedError

    def sheet(self) -> T:
        raise NotImplementedError

    def unspent(self) -> str:
        """What a new character has left to spend, such as "4 points"; or "" if nothing."""
        return ""

    def begin(self) -> None:
        """Takes up any draft. One belongs to the sheet as it then was, so it never undoes a later change."""
        old = self.character
        name = f"sheet {old.id} {crc32(msgspec.json.encode(old.sheet))}" if old else "sheet new"
        draft = self.table.drafts.get(name)
        for rows in self._lists():
            rows.add_spare(wanted=lambda label: isinstance(draft, dict) and label in draft)
        self.keep_draft(self.table.drafts, name, self.drafted_fields())

    def drafted_fields(self) -> Sequence[AnyField]:
        in_rows = (field for rows in self._lists() for row in rows.rows for field in row.fields())
        return [*(part for part in self.parts() if not isinstance(part, Rows)), *in_rows]

    def fields(self) -> Sequence[AnyField]:
        shown = (part.shown(self.current) if isinstance(part, Rows) else [part] for part in self.parts())
        return [field for fields in shown for field in fields]

    def changed(self, field: AnyField) -> None:
        for rows in self._lists():
            for row in rows.rows:
                row.changed(field)

    def move(self) -> Move:
        old = self.character
        return self.save_move(self.sheet(), old.id, old.sheet) if old else self.save_move(self.sheet())

    async def submit(self) -> None:
        if self.character and self.sheet() == self.character.sheet:
            self.finish()
            return
        await super().submit()
        if not self.character and self not in self.app.screen_stack and (unspent := self.unspent()):
            key = self.table.key_for("edit the selected")
            said = self.app.screen.message_line.text if isinstance(self.app.screen, Page) else ""
            self.app.tell(f"Saved with {unspent} unspent. {key} edits the sheet. {said}".strip())

    def _lists(self) -> list[Rows[object]]:
        return [part for part in self.parts() if isinstance(part, Rows)]
