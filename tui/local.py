"""Running the app in this machine's own terminal."""

import asyncio
import signal
import sys
from pathlib import Path

from matinee.files.remembered import recall, remember
from matinee.games.core.refusals import Refusal
from screens.window import Window


def run_locally(table_path: Path | None = None, seed: int | None = None) -> None:
    """Open at the home screen, or at a table."""
    table = None
    if table_path:
        from matinee.table.store import Table

        # Opened first, so that a file that cannot be played is one line on stderr.
        table = Table(table_path, seed)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The full screen needs a terminal. `matinee play NAME --plain` works without one.")
    from tui.app import MatineeApp

    window = Window(recall("look"), local=True)
    look_at_start = dict(window.preferences)

    async def start() -> None:
        if sys.platform != "win32":
            # Closing the terminal should keep an unsent line, as quitting does.
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, window.quit)
        if table:
            from screens.table.local import sit_locally

            await sit_locally(window, table)
        else:
            from screens.home import HomePage

            await window.show(HomePage())

    MatineeApp(window, start).run()
    if window.preferences != look_at_start:
        remember("look", window.preferences)
