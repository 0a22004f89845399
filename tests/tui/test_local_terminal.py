"""Textual's own driver on a pseudo-terminal, with the mended parser and the guard against stalls."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals.")

PROGRAM = """
import asyncio, os, sys
from tests.support.stock_app import StockApp
from tui.frames import fit_to_local_terminal
from tui.key_parser import mend_key_parser

class Local(StockApp):
    def key_f9(self):
        self.run_worker(self.paint_a_lot())

    async def paint_a_lot(self):
        for _ in range(100):
            self.refresh()
            await self.settled()
        self.screen.query_one("Input").value = "newest"
        await self.settled()
        os.write(1, b"painted")

mend_key_parser()
app = Local()
fit_to_local_terminal(app)
app.run()
print(app.done)
"""


def read_until(descriptor, wanted):
    read = b""
    while wanted not in read:
        assert select.select([descriptor], [], [], 30)[0], f"{wanted} never came"
        read += (more := os.read(descriptor, 65536))
        assert more, read
    return read


def test_keys_are_mended_and_a_stalled_terminal_holds_nothing_up():
    terminal, inside = os.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM],
        stdin=inside,
        stderr=inside,
        stdout=subprocess.PIPE,
        env=environment,
        cwd=Path(__file__).parents[2],
    ) as program:
        try:
            first = read_until(terminal, b"three")
            assert b"38;5;" in first and b"38;2;" not in first
            os.write(terminal, b"\x1b[99999999u\x1bnhi\n\x1b[20~")
            read_until(program.stdout.fileno(), b"painted")
            assert read_until(terminal, b"newest").count(b"three") < 60
            os.write(terminal, b"\x11")
            read_until(terminal, b"\x1b[?1049l")
            assert program.communicate(timeout=30)[0] == b"['hi']\n"
        finally:
            program.kill()
            os.close(terminal)
            os.close(inside)
