"""An open table. One task, owned by no seat, decides each move, commits it and then publishes it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from matinee.commands.moves.people import HOST
from matinee.commands.moves.undo import Redone, Undone
from matinee.engine.entries import Entry
from matinee.engine.format import FORMAT_VERSION
from matinee.games.core.events import Event
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Refusal
from matinee.storage.backups import back_up, back_up_before_upgrade
from matinee.storage.bookmarks import bookmark_key, keep_bookmark
from matinee.storage.checkpoint import Checkpoints
from matinee.storage.faults import report_fault, write_to_log
from matinee.storage.journal import Journal, TableError
from matinee.storage.paths import backups_folder
from matinee.storage.presence import Presence
from matinee.storage.replay import Watch
from matinee.storage.upgrades import read_entry

T = TypeVar("T")
Change = Literal["entry", "presence", "trouble"]
Listener = Callable[[Change], None]

# A table that is hosted for months is backed up without being closed.
_ENTRIES_BETWEEN_BACKUPS = 1000
# How far back to look for play, past the GM's preparing and people taking seats.
_ENTRIES_SEARCHED = 100
_NOT_SAVING, _NO_BACKUP = "not saving", "no backup"


class TakenBack(NamedTuple):
    """An undo or a redo, and when it was saved by the monotonic clock."""

    person: str
    entry: int
    at: float


def _is_play(entry: Entry[Event]) -> bool:
    return entry.kind in ("move", "talk") and any(told.to.everyone for told in entry.told)


class Table:
    def __init__(self, path: Path, seed: int | None = None, watch: Watch | None = None) -> None:
        self._journal = Journal(path, write=True)
        self._checkpoints = Checkpoints(self._journal)
        try:
            self.ledger = self._checkpoints.open_ledger(seed, watch)
        except BaseException:
            self._checkpoints.close()
            self._journal.close()
            raise
        self.path, self.about = path, self._journal.about
        self.presence = Presence(self.about.uuid, lambda: self._publish("presence"))
        self._listeners: list[Listener] = []
        self._queue: asyncio.Queue[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._backed_up = self.ledger.entries
        self._bookmarked = ""
        self.taken_back: TakenBack | None = None
        # The newest failure to save or to back up, for the host alone. Listeners hear of it as "trouble".
        self.trouble = ""
        # A word or two for each thing that has failed and not worked since.
        self.failing: set[str] = set()

    def last_played(self, counts: Callable[[Entry[Event]], bool] = _is_play) -> int | None:
        """When the whole table last saw a move or a line of talk, in seconds since 1970."""
        newest = self.ledger.entries
        bodies = list(self._journal.bodies(max(0, newest - _ENTRIES_SEARCHED), newest))
        entries = (read_entry(self.ledger.rules, body) for body in reversed(bodies))
        return next((entry.at for entry in entries if counts(entry)), None)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change; returns the way to stop. It runs in the table's own task."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def on_trouble(self, tell: Callable[[str], object]) -> None:
        """Report failures to save to someone who is not playing, such as a headless host."""

        def listener(change: Change) -> None:
            if change == "trouble":
                tell(self.trouble)

        self.subscribe(listener)

    async def submit(self, person: str, request: Request) -> list[str]:
        """Make a move, and return its warnings once it is on disk. Cancelling does not stop the move."""
        return await self._in_turn(partial(self._make, person, request))

    async def between_moves(self, read: Callable[[], T]) -> T:
        """Do some slow reading in a thread. This table stands still for it, and other tables play on."""
        return await self._in_turn(partial(asyncio.to_thread, read))

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        if self._closed:
            raise TableError("The table has been closed.")
        if self._task is None:
            # A fresh context, so that the task holds on to nothing of the seat that moved first.
            self._task = asyncio.create_task(self._serve(), context=Context())
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put_nowait((work, answer))
        return await answer

    async def close(self) -> str:
        """Finish the moves already made, and let go of the file. Returns why any last backup failed."""
        if self._closed:
            return ""
        self._closed = True
        await self._queue.join()
        if self._task:
            self._task.cancel()
        self.presence.keep_drafts()
        await self._keep_bookmark()
        trouble = await self._back_up() if self.ledger.entries > self._backed_up else ""
        self._checkpoints.save(self.ledger)
        self._checkpoints.close()
        self._journal.close()
        return trouble

    async def _serve(self) -> None:
        while True:
            work, answer = await self._queue.get()
            try:
                result = await work()
            except Exception as error:
                refusal = error if isinstance(error, Refusal) else Refusal(report_fault(error))
                if not answer.done():
                    answer.set_exception(refusal)
            else:
                if not answer.done():
                    answer.set_result(result)
            if self.ledger.entries >= self._backed_up + _ENTRIES_BETWEEN_BACKUPS:
                self._backed_up = self.ledger.entries
                self._tell_host(await self._back_up())
            await self._keep_bookmark()
            self._queue.task_done()

    async def _back_up(self) -> str:
        """A failed backup must not stop a game. Returns why it failed, which is also logged."""
        try:
            await asyncio.to_thread(back_up, self._journal)
        except TableError as error:
            return self._failed(_NO_BACKUP, f"{error} Backups go in {backups_folder()}")
        self.failing.discard(_NO_BACKUP)
        return ""

    def _failed(self, mark: str, trouble: str) -> str:
        self.failing.add(mark)
        write_to_log(trouble)
        return trouble

    def _tell_host(self, trouble: str) -> None:
        if trouble:
            self.trouble = trouble
            self._publish("trouble")

    async def _keep_bookmark(self) -> None:
        if (bookmark := self.ledger.bookmark) != self._bookmarked:
            self._bookmarked = bookmark
            await asyncio.to_thread(keep_bookmark, bookmark_key(self.path, self.about.uuid), bookmark)

    async def _make(self, person: str, request: Request) -> list[str]:
        # Some moves work out odds or read the whole history, and other tables must not wait for that.
        decision = await asyncio.to_thread(self.ledger.decide, person, request, int(time.time()))
        entry = decision.step.entry
        try:
            if self._journal.version < FORMAT_VERSION:
                await asyncio.to_thread(back_up_before_upgrade, self._journal)
            await asyncio.to_thread(self._journal.append, entry.number, decision.body)
        except TableError as error:
            trouble = f"A move at “{self.about.name}” was refused. {error} The table is {self.path}"
            self._failed(_NOT_SAVING, trouble)
            if person != HOST:
                self._tell_host(trouble)
            raise
        self.failing.discard(_NOT_SAVING)
        self.ledger.take(decision.step)
        if isinstance(entry.told[0].what, Undone | Redone):
            self.taken_back = TakenBack(person, entry.number, time.monotonic())
        self._publish("entry")
        return decision.warnings

    def _publish(self, change: Change) -> None:
        for listener in list(self._listeners):
            try:
                listener(change)
            except Exception as error:
                # An error in one listener must not stop the others from being told.
                report_fault(error)
