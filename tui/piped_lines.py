"""The lines of a script on standard input, each as soon as it arrives."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from matinee.commands.parser import LONGEST_LINE

_SECONDS_BETWEEN_CHECKS = 0.1


class _Input(io.RawIOBase):
    """Reads on another thread, and calls `check` while it waits.

    Python runs a signal's handler only between calls, so a ctrl+c that lands just before a read would wait
    for that read to end. On Windows, so would one that lands during it.
    """

    def __init__(self, check: Callable[[], None]) -> None:
        self._check = check

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        arrived: SimpleQueue[bytes | OSError] = SimpleQueue()

        def read(size: int) -> None:
            try:
                arrived.put(os.read(sys.stdin.fileno(), size))
            except OSError as error:
                arrived.put(error)

        Thread(target=read, args=(len(buffer),), daemon=True).start()
        while True:
            self._check()
            with suppress(Empty):
                content = arrived.get(timeout=_SECONDS_BETWEEN_CHECKS)
                break
        if isinstance(content, OSError):
            raise content
        buffer[: len(content)] = content
        return len(content)


def piped_lines(check: Callable[[], None], warn: Callable[[str], None]) -> Iterator[str]:
    """`check` raises to stop the waiting. `warn` is called once at most."""
    from matinee.files.decoding import decoded

    source, warned = io.BufferedReader(_Input(check)), False
    # The script is cut into lines first, since the next may not be sent until this one is answered.
    if decoded(source.peek(2)[:2], "").encoding == "utf_16":
        text = io.TextIOWrapper(source, "utf-16", "replace")
    else:
        text = io.TextIOWrapper(source, "utf-8", "surrogateescape")
    while line := text.readline(LONGEST_LINE + 2):
        read = decoded(line.encode("utf-8", "surrogateescape"), "The script")
        if read.warnings and not warned:
            warn(f"matinee: {read.warnings[0]}")
            warned = True
        yield read.text
        # An overlong line is refused once, and its rest is not taken for more lines.
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
