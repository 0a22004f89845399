"""Hosting, as guests with the real OpenSSH client feel it on loopback: at 7 seats, and then at 70.

Run with `python benchmarks/hosting.py` on Linux, after `pip install -e .[dev]`. It takes about seven minutes;
`--quick` leaves out the reconnects and the 70 seats. The host is a `matinee host --headless` of its own,
playing Bust. The baseline is a server that only echoes, reached by the same client in the same run. It exits
1 if a target is missed. `--heavy` takes about a minute, and measures only how long the heaviest lines hold up
another table.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

import asyncssh

from matinee.commands.moves.people import HOST
from matinee.hosting.invites import invite
from matinee.hosting.routes import LOOPBACK, Route
from matinee.storage.new_table import create_table
from matinee.storage.store import Table

sys.path.insert(0, str(Path(__file__).parent.parent))
from benchmarks.heavy_lines import LINES, make_tables
from tests.support.ssh import Guest, ssh_command

SIZES = ((120, 40), (80, 24), (80, 24), (45, 20), (120, 40), (80, 24), (100, 30))
KEYS, MOVES, RECONNECTS, IDLE_SECONDS = 300, 40, 300, 10
PLAYERS, DEAL_SECONDS = ("Mara Voss", "Dex Okafor"), 1.8
LONGEST_HOLD_MS, QUIET_SECONDS = 100, 0.25
ESCAPE = "\x1b[27u"
missed = []


class TimedGuest(Guest):
    """Notes the moment that awaited bytes arrive, with no polling."""

    _awaited = None

    def expect(self, text):
        self._awaited = (text.encode(), len(self.received), asyncio.get_running_loop().create_future())
        return asyncio.wait_for(self._awaited[2], 120)

    def _read(self):
        more = super()._read()
        if self._awaited and self.received.find(*self._awaited[:2]) >= 0:
            self._awaited, arrival = None, self._awaited[2]
            arrival.set_result(time.perf_counter())
        return more


class Host:
    def __init__(self, pid, port):
        self.pid, self.port = pid, port

    @property
    def megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024

    @property
    def processor_ms(self):
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    async def join(self, invitation, size=(80, 24)):
        guest = TimedGuest(ssh_command(self.port, invitation.user), size)
        await guest.expect("Code:")
        await timed(guest, f"{invitation.code}\r", "help", [guest])
        return guest


@asynccontextmanager
async def running(*arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdin=asyncio.subprocess.DEVNULL, stdout=asyncio.subprocess.PIPE
    )
    try:
        yield Host(process.pid, int(re.search(rb"port (\d+)", await process.stdout.readline())[1]))
    finally:
        process.terminate()
        await process.communicate()


def hosting(*names):
    return running("-m", "tui", "host", *names, "--headless", "--bind", LOOPBACK, "--port", "0")


async def timed(sender, keys, text, watchers):
    """Milliseconds from sending keys until every watcher has been sent the text."""
    arrivals = [watcher.expect(text) for watcher in watchers]
    started = time.perf_counter()
    await sender.send(keys)
    return (max(await asyncio.gather(*arrivals)) - started) * 1000


async def key_echoes(guests):
    """Each guest in turn types a word. Its first letter also tells every other screen who is typing."""
    word, times = "qwzxjvkqwz", []
    for turn in range(KEYS // len(word)):
        guest = guests[turn % len(guests)]
        for length in range(1, len(word) + 1):
            times.append(await timed(guest, word[length - 1], word[:length], [guest]))
            await asyncio.sleep(0.03)
        await guest.press("ctrl+u")
        await asyncio.sleep(0.1)
    return times


async def moves(gm, guests, count, host):
    """A hand of cards, from Enter until its first frame is on every screen. The deal then runs to its end."""
    times, processor = [], 0
    for name in islice(cycle(PLAYERS), count):
        deed = f"Q{time.monotonic_ns() % 10**6}"
        await timed(gm, f"\x1b[200~/play {name} 3 for {deed} yesno\x1b[201~", deed, [gm])
        await asyncio.sleep(0.1)
        before = host.processor_ms
        # The stage's title, which differs from the last hand's.
        times.append(await timed(gm, "\r", f"{name} v ", guests))
        await asyncio.sleep(DEAL_SECONDS)
        processor += host.processor_ms - before
    return times, processor / count


def report(what, value, unit, most=None, note=""):
    verdict = "" if most is None else f"target {most:g}: {'met' if value <= most else 'MISSED'}"
    missed.extend([what] * (most is not None and value > most))
    print(f"  {what:<34}{value:>8.2f} {unit:<6}{verdict:<20}{note}", flush=True)


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


async def measure_play(host, gm, guests, baseline, *, judged):
    before = host.processor_ms
    echoes = await key_echoes(guests[1:7])
    note = f"{p95(echoes) / baseline:.1f} x baseline, {(host.processor_ms - before) / KEYS:.1f} ms CPU a key"
    report("key echo, p95", p95(echoes), "ms", 20 if judged else None, note)
    times, processor = await moves(gm, guests, MOVES if judged else MOVES // 4, host)
    note = f"{p95(times) / baseline:.0f} x baseline, {processor:.0f} ms CPU a whole deal"
    report("a move's first frame on all, p95", p95(times), "ms", 75 if judged else None, note)


async def measure_idling(host, guests):
    await asyncio.sleep(3)
    processor, sent = host.processor_ms, sum(len(guest.received) for guest in guests)
    await asyncio.sleep(IDLE_SECONDS)
    report("idle CPU", (host.processor_ms - processor) / IDLE_SECONDS / 10, "%", 0.2)
    sent = sum(len(guest.received) for guest in guests) - sent
    report("idle traffic to screens", sent, "bytes", 0, "apart from an SSH keepalive every 30 s")


async def measure_reconnecting(host, invitation):
    for count in (RECONNECTS // 5, RECONNECTS):
        before = host.megabytes
        for _ in range(count):
            (await host.join(invitation)).drop()
    report(f"growth over {RECONNECTS} reconnects", host.megabytes - before, "MB", 2)


async def slowest_echo(host, typist, work):
    """While the work lasts: the longest wait for a key, and the most CPU that the host used during one."""
    work, waits, processor = asyncio.ensure_future(work), [], []
    while not work.done():
        for key, echo in (("Q", "Q"), ("\x7f", "")):
            before = host.processor_ms
            waits.append(await timed(typist, key, echo, [typist]))
            processor.append(host.processor_ms - before)
            await asyncio.sleep(0.01)
    await work
    return max(waits), max(processor)


async def send_heavy(guest, heavy):
    await timed(guest, heavy.keys, heavy.answer, [guest])
    for keys in ("", ESCAPE * heavy.opens_a_box + "\x15"):
        await guest.send(keys)
        received = None
        while received != (received := len(guest.received)):
            await asyncio.sleep(QUIET_SECONDS)


async def fetch_book(host, invitation):
    pipe = asyncio.subprocess.PIPE
    command = (*ssh_command(host.port, invitation.user), "export epub")
    client = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
    book, errors = await client.communicate(invitation.code.encode())
    assert book.startswith(b"PK"), errors


async def measure_heavy_lines():
    invitations = {}
    for name, path in make_tables().items():
        table = Table(path)
        invitations[name] = invite(table.ledger.view(HOST), table.about.uuid, Route(), "Sam", "gm")
        await table.close()
    print("The slowest key echo at one table, while a GM sends this at another")
    async with hosting(*invitations) as host:
        typist = guest = await host.join(invitations["Quiet"])

        async def measure(what, work):
            wait, processor = await slowest_echo(host, typist, work)
            report(what, wait, "ms", LONGEST_HOLD_MS, f"{processor:.0f} ms CPU")

        try:
            await timed(typist, "\rI type ", "I type", [typist])
            await asyncio.sleep(QUIET_SECONDS)
            await measure("nothing", asyncio.sleep(0.5))
            for name, lines in LINES.items():
                guest = await host.join(invitations[name], SIZES[0])
                for heavy in lines:
                    await measure(heavy.what, send_heavy(guest, heavy))
                guest.drop()
            await measure("an export of the long table", fetch_book(host, invitations["Long"]))
        except TimeoutError:
            sys.exit(f"No answer came:\n{guest.screen}")
        finally:
            typist.drop()
            guest.drop()


async def echo_server():
    class Anyone(asyncssh.SSHServer):
        def begin_auth(self, username):
            return False

    async def echo(process):
        line = b""
        process.stdout.write(b"ready")
        while key := await process.stdin.read(1):
            line = b"" if key == b"\x15" else line + key
            process.stdout.write(line)

    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    server = await asyncssh.create_server(
        Anyone, LOOPBACK, 0, server_host_keys=keys, process_factory=echo, encoding=None, line_editor=False
    )
    print(f"port {server.get_port()}", flush=True)
    await asyncio.Event().wait()


async def measure_seats():
    async with running(__file__, "echo") as bare:
        guest = TimedGuest(ssh_command(bare.port, "anyone"))
        await guest.expect("ready")
        baseline = p95(await key_echoes([guest]))
        guest.drop()
    print(f"Baseline, with a load average of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    report("bare SSH echo, p95", baseline, "ms")

    table = Table(create_table("bust", "Bench", ready=True))
    view, uuid = table.ledger.view(HOST), table.about.uuid
    await table.close()
    free = [each.id for each in view.cast if each.playable]
    invitations = [invite(view, uuid, Route(), "Sam", "gm")]
    invitations += [
        invite(view, uuid, Route(), f"Guest {at}", "player", (free[at:] or [None])[0]) for at in range(69)
    ]
    guests = []
    async with hosting("Bench") as host:
        try:
            empty = host.megabytes
            for seats in (7,) if "--quick" in sys.argv else (7, 70):
                print(f"{seats} seats")
                for at in range(len(guests), seats):
                    guests.append(await host.join(invitations[at], SIZES[at % len(SIZES)]))
                await measure_play(host, guests[0], guests, baseline, judged=seats == 7)
                report(
                    "memory a seat", (host.megabytes - empty) / seats, "MB", 5, f"{empty:.0f} MB with none"
                )
                await measure_idling(host, guests)
                if seats == 7 and "--quick" not in sys.argv:
                    await measure_reconnecting(host, invitations[-1])
        finally:
            for guest in guests:
                guest.drop()


async def main():
    if "--heavy" not in sys.argv:
        await measure_seats()
    if "--quick" not in sys.argv:
        await measure_heavy_lines()
    return 1 if missed else 0


if __name__ == "__main__":
    if sys.argv[1:] == ["echo"]:
        asyncio.run(echo_server())
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATINEE_HOME"] = home
        sys.exit(asyncio.run(main()))
