"""One guest's channel, as text in and text out."""

import asyncio
import codecs
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from matinee.text import clean
from tui.ssh import limits

_READ_AT_ONCE, _SENT_AT_ONCE = 1024, 32 * 1024
_USUAL_SIZE = (80, 24)


class Link(asyncssh.SSHServerSession[bytes]):
    """It accepts a shell request, or the command `export`. asyncssh refuses subsystems by default."""

    def __init__(self, started: Callable[["Link"], None], dismiss: Callable[[str], None]) -> None:
        self._started, self._dismiss = started, dismiss
        self.size = _USUAL_SIZE
        # Empty when the guest asked for no terminal.
        self.term = ""
        # Empty when the guest came to play.
        self.command = ""
        self.environment: Mapping[str, str] = {}
        # Whether the guest has fallen behind with what was sent.
        self.stalled = False
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._unread = ""
        self._after_return = self._ended = False
        self._news = asyncio.Event()

    @property
    def is_open(self) -> bool:
        return self._channel is not None and not self._channel.is_closing()

    async def read(self) -> str:
        """Some of what was typed; or "" after a resize or the end of a stall. Raises EOFError at the end."""
        if not self._unread and not self._ended:
            await self._news.wait()
        self._news.clear()
        if self._ended and not self._unread:
            raise EOFError
        text, self._unread = self._unread[:_READ_AT_ONCE], self._unread[_READ_AT_ONCE:]
        return text

    async def read_line(self, longest: int) -> str:
        """A line, cut to `longest`. With a terminal it is echoed here, and can be erased."""
        line = ""
        while True:
            try:
                text, newline, rest = (await self.read()).partition("\n")
            except EOFError:
                if line:
                    return line
                raise
            self._unread = rest + self._unread
            line = self._edited(line, text, longest) if self.term else (line + text)[:longest]
            if newline:
                self.write("\r\n" if self.term else "", error=True)
                return line
            await asyncio.sleep(0)

    async def peek_line(self, seconds: float) -> str:
        """As much of the next line as arrives in time. It is still there to be read."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while "\n" not in self._unread and not self._ended:
                    await self._news.wait()
                    self._news.clear()
        return self._unread.partition("\n")[0]

    def write(self, text: str, *, error: bool = False) -> None:
        if not text or self._channel is None or self._channel.is_closing():
            return
        if self._channel.get_write_buffer_size() > limits.MOST_UNREAD_OUTPUT:
            self._channel.get_connection().abort()
            return
        with suppress(BrokenPipeError):
            apart = error and (self.command or not self.term)
            write = self._channel.write_stderr if apart else self._channel.write
            write(text.encode(errors="replace"))

    async def send_file(self, content: bytes) -> None:
        """As fast as the guest takes it. Raises EOFError if they go."""
        for start in range(0, len(content), _SENT_AT_ONCE):
            await asyncio.sleep(0)
            while self.stalled and self.is_open:
                self._news.clear()
                await self._news.wait()
            if not self._channel or not self.is_open:
                raise EOFError
            self._channel.write(content[start : start + _SENT_AT_ONCE])

    def say(self, message: str, *, error: bool = False) -> None:
        self.write(f"{clean(message)}\n".replace("\n", "\r\n" if self.term else "\n"), error=error)

    def end(self, status: int) -> None:
        if self._channel:
            self._channel.exit(status)

    def _edited(self, line: str, typed: str, longest: int) -> str:
        echo = []
        for key in typed:
            if key in "\x03\x04\x11":
                raise EOFError
            if key in "\x7f\b\x15":
                erased = len(line) if key == "\x15" else min(len(line), 1)
                line = line[: len(line) - erased]
                echo.append("\b \b" * erased)
            elif (key.isprintable() or key == "\x1b") and len(line) < longest:
                line += key
                echo.append("^" if key == "\x1b" else key)
        self.write("".join(echo), error=True)
        return line

    # The rest is called by asyncssh.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self.eof_received()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.term = term_type or "unknown"
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        widest, tallest = limits.LARGEST_WINDOW
        self.size = (min(width, widest), min(height, tallest)) if width and height else _USUAL_SIZE
        self._news.set()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        if command.lower().split()[:1] == ["export"]:
            self.command = command
        return bool(self.command)

    def session_started(self) -> None:
        assert self._channel is not None
        with suppress(UnicodeDecodeError):
            self.environment = dict(self._channel.get_environment())
        self._started(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._ended or not (text := self._decoder.decode(data)):
            return
        if len(self._unread) + len(text) > limits.MOST_UNREAD_INPUT:
            self._unread, self._ended = "", True
            self._dismiss("That was more than Matinee can read at once. Connect again to carry on.")
            return
        # Enter is a return, a line feed or both, and the two may arrive apart.
        fresh = text.removeprefix("\n") if self._after_return else text
        self._after_return = text.endswith("\r")
        self._unread += fresh.replace("\r\n", "\n").replace("\r", "\n")
        self._news.set()

    def eof_received(self) -> bool:
        self._ended = True
        self._news.set()
        return True

    def pause_writing(self) -> None:
        self.stalled = True

    def resume_writing(self) -> None:
        self.stalled = False
        self._news.set()
