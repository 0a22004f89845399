"""Keys that terminals each send in their own way, in the real app."""

import pytest

from matinee.storage.new_table import create_table
from tests.support.ssh import Guest, hosted, until

MATINEE = pytest.importorskip("tests.support.terminal", reason="needs a POSIX pty").MATINEE

# Each packet, with what the screen then shows. Misread, most would leave the line and run a command.
PACKETS = [
    ("\rone twoo\x1b[127;2u three", "› one two three"),  # Shift+Backspace under the kitty protocol.
    ("\x1b[98;3u\x1b[98;3u<\x1b[102;3u>", "› one <two> three"),  # Its Alt+b and Alt+f.
    ("\x1b[0;;26446:38647u", "<two>李雷 three"),  # Its text from an input method.
    ("\x1bOc!", " three!"),  # rxvt's Ctrl+Right.
    ("\x1bb\x1bb", " three!"),  # Alt+b as most terminals send it, held down.
    ("z", "one z<two>"),
    ("\x1bf", " three!"),
    ("z", "李雷z three!"),
    ("\x1b\t", "1 Survivors"),  # The Linux console's Shift+Tab.
    ("z", "› one z<two>李雷zz three!"),
]


async def type_packets(seat):
    for packet, shown in PACKETS:
        before = len(seat.received)
        await seat.send(packet)
        await until(lambda: len(seat.received) > before, lambda: seat.screen)  # noqa: B023
        await seat.sees(shown)


async def test_at_this_machine():
    create_table("leftovers", "x", ready=True)
    app = Guest([*MATINEE, "play", "x"], size=(60, 20))
    try:
        await app.sees("F1 help")
        await type_packets(app)
    finally:
        app.drop()


async def test_over_ssh():
    async with hosted("leftovers") as party:
        await type_packets(await party.join_as_host(size=(60, 20)))
