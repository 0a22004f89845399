"""A table hosted on loopback, and guests who join it with the real OpenSSH client.

    async with hosted("bust") as party:
        gm, ana = await party.gm_and_ana()
        await gm.line("/whisper Ana Run.")
        await ana.sees("Run.")

A guest's `screen` is what their terminal shows now. A test is skipped where there is no ssh.
To show that something never arrived, wait for a public line that was sent after it, as `scene` does.
"""

import asyncio
import base64
import os
import re
import shutil
import signal
import struct
import subprocess
from contextlib import asynccontextmanager, suppress

import pyte
import pytest

from matinee.commands.moves.people import HOST
from matinee.hosting.invites import invite
from matinee.hosting.routes import LOOPBACK, Route
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tui.ssh.server import Server

PATIENCE_SECONDS = 30
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "backspace": "\x7f",
    **{name: f"\x1b[{code}" for name, code in {"up": "A", "down": "B", "right": "C", "left": "D"}.items()},
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    **{f"f{key}": f"\x1b[{code}~" for key, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20), 1)},
    **{f"ctrl+{chr(code + 96)}": chr(code) for code in range(1, 27)},
}
_STYLES = re.compile(rb"\x1b\[[0-9;]*m")
_ESCAPES = re.compile(r"\x1b\[[0-?]*[@-~]")


def ssh_command(port, user, *options, key=None):
    """A client that reads none of this machine's own keys or settings."""
    if os.name != "posix" or not shutil.which("ssh"):
        pytest.skip("needs the OpenSSH client, and a platform with pseudo-terminals")
    settings = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "GlobalKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        "KexAlgorithms=curve25519-sha256",
        f"IdentityFile={key}" if key else "PubkeyAuthentication=no",
    ]
    flags = [f"-o{setting}" for setting in settings]
    return ["ssh", "-F", "/dev/null", *options, *flags, "-p", str(port), f"{user}@{LOOPBACK}"]


async def until(condition, explain=lambda: ""):
    loop = asyncio.get_running_loop()
    deadline = loop.time() + PATIENCE_SECONDS
    while loop.time() < deadline:
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(f"It never happened.\n{explain()}")


