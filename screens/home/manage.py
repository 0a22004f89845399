"""The home screen's boxes for renaming, copying, deleting and recovering tables."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Illegal
from matinee.storage.backups import is_from_before_upgrade
from matinee.storage.journal import Damaged
from matinee.storage.manage import (
    COPIED,
    bin_table,
    copy_table,
    copy_to_file,
    recover,
    recoverable,
    rename_table,
)
from matinee.storage.salvage import save_salvage
from matinee.storage.table_list import ListedTable, unused_name
from matinee.text import counted
from screens.base_app import BaseApp
from screens.dialogs.dialog import Confirm
from screens.dialogs.form import Ask
from screens.dialogs.picker import Picker
from screens.home.opening import Salvage


class TableManager:
    def __init__(self, app: BaseApp, changed: Callable[[Path | None], None]) -> None:
        """`changed` is told which table to put the cursor on."""
        self._app, self._changed = app, changed

    def offer_salvage(self, trouble: Damaged, found: Salvage) -> None:
        if found is None:
            raise Damaged(f"{trouble} Press u to look for a backup.")

        async def save() -> None:
            self._changed(save_salvage(*found))

        entries = counted(len(found[1]), "entry", "entries")
        self._app.push_screen(
            Confirm(f"{trouble}\n\nSave its first {entries} as a new table? (u lists backups.)", save)
        )

    def rename(self, table: ListedTable) -> None:
        async def rename(box: Ask, name: str) -> None:
            rename_table(table.path, name)
            box.close()
            self._changed(table.path)

        self._app.push_screen(Ask("Rename", "The table's new name:", rename, table.name))

    def copy(self, table: ListedTable) -> None:
        async def copy(box: Ask, name: str) -> None:
            self._changed(copy_table(table.path, name))
            box.close()

        self._app.push_screen(Ask("Copy", "The copy's name:", copy, unused_name(table.name)))

    def copy_to_file(self, table: ListedTable) -> None:
        async def copy(box: Ask, typed: str) -> None:
            from matinee.commands.file_names import typed_path

            made = await asyncio.to_thread(copy_to_file, table.path, typed_path(typed.strip()))
            box.close()
            self._app.tell(COPIED.format(made))

        question = "A new file, or a folder to put it in:"
        self._app.push_screen(Ask("Copy to a file", question, copy, str(Path("~", table.path.name))))

    def delete(self, table: ListedTable) -> None:
        async def delete() -> None:
            bin_table(table.path)
            self._changed(None)

        self._app.push_screen(Confirm(f"Move “{table.name}” to the bin? u brings it back.", delete))

    def recover(self) -> None:
        options = [
            Option((table, binned), table.name, _origin(table, binned)) for table, binned in recoverable()
        ]
        if not options:
            raise Illegal("There is no deleted table and no backup yet.")

        def bring_back(chosen: tuple[ListedTable, bool]) -> None:
            self._changed(recover(chosen[0], from_bin=chosen[1]))

        self._app.push_screen(Picker("Bring back", options, bring_back))


def _origin(table: ListedTable, binned: bool) -> str:
    backup = "backup from before the upgrade" if is_from_before_upgrade(table.path) else "backup"
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.played))
    return f"{'deleted' if binned else backup}, as of {played}"
