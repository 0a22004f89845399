"""`matinee host` and `matinee invite`, each as a process of its own."""

import asyncio
import json
import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from matinee.games.core.refusals import Refusal
from matinee.hosting.routes import LOOPBACK, Route, remember_route
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.support.ssh import Guest, Party, piped, ssh_command
from tui.cli.main import matinee

HOST = [sys.executable, "-m", "tui", "host"]


def invite(*arguments):
    result = CliRunner().invoke(matinee, ["invite", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture
async def callers():
    """A party whose table is hosted elsewhere."""
    ssh_command(0, "")
    party = Party(create_table("bust", "One", ready=True))
    create_table("bust", "Two")
    yield party
    for guest in party.guests:
        guest.drop()


def test_an_invite_is_a_whole_message_and_its_warnings_go_apart():
    create_table("bust", "One", ready=True)
    result = invite("One", "Ana", "--character", "mara")
    for part in (
        "Terminal",
        "PowerShell",
        "ssh -p 2222 ana@127.0.0.1",
        "SHA256:",
        "host 127.0.0.1, port 2222",
    ):
        assert part in result.stdout
    assert "only on this machine" in result.stderr and "only on" not in result.stdout
    made = json.loads(invite("One", "Sue", "--spectator", "--address", "example.org:7", "--json").stdout)
    assert (made["line"], made["role"], made["warnings"]) == ("ssh -p 7 sue@example.org", "spectator", [])
    assert made["code"] in made["message"]
    for bad, reason in (
        (["One", " "], "The name is empty"),
        (["One", "x" * 61], "the limit is 60"),
        (["One", "Cy", "--character", "Nobody"], "Nobody"),
        (["None", "Cy"], "no table or file called “None”"),
    ):
        with pytest.raises(Refusal, match=reason):
            invite(*bad)


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ("", Route("tunnel", 9, "t.example.org:1")),
        ("--route tunnel --port 8", Route("tunnel", 8, "t.example.org:1")),
        ("--route network", Route("network", 9)),
        ("--bind 127.0.0.1", Route("local", 9, bind=LOOPBACK)),
        ("--bind 127.0.0.1 --address u.example.org", Route("tunnel", 9, "u.example.org", LOOPBACK)),
    ],
)
def test_options_amend_the_remembered_route(monkeypatch, options, route):
    async def serve(tables, route):
        served.append(route)
        await tables[0].close()

    served = []
    monkeypatch.setattr("tui.ssh.headless.serve", serve)
    create_table("bust", "One")
    remember_route("another", Route("tunnel", 9, "t.example.org:1"))
    CliRunner().invoke(matinee, ["host", "One", "--headless", *options.split()], catch_exceptions=False)
    assert served == [route]


async def test_a_headless_host_serves_two_tables_and_loses_nothing_when_killed(callers):
    def start(*options):
        quiet, pipe = subprocess.DEVNULL, subprocess.PIPE
        return asyncio.create_subprocess_exec(
            *HOST, *options, "--headless", stdin=quiet, stdout=pipe, stderr=pipe
        )

    host = await start("One", "Two", "--bind", LOOPBACK, "--port", "0")
    try:
        opening = (await host.stdout.readline()).decode()
        assert opening.startswith("Hosting One and Two. Listening on 127.0.0.1, port ")
        callers.route = Route(port=int(re.search(r"port (\d+)", opening)[1]))
        sam, ana = (
            json.loads(invite(*who, "--json").stdout) for who in (("One", "Sam", "--gm"), ("Two", "Ana"))
        )
        assert sam["port"] == callers.route.port
        assert "Two, a table of Bust" in (await piped(callers, f"{ana['code']}\n"))[1]
        assert "Buster: Fog." in (await piped(callers, f"{sam['code']}\nFog.\n"))[1]
        host.kill()
        await host.wait()

        host = await start("One")
        assert str(callers.route.port) in (await host.stdout.readline()).decode()
        assert "Buster: Fog." in (await piped(callers, f"{sam['code']}\n"))[1]
        clash = await start("Two")
        assert b"has that port" in (await clash.communicate())[1] and clash.returncode == 1
    finally:
        host.terminate()
        printed, errors = await host.communicate()
    assert (host.returncode, errors) == (0, b"")
    assert b"Sam joins One." in printed and sam["code"].encode() not in printed


async def host_on_screen_and_ana(callers):
    host = Guest([*HOST, "One", "Two", "--bind", LOOPBACK, "--port", "0"], size=(120, 40))
    callers.guests.append(host)
    callers.route = Route(port=int(re.search(r"port (\d+)", await host.sees("Listening on"))[1]))
    await host.press("escape")
    await host.sees_no("Listening on")
    ana = callers.connect()
    await ana.send(json.loads(invite("One", "Ana", "--character", "Mara", "--json").stdout)["code"] + "\n")
    await host.sees("Ana here")
    return host, ana


@pytest.mark.slow
async def test_guests_play_on_while_the_host_is_in_an_outside_editor(callers, monkeypatch):
    editor = "import sys; open(sys.argv[1], 'w').write(input('Editing: '))"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", editor]))
    host, ana = await host_on_screen_and_ana(callers)
    await host.press("enter", "ctrl+o")
    await host.sees("Editing:")
    await ana.line("I wait.")
    await ana.sees("Mara Voss  I wait.")
    assert "I wait." not in host.text_received
    await host.send("Fog.\n")
    await host.sees("Mara Voss  I wait.", "› Fog.")


async def test_a_stalled_host_terminal_stalls_nobody_and_quitting_asks_first(callers):
    host, ana = await host_on_screen_and_ana(callers)
    assert (
        "Two, a table" in (await piped(callers, json.loads(invite("Two", "Ben", "--json").stdout)["code"]))[1]
    )

    host.stop_reading()
    for number in range(70):
        await ana.send(f"Line {number}.\r")
        await ana.sees(f"Mara Voss  Line {number}.")
    host.read_on()
    await host.sees("Line 69.")

    await host.press("ctrl+q")
    await host.sees("closes the table for 1 friend")
    await host.press("y")
    assert await host.ended() == 0
    assert await ana.ended() == 1 and "The host has closed the table" in ana.screen
    await Table(callers.path).close()