class Guest:
    """One run of a terminal program, usually ssh, in a pseudo-terminal."""

    def __init__(self, command, size=(80, 24), term="xterm-256color"):
        self.received = bytearray()
        self._fed = 0
        self.terminal = pyte.Screen(*(size if all(size) else (80, 24)))
        self._stream = pyte.ByteStream(self.terminal)
        self._pty, far_end = os.openpty()
        self._set_size(size)
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=environment | {"TERM": term},
            start_new_session=True,
        )
        os.close(far_end)
        os.set_blocking(self._pty, False)
        self.read_on()

    @property
    def screen(self):
        # Colours, and pyte's own `display`, would take most of a test's time.
        self._stream.feed(_STYLES.sub(b"", self.received[self._fed :]))
        self._fed = len(self.received)
        rows, columns = self.terminal.buffer, range(self.terminal.columns)
        return "\n".join("".join([rows[y][x].data for x in columns]) for y in range(self.terminal.lines))

    @property
    def text_received(self):
        """All that was ever sent to this terminal, less its colours and cursor moves."""
        return _ESCAPES.sub("", self.received.decode(errors="replace"))

    @property
    def copied(self):
        """Each text that the terminal was asked to put on the clipboard."""
        return [base64.b64decode(each).decode() for each in re.findall(rb"\x1b]52;c;(.*?)\a", self.received)]

    async def send(self, text):
        """Raw text, with "\\r" for Enter."""
        unsent = text.encode()
        while unsent:
            with suppress(BlockingIOError):
                unsent = unsent[os.write(self._pty, unsent) :]
            await asyncio.sleep(0)

    async def press(self, *keys):
        """Keys by name: "c", "enter", "escape", "down", "f2", "ctrl+p"."""
        await self.send("".join(KEYS.get(key, key) for key in keys))

    async def line(self, text):
        """Paste a line into the prompt and send it. The prompt keeps the focus."""
        await self.send(f"\x1b[200~{text}\x1b[201~\r")

    async def drag_over(self, text):
        """Select the first place on the screen that shows this text."""
        y, row = next((y, row) for y, row in enumerate(self.screen.split("\n"), 1) if text in row)
        start, end = row.index(text) + 1, row.index(text) + len(text)
        await self.send(f"\x1b[<0;{start};{y}M\x1b[<32;{end};{y}M\x1b[<0;{end};{y}m")

    async def sees(self, *texts):
        """Wait until the screen shows all of these, each within one row. Returns the screen."""
        return await self._screen_where(lambda screen: all(text in screen for text in texts), f"with {texts}")

    async def sees_no(self, text):
        return await self._screen_where(lambda screen: text not in screen, f"without {text!r}")

    async def ended(self):
        """Wait for the program to end, and return its exit status."""
        await until(lambda: self.process.poll() is not None, lambda: self.screen)
        while self._read():
            pass
        return self.process.returncode

    def resize(self, size):
        assert self.screen
        self.terminal.resize(size[1], size[0])
        self.resize_unseen(size)

    def resize_unseen(self, size):
        """For a size too large to keep a `screen` of."""
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def stop_reading(self):
        """Stall, as a terminal does after ctrl+s."""
        asyncio.get_running_loop().remove_reader(self._pty)

    def read_on(self):
        asyncio.get_running_loop().add_reader(self._pty, self._read)

    def hang(self):
        """Go silent with the connection still open, as a laptop does when its lid closes."""
        self.process.send_signal(signal.SIGSTOP)

    def drop(self):
        """End with no goodbye."""
        if self._pty is not None:
            self.stop_reading()
            self.process.kill()
            os.close(self._pty)
            self.process.wait()
            self._pty = None

    async def _screen_where(self, suits, wanted):
        looked_at = None

        def suits_now():
            nonlocal looked_at
            fresh, looked_at = looked_at != len(self.received), len(self.received)
            return fresh and suits(self.screen)

        await until(suits_now, lambda: f"Wanted a screen {wanted}:\n{self.screen}")
        return self.screen

    def _set_size(self, size):
        import fcntl
        import termios

        fcntl.ioctl(self._pty, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def _read(self):
        try:
            data = os.read(self._pty, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self.stop_reading()
        self.received += data
        return bool(data)


class Party:
    """`table` is the hosted table, whose `ledger.state.game` is the whole game."""

    def __init__(self, path):
        self.path = path
        self.guests, self.warnings = [], []
        self.route = Route("local", 0)

    async def open(self):
        self.table, self.server = Table(self.path), Server(warn=self.warnings.append)
        self.route = await self.server.open(self.table, self.route)

    async def close(self):
        await self.server.release(self.table)
        await self.table.close()

    def invite(self, name, character=None, role="player"):
        """`character` is the start of a free character's name."""
        view = self.table.ledger.view(HOST)
        chosen = character and next(each.id for each in view.cast if each.name.startswith(character))
        return invite(view, self.table.about.uuid, self.route, name, role, chosen)

    def connect(self, user="guest", *options, key=None, **terminal):
        """Run ssh, and type nothing."""
        self.guests.append(Guest(ssh_command(self.route.port, user, *options, key=key), **terminal))
        return self.guests[-1]

    async def enter(self, invitation, **how):
        """Connect, give the code, and wait for the table. The guest keeps the `invitation`, to come back."""
        guest = self.connect(invitation.user, **how)
        guest.invitation = invitation
        await guest.sees("Code:")
        await guest.send(f"{invitation.code}\r")
        await guest.sees(self.table.about.name[:8], "╭")
        # A frame comes in pieces, and ends with the hints.
        await until(lambda: re.search("(help|carry on.*) *$", guest.screen), lambda: guest.screen)
        return guest

    async def join(self, name, character=None, role="player", **how):
        return await self.enter(self.invite(name, character, role), **how)

    async def join_as_host(self, name="Sam", **how):
        """The host's own seat: the GM's, in a game that has one."""
        return await self.join(name, role="gm", **how)

    async def gm_and_ana(self, character="Mara", **gm_how):
        return await self.join_as_host(**gm_how), await self.join("Ana", character)


async def _run(command, text):
    done = await asyncio.to_thread(
        subprocess.run, command, input=text.encode(), capture_output=True, timeout=PATIENCE_SECONDS
    )
    return done.returncode, done.stdout, done.stderr.decode()


async def piped(party, text, key=None):
    """Run `ssh -T` on some input. Returns its exit status, output and errors."""
    status, output, errors = await _run(ssh_command(party.route.port, "guest", "-T", key=key), text)
    return status, output.decode(), errors


async def fetched(party, command, text="", *options, user="guest", key=None):
    """Run `ssh … COMMAND` on some input. Returns its exit status, output as bytes, and errors."""
    return await _run([*ssh_command(party.route.port, user, *options, key=key), command], text)


@asynccontextmanager
async def hosted(game, *, ready=True, seed=1, name="Test"):
    ssh_command(0, "")
    party = Party(create_table(game, name, ready=ready, seed=seed))
    await party.open()
    # Hosting refuses a seed, which only a test may slip in afterwards.
    party.table.ledger.seed = seed
    try:
        yield party
    finally:
        for guest in party.guests:
            guest.drop()
        await party.close()


@asynccontextmanager
async def scene(game, character, *, secret):
    """Gives the table, the GM and Ana. By the end, `secret` must never have been sent to her."""
    async with hosted(game) as party:
        gm, ana = await party.gm_and_ana(character)
        yield party.table, gm, ana
        await gm.line("/ooc That is all.")
        await ana.sees("That is all.")
        assert secret not in ana.text_received
