"""Opening a table in a thread, so that a long one can show its progress and be given up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import ProgressBar
from textual.worker import WorkerCancelled, get_current_worker

from matinee.storage.faults import explain
from matinee.storage.journal import About, Damaged
from matinee.storage.store import Table
from screens.base_app import SitDown
from screens.dialogs.dialog import Dialog
from screens.page import Page

# What a damaged table still holds, if anything.
Salvage = tuple[About, list[bytes]] | None

_SLOW_FROM_ENTRIES = 2000
_ENTRIES_A_STEP = 500


class ProgressBox(Dialog, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "app.quit", "quit", id="opening.quit")]
    heading = "Reading the table"

    def __init__(self, entries: int) -> None:
        super().__init__()
        self.bar = ProgressBar(entries, show_eta=False)
        self.box.border_subtitle = Content("quicker next time")

    def compose_body(self) -> ComposeResult:
        yield self.bar


class Opening:
    """It ends by posting `SitDown`, or by saying why not. Keys typed meanwhile wait until then."""

    def __init__(self, home: Page, path: Path, damaged: Callable[[Damaged, Salvage], None]) -> None:
        self._home, self._app, self._path, self._damaged = home, home.app, path, damaged
        self._waiting = ExitStack()
        self._box: ProgressBox | None = None

    def start(self) -> None:
        self._waiting.enter_context(self._app.hold_input())
        self._home.run_worker(self._read, thread=True)

    def _read(self) -> None:
        """This and `_watch` run in the thread, and hand all else to the screen's own task."""
        outcome: Callable[[], object]
        try:
            outcome = partial(self._app.post_message, SitDown(Table(self._path, watch=self._watch)))
        except WorkerCancelled:
            return
        except Damaged as trouble:
            from matinee.storage.salvage import salvageable

            outcome = partial(self._damaged, trouble, salvageable(self._path))
        except Exception as error:
            outcome = partial(self._app.tell, explain(error, local=True), error=True)
        self._home.call_later(self._finish, outcome)

    def _watch(self, bodies: Iterable[bytes], count: int) -> Iterator[bytes]:
        for read, body in enumerate(bodies):
            if count >= _SLOW_FROM_ENTRIES and read % _ENTRIES_A_STEP == 0:
                if get_current_worker().is_cancelled:
                    raise WorkerCancelled
                self._home.call_later(self._show_progress, read, count)
            yield body

    async def _show_progress(self, read: int, count: int) -> None:
        if self._box is None:
            self._box, self._app.quits_out_of_turn = ProgressBox(count), True
            await self._app.push_screen(self._box)
        self._box.bar.update(progress=read)

    def _finish(self, outcome: Callable[[], object]) -> None:
        with self._waiting, self._app.refusals_shown():
            self._app.quits_out_of_turn = False
            if self._box:
                self._box.close()
            outcome()
