"""Plain mode on this process's standard input and output."""

import asyncio
import codecs
import io
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from matinee.commands.parser import LONGEST_LINE
from matinee.hosting.commands import add_session_commands
from matinee.hosting.notices import what_was_missed
from matinee.session import Session
from matinee.storage.store import Table
from tui.plain import PlainMode


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 most likely come from an old Windows editor."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def _piped_lines() -> Iterator[str]:
    source = cast(io.BufferedReader, sys.stdin.buffer)
    if source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        text = io.TextIOWrapper(source, "utf-16", "replace")
    else:
        text = io.TextIOWrapper(source, "utf-8-sig", "windows-1252")
    while line := text.readline(LONGEST_LINE + 2):
        yield line
        # An overlong line is refused once, and its rest is not taken for more lines.
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives input() editing and history)
    with suppress(EOFError):
        while True:
            yield input("> ")


class _Interruption:
    """Makes ctrl+c end the lines, so that it never lands in the middle of a move."""

    def __init__(self) -> None:
        self.happened = self._waiting = False
        signal.signal(signal.SIGINT, self._notice)

    def ends(self, lines: Iterator[str]) -> Iterator[str]:
        with suppress(KeyboardInterrupt):
            while True:
                self._waiting = True
                try:
                    line = None if self.happened else next(lines, None)
                finally:
                    self._waiting = False
                if line is None:
                    return
                yield line

    def _notice(self, *_: object) -> None:
        self.happened = True
        if self._waiting:
            raise KeyboardInterrupt


def play_plainly(path: Path, seed: int | None) -> bool:
    """Returns False if a piped line was refused."""
    interactive = sys.stdin.isatty()
    lost_output: list[OSError] = []

    def say(text: str) -> None:
        try:
            print(text, flush=True)
        except OSError as error:
            lost_output.append(error)

    async def lines() -> AsyncIterator[str]:
        # Nobody else is at this table, so waiting for a line may hold up the event loop.
        for line in interruption.ends(_typed_lines() if interactive else _piped_lines()):
            yield line
            if lost_output:
                raise lost_output[0]

    async def play() -> bool:
        table = Table(path, seed)
        try:
            session = Session(table)
            add_session_commands(session, local=True)
            plain = PlainMode(
                session, say, lambda text: print(text, file=sys.stderr), interactive=interactive
            )
            if not interactive:
                return await plain.run(lines())
            # The welcome has the story's last lines, so only a recap is added to it.
            if (missed := what_was_missed(session)) and missed.recap:
                say("\n".join((f"{missed.title}:", *missed.recap, "")))
            await plain.run(lines())
            table.presence.caught_up(session.person, table.ledger.entries)
            return True
        finally:
            if trouble := await table.close():
                print(trouble, file=sys.stderr)

    interruption = _Interruption()
    all_accepted = asyncio.run(play())
    if interruption.happened:
        raise KeyboardInterrupt
    return all_accepted
