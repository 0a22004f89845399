"""A program under a real pty, with its screen read through a terminal emulator."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

MATINEE = (sys.executable, "-m", "tui")


class Terminal:
    def __init__(self, *command, size=(80, 24), environment=None):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        environment = inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (environment or {})
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        self.received = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Close the terminal. The process gets no signal, since this is not its controlling terminal."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    @property
    def screen(self):
        self._stream.feed(self.received[self._shown :])
        self._shown = len(self.received)
        return "\n".join(self._screen.display)

    def send(self, text):
        os.write(self._master, text.encode())

    def read(self, seconds):
        """Take in what has arrived, waiting up to this long for it. Returns whether anything had."""
        try:
            data = os.read(self._master, 65536) if select.select([self._master], [], [], seconds)[0] else b""
        except OSError:
            data = b""
        self.received += data
        return bool(data)

    def wait_until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.screen
            self.read(0.05)

    def wait_for(self, text, seconds=30):
        self.wait_until(lambda: text in self.screen, seconds)
        return self.screen

    def quit(self):
        self.send("\x11")
        self.wait_until(lambda: self.process.poll() is not None)
        return self.process.returncode
