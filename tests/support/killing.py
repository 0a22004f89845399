"""Killing Matinee in the middle of play. Each way returns the lines that were shown, and those then lost."""

import asyncio
import re
import subprocess
from contextlib import suppress

from matinee.hosting.invites import invite
from matinee.hosting.routes import LOOPBACK, Route
from matinee.storage.journal import TableError
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from matinee.storage.table_list import find_table
from tests.support.ssh import Guest, ssh_command, until
from tests.support.terminal import MATINEE


def _table_called(name):
    with suppress(TableError):
        return find_table(name)
    return create_table("bust", name)


async def _kill_during_play(rng, path, guest, process, number):
    """Feed lines until some are shown, kill the process a moment later, and reopen the table."""

    def shown():
        # With its speaker, so that a line still in the prompt does not count.
        return set(re.findall(rf"(?:Buster:|Buster |Ana:) (r{number}-[0-9]+\.)", guest.text_received))

    try:
        await guest.send("".join(f"r{number}-{line}.\r" for line in range(100)))
        await until(shown, lambda: guest.screen)
        await asyncio.sleep(rng.random() / 15)
    finally:
        process.kill()
        process.wait()
    await guest.ended()
    guest.drop()
    table = Table(path)
    saved = {each.line.text for each in table.ledger.view("host").story.forward()}
    await table.close()
    return shown(), shown() - saved


async def kill_plain(rng, name, number):
    path = _table_called(name)
    app = Guest([*MATINEE, "play", name, "--plain"], term="dumb")
    await until(lambda: "/quit leaves" in app.text_received)
    return await _kill_during_play(rng, path, app, app.process, number)


async def kill_on_screen(rng, name, number):
    path = _table_called(name)
    app = Guest([*MATINEE, "play", name])
    await app.sees("Story")
    await app.press("enter")
    return await _kill_during_play(rng, path, app, app.process, number)


async def kill_hosted(rng, name, number):
    ssh_command(0, "")
    table = Table(path := _table_called(name))
    code = invite(table.ledger.view("host"), table.about.uuid, Route("local", 0), "Ana", "player", None).code
    await table.close()
    command = [*MATINEE, "host", name, "--headless", "--bind", LOOPBACK, "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = next(found[1] for line in server.stdout if (found := re.search(r"port ([0-9]+)", line)))
            guest = Guest(ssh_command(port, "ana", "-T"))
            await until(lambda: "ode" in guest.text_received, lambda: guest.screen)
            await guest.send(f"{code}\r")
            return await _kill_during_play(rng, path, guest, server, number)
        finally:
            server.kill()
