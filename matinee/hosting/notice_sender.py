"""Sending one notice through apprise. An address holds a password, so no message here repeats it."""

import asyncio
import json
import sys
import unicodedata
from typing import TYPE_CHECKING

from matinee.games.core.refusals import Illegal, Malformed, Refusal
from matinee.hosting.own_process import run_module

if TYPE_CHECKING:
    from apprise import Apprise

PATIENCE_SECONDS = 60


def notice_text(player: str, table: str) -> str:
    return f"{_words_only(player)}, the table “{_words_only(table)}” is waiting for you."


def _words_only(name: str) -> str:
    """Services read @, <, # and other signs as pings, links or formatting."""
    kept = (each if unicodedata.category(each)[0] in "LMN" or each in "'’-" else " " for each in name)
    return " ".join("".join(kept).split())


def service_at(address: str) -> "Apprise":
    """Raises a Refusal if notices cannot be sent there. Nothing is sent."""
    try:
        from apprise import Apprise
    except ImportError:
        raise Illegal(
            "Notices need the extra `notify`. In Matinee's folder, run: "
            f'{sys.executable} -m pip install ".[notify]"'
        ) from None
    service = Apprise()
    if not service.add(address):
        raise Malformed(
            "Apprise does not know that address. Write one such as ntfys://ntfy.sh/TOPIC, "
            "or a Discord webhook's."
        )
    return service


async def send_notice(address: str, text: str) -> None:
    """Returns once the service has taken it, or raises a Refusal."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            # Not as an argument, which anyone on the machine could read.
            done = await run_module(__name__, given=json.dumps([address, text]).encode())
    except TimeoutError:
        raise Refusal("The service did not answer in time.") from None
    if done.returncode:
        raise Refusal(json.loads(done.stdout or '"Apprise failed."'))


def _send(address: str, text: str) -> None:
    if not service_at(address).notify(text, title="Matinee"):
        raise Refusal("The service could not be reached, or refused it. Check the address.")


if __name__ == "__main__":
    try:
        _send(*json.load(sys.stdin))
    except Refusal as refusal:
        json.dump(str(refusal), sys.stdout)
        sys.exit(1)
