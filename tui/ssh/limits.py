"""What a connection may use. Each limit is far above real play, and docs/hosting.md states them."""

import asyncio
import time

MOST_LOGIN_ATTEMPTS = 20
MOST_CODE_TRIES = 5
WRONG_CODE_SECONDS = 1.0
# From connecting to giving a code. A newcomer may be reading the invite as they go.
DOOR_SECONDS = 300.0
MOST_WAITING = 100
MOST_BYTES_AT_THE_DOOR = 1024 * 1024
# Of every kind, since not all that SSH carries is typing.
MOST_BYTES_IN_A_BURST, BYTES_A_SECOND = 4 * 1024 * 1024, 50_000
MOST_UNREAD_INPUT = 512 * 1024
MOST_UNREAD_OUTPUT = 2 * 1024 * 1024
LARGEST_WINDOW = (320, 100)
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 30, 3
# A person may ask for so many copies of the story in this time, and no copy may take longer.
MOST_EXPORTS, EXPORT_SECONDS = 6, 300.0

LINES_A_SECOND = 5
CHARACTERS_A_SECOND = 10_000
SHARE_OF_PROCESSOR = 1 / 3
BURST_SECONDS = 30.0


class Allowance:
    """Paces one guest. Input beyond a burst is delayed, and never dropped."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    async def spend(self, *, characters: int = 0, lines: int = 0, processor_seconds: float = 0) -> None:
        """Always lets other seats run first."""
        cost = (
            characters / CHARACTERS_A_SECOND + lines / LINES_A_SECOND + processor_seconds / SHARE_OF_PROCESSOR
        )
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now) + cost
        await asyncio.sleep(max(0, self._paid_until - now - BURST_SECONDS))
