"""One SSH connection.

Anyone may log in, since a login only proves a key. `door.py` then checks their invite.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import asyncssh

from matinee.storage.faults import explain
from tui.ssh import limits
from tui.ssh.link import Link

# How long keys that arrived before a drop have to be acted on, and last words have to be read.
_AFTER_DROP_SECONDS, _FAREWELL_SECONDS = 2, 30


class Caller(asyncssh.SSHServer):
    def __init__(self, callers: list["Caller"], visit: Callable[["Caller", Link], Awaitable[int]]) -> None:
        """`callers` holds every open connection, oldest first. `visit` returns ssh's exit status."""
        self._callers, self._visit = callers, visit
        self.login = ""
        # The key that signed the login, if one did.
        self.fingerprint = ""
        # Some phone apps insist on a password, and their people will give the code.
        self.password = ""
        self.waiting = True
        self._attempts = 0
        self._bytes, self._counted_at = 0.0, time.monotonic()
        self._has_channel = False
        self._task: asyncio.Task[None] | None = None
        self._farewell = ""
        self._timer: asyncio.TimerHandle | None = None

    def let_in(self) -> None:
        self.waiting = False
        if self._timer and self in self._callers:
            self._timer.cancel()

    def dismiss(self, farewell: str) -> None:
        if self._task is None:
            self.hang_up()
        elif not self._task.done() and not self._task.cancelling():
            self._farewell = farewell
            self._task.cancel()
            self._after(_FAREWELL_SECONDS, self.hang_up)

    async def left(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    def hang_up(self) -> None:
        self._connection.abort()

    async def hung_up(self) -> None:
        await self._connection.wait_closed()

    def _after(self, seconds: float, action: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _start(self, link: Link) -> None:
        self._task = self._task or asyncio.create_task(self._run(link))

    async def _run(self, link: Link) -> None:
        status = 1
        try:
            status = await self._visit(self, link)
        except EOFError:
            link.say("", error=True)
        except asyncio.CancelledError:
            link.say(self._farewell, error=True)
        except Exception as error:
            link.say(explain(error), error=True)
        link.end(status)
        if self in self._callers:
            self._after(_FAREWELL_SECONDS, self.hang_up)
        elif self._timer:
            self._timer.cancel()

    def _attempt(self, fingerprint: str = "", password: str = "") -> bool:
        """Forget the last attempt: a key is offered before it is proved, and may never be."""
        self.fingerprint, self.password = fingerprint, password
        self._attempts += 1
        if self._attempts > limits.MOST_LOGIN_ATTEMPTS:
            self.hang_up()
        return self._attempts <= limits.MOST_LOGIN_ATTEMPTS

    def _count_bytes(self, pass_on: Callable[[bytes], None], data: bytes) -> None:
        """asyncssh keeps some things that it is sent, such as environment variables, without limit."""
        before, self._counted_at = self._counted_at, time.monotonic()
        forgiven = 0 if self.waiting else (self._counted_at - before) * limits.BYTES_A_SECOND
        self._bytes = max(0, self._bytes - forgiven) + len(data)
        if self._bytes > (limits.MOST_BYTES_AT_THE_DOOR if self.waiting else limits.MOST_BYTES_IN_A_BURST):
            self.hang_up()
        else:
            pass_on(data)

    # The rest is called by asyncssh, which refuses forwarding of every kind unless told not to.

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        conn.data_received = partial(self._count_bytes, conn.data_received)  # type: ignore[method-assign]
        waiting = [caller for caller in self._callers if caller.waiting]
        # The oldest goes, so that idle connections cannot keep a friend out.
        if len(waiting) >= limits.MOST_WAITING:
            self._callers.remove(waiting[0])
            waiting[0].hang_up()
        self._callers.append(self)
        self._after(limits.DOOR_SECONDS, lambda: self.dismiss("\nNo code came in time. Connect again."))

    def connection_lost(self, exc: Exception | None) -> None:
        with suppress(ValueError):
            self._callers.remove(self)
        if self._task and not self._task.done():
            self._after(_AFTER_DROP_SECONDS, self._task.cancel)
        elif self._timer:
            self._timer.cancel()

    def begin_auth(self, username: str) -> bool:
        self._attempt()
        self.login = username[:64]
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return self._attempt(fingerprint=key.get_fingerprint())

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._attempt()

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        return self._attempt(password=password[:100])

    def session_requested(self) -> Link | bool:
        first, self._has_channel = not self._has_channel, True
        return first and Link(self._start, self.dismiss)
