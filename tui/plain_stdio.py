"""Plain mode on this process's standard input and output."""

import asyncio
import codecs
import io
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from matinee.table.commands import LONGEST_LINE
from matinee.table.errands import add_errands
from matinee.table.sitting import Sitting
from matinee.table.store import Table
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
        for line in _typed_lines() if interactive else _piped_lines():
            yield line
            if lost_output:
                raise lost_output[0]

    table = Table(path, seed)
    sitting = Sitting(table)
    add_errands(sitting, local=True)
    plain = PlainMode(sitting, say, lambda text: print(text, file=sys.stderr), interactive=interactive)
    # A plain loop, because asyncio.run would put off ctrl+c until the next line arrived.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(plain.run(lines())) or interactive
    finally:
        loop.run_until_complete(table.close())
        loop.close()
