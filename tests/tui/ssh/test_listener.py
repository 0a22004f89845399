"""The listening sockets, and clients other than OpenSSH's."""

import asyncio
import os
import shutil
import socket
import subprocess

import pytest

from matinee.hosting import routes
from matinee.hosting.routes import LOOPBACK, Route
from tests.support.ssh import PATIENCE_SECONDS


async def greeting(host, port):
    reader, writer = await asyncio.open_connection(host, port)
    try:
        return await reader.readline()
    finally:
        writer.close()


async def test_every_address_means_both_families_on_one_port(party, monkeypatch):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on loopback")
    assert [socket.getaddrinfo(each, 0)[0][0] for each in routes.EVERY_ADDRESS] == [
        socket.AF_INET,
        socket.AF_INET6,
    ]
    monkeypatch.setattr(routes, "EVERY_ADDRESS", dict.fromkeys((LOOPBACK, "::1"), ""))
    party.table.ledger.seed = None
    route = await party.server.open(party.table, Route("port", 0, "example.org"))
    assert route.listening() == f"every address of this machine, port {route.port}"
    assert await greeting(LOOPBACK, route.port) == await greeting("::1", route.port) == b"SSH-2.0-Matinee\r\n"


async def test_a_connection_reset_before_it_is_accepted_leaves_the_port_open(party, monkeypatch):
    loop, resets = asyncio.get_running_loop(), [ConnectionResetError()]
    accept = loop.sock_accept

    async def accept_as_windows_may(listening):
        if resets:
            raise resets.pop()
        return await accept(listening)

    monkeypatch.setattr(loop, "sock_accept", accept_as_windows_may)
    for _ in range(3):
        assert await greeting(LOOPBACK, party.route.port) == b"SSH-2.0-Matinee\r\n"
    assert not resets


@pytest.mark.parametrize("client", ["dbclient", "plink"])
async def test_dropbear_and_putty_get_in(party, tmp_path, client):
    if not shutil.which(client):
        pytest.skip(f"needs {client}")
    ana, port = party.invite("Ana", "Mara"), str(party.route.port)
    options = {
        "dbclient": ["-y", "-y", "-p", port],
        "plink": ["-batch", "-noagent", "-hostkey", ana.fingerprint, "-P", port],
    }[client]
    done = await asyncio.to_thread(
        subprocess.run,
        [client, *options, "-T", f"ana@{LOOPBACK}"],
        input=f"{ana.code}\nI cut the chain.\n".encode(),
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path)},
        capture_output=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0 and b"Mara Voss: I cut the chain." in done.stdout, done.stderr
