"""Plain mode on this process's standard input and output."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path

from matinee.hosting.commands import add_session_commands
from matinee.hosting.notices import what_was_missed
from matinee.session import Session
from matinee.storage.store import Table
from tui.piped_lines import piped_lines
from tui.plain import PlainMode


class _Interruption:
    """Makes ctrl+c end the lines, so that it never lands in the middle of a move."""

    def __init__(self) -> None:
        self.happened = self._at_prompt = False
        signal.signal(signal.SIGINT, self._notice)

    def check(self) -> None:
        if self.happened:
            raise KeyboardInterrupt

    def typed_lines(self) -> Iterator[str]:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() editing and history)
        with suppress(EOFError):
            while True:
                self._at_prompt = True
                try:
                    self.check()
                    line = input("> ")
                finally:
                    self._at_prompt = False
                yield line

    def ends(self, lines: Iterator[str]) -> Iterator[str]:
        with suppress(KeyboardInterrupt):
            for line in lines:
                self.check()
                yield line

    def _notice(self, *_: object) -> None:
        self.happened = True
        if self._at_prompt:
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

    def complain(text: str) -> None:
        print(text, file=sys.stderr)

    async def lines() -> AsyncIterator[str]:
        # Nobody else is at this table, so waiting for a line may hold up the event loop.
        source = interruption.typed_lines() if interactive else piped_lines(interruption.check, complain)
        for line in interruption.ends(source):
            yield line
            if lost_output:
                raise lost_output[0]

    async def play() -> bool:
        table = Table(path, seed)
        try:
            session = Session(table)
            add_session_commands(session, local=True)
            plain = PlainMode(session, say, complain, interactive=interactive)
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
                complain(trouble)

    interruption = _Interruption()
    all_accepted = asyncio.run(play())
    interruption.check()
    return all_accepted
