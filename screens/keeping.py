"""The home screen's boxes for renaming, copying, deleting and recovering tables."""

import time
from collections.abc import Callable
from pathlib import Path

from matinee.games.core.refusals import Illegal
from matinee.storage.journal import Damaged
from matinee.storage.manage import bin_table, copy_table, recover, recoverable, rename_table
from matinee.storage.salvage import salvageable, save_salvage
from matinee.storage.table_list import ListedTable, unused_name
from matinee.text import counted
from screens.dialogs.dialog import Confirm
from screens.dialogs.form import Ask
from screens.dialogs.picker import Picker
from screens.forms.sheet_editor import Item
from screens.window import Window


class Keeper:
    def __init__(self, window: Window, changed: Callable[[Path | None], None]) -> None:
        """`changed` is told which table to put the cursor on."""
        self._window, self._changed = window, changed

    def press(self, key: str, table: ListedTable | None) -> None:
        if key == "u":
            self._recover()
        elif table is None:
            raise Illegal("Move to a table first.")
        else:
            {"r": self._rename, "c": self._copy, "x": self._delete}[key](table)

    def offer_salvage(self, path: Path, trouble: Damaged) -> None:
        found = salvageable(path)
        if found is None:
            raise Damaged(f"{trouble} Press u to look for a backup.")

        async def save() -> None:
            self._changed(save_salvage(*found))

        entries = counted(len(found[1]), "entry", "entries")
        self._window.open(
            Confirm(f"{trouble}\n\nSave its first {entries} as a new table? (u lists backups.)", save)
        )

    def _rename(self, table: ListedTable) -> None:
        async def rename(box: Ask, name: str) -> None:
            rename_table(table.path, name)
            box.close()
            self._changed(table.path)

        self._window.open(Ask("Rename", "The table's new name:", rename, table.name))

    def _copy(self, table: ListedTable) -> None:
        async def copy(box: Ask, name: str) -> None:
            self._changed(copy_table(table.path, name))
            box.close()

        self._window.open(Ask("Copy", "The copy's name:", copy, unused_name(table.name)))

    def _delete(self, table: ListedTable) -> None:
        async def delete() -> None:
            bin_table(table.path)
            self._changed(None)

        self._window.open(Confirm(f"Move “{table.name}” to the bin? u brings it back.", delete))

    def _recover(self) -> None:
        items = [
            Item((table, binned), table.name, f"{'deleted' if binned else 'backup'}, as of {played}")
            for table, binned in recoverable()
            for played in [time.strftime("%Y-%m-%d %H:%M", time.localtime(table.played))]
        ]
        if not items:
            raise Illegal("There is no deleted table and no backup yet.")

        def bring_back(chosen: tuple[ListedTable, bool]) -> None:
            self._changed(recover(chosen[0], from_bin=chosen[1]))

        self._window.open(Picker("Bring back", items, bring_back))
