"""`ssh … export FORMAT`: a seated guest's copy of the public story."""

import asyncio
import math
import time
from collections.abc import Callable

from matinee.files.exports import FORMATS
from matinee.games.core.refusals import Illegal, Malformed, Refusal
from matinee.hosting.own_process import run_module
from matinee.storage.store import Table
from matinee.text import counted, listed
from tui.ssh import limits
from tui.ssh.link import Link

_REQUESTS = {"export": "md"} | {f"export {name}": name for name in FORMATS}


def format_asked(command: str) -> str:
    """The format that a guest asked for. Their text only selects from a fixed list, and is never run."""
    if format_name := _REQUESTS.get(" ".join(command.lower().split())):
        return format_name
    raise Malformed(f"Write export, and then {listed(FORMATS, 'or')}.")


class Exports:
    def __init__(self, warn_host: Callable[[str], None]) -> None:
        self._warn_host = warn_host
        self._one_at_a_time = asyncio.Lock()
        # When each person at each table last asked, oldest first.
        self._asked: dict[tuple[str, str], list[float]] = {}

    async def send(self, link: Link, table: Table, person: str, format_name: str) -> None:
        if not table.ledger.state.roster.role_of(person):
            raise Illegal("Join the table once first, with the line in your invite.")
        self._count(table, person)
        try:
            async with asyncio.timeout(limits.EXPORT_SECONDS):
                content = await self._made(table, format_name)
                await link.send_file(content)
        except TimeoutError:
            raise Refusal("That took too long, and the copy is incomplete. Try again.") from None
        link.say(f"Sent the story of {table.about.name}: {counted(len(content), 'byte')}.", error=True)

    def _count(self, table: Table, person: str) -> None:
        now, asked = time.monotonic(), self._asked.setdefault((table.about.uuid, person), [])
        asked[:] = [at for at in asked if now - at < limits.EXPORT_SECONDS]
        if len(asked) >= limits.MOST_EXPORTS:
            minutes = math.ceil((asked[0] + limits.EXPORT_SECONDS - now) / 60)
            raise Illegal(f"That is a lot of copies at once. Try again in {counted(minutes, 'minute')}.")
        asked.append(now)

    async def _made(self, table: Table, format_name: str) -> bytes:
        async with self._one_at_a_time:
            done = await run_module("tui", "export", str(table.path.resolve()), "--format", format_name)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            self._warn_host(f"A guest's copy of {table.about.name} could not be made. {reason}")
            raise Refusal("The copy could not be made. Your host has been told why.")
        return done.stdout
