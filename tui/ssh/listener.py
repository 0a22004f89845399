"""The listening sockets, and what SSH allows on a connection to them.

Connections are accepted here because asyncio's own server, on Windows, closes its socket for good when a
caller hangs up before being accepted (python/cpython#93821).
"""

import asyncio
import errno
import socket
from collections.abc import Callable, Coroutine, Sequence
from contextlib import ExitStack, suppress
from contextvars import Context

import asyncssh

from matinee.hosting.host_key import host_key
from tui.ssh import limits

# A machine may have no IPv6, or a name may stand for other machines too.
_NOT_HERE = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
_RETRY_SECONDS = 0.05


class Listener:
    def __init__(
        self, sockets: Sequence[socket.socket], new_caller: Callable[[], asyncssh.SSHServer]
    ) -> None:
        self._sockets, self._options = sockets, _options(new_caller)
        self.port: int = sockets[0].getsockname()[1]
        self._tasks: set[asyncio.Task[None]] = set()
        self._accepting = [self._start(self._accept(each)) for each in sockets]

    async def close(self) -> None:
        """Those who have connected stay."""
        for task in self._accepting:
            task.cancel()
        await asyncio.wait(self._accepting)
        for each in self._sockets:
            each.close()

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        # A fresh context, so that guests inherit nothing from the host's own app.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _accept(self, listening: socket.socket) -> None:
        listening.setblocking(False)
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listening)
            except OSError:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._start(self._log_in(connection))
                await asyncio.sleep(0)

    async def _log_in(self, connection: socket.socket) -> None:
        # A client's protocol error ends its connection, and is not reported to the host.
        with suppress(Exception):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await asyncssh.run_server(connection, config=None, options=self._options)


def bound_sockets(hosts: Sequence[str], port: int) -> list[socket.socket]:
    """One for each address that these stand for, all on one port. Looking a name up may block."""
    found = (each for host in hosts for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    sockets = []
    with ExitStack() as opened:
        for family, _, _, _, (address, _, *scope) in dict.fromkeys(found):
            try:
                sockets.append(
                    opened.enter_context(socket.create_server((address, port, *scope), family=family))
                )
            except OSError as error:
                if error.errno not in _NOT_HERE:
                    raise
            else:
                port = sockets[0].getsockname()[1]
        if not sockets:
            raise OSError(errno.EADDRNOTAVAIL, "No address is this machine's")
        opened.pop_all()
    return sockets


def _options(new_caller: Callable[[], asyncssh.SSHServer]) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=new_caller,
        server_host_keys=[asyncssh.import_private_key(host_key())],
        server_version="Matinee",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        # A small compressed packet can unpack into a huge one.
        compression_algs=None,
        # Dropbear's client guesses this one, and asyncssh mistakes the guess unless it is first.
        kex_algs="^curve25519-sha256",
        login_timeout=limits.DOOR_SECONDS,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=limits.KEEPALIVES_MISSED,
    )
