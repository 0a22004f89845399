"""Running the app in this machine's own terminal."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from matinee.games.core.refusals import Refusal
from screens.preferences import keep_preferences, load_preferences
from screens.window import Window

if TYPE_CHECKING:
    from matinee.hosting.routes import Route
    from matinee.storage.store import Table


def has_terminal() -> bool:
    # Textual draws on stderr.
    return all(each.isatty() for each in (sys.stdin, sys.stdout, sys.stderr)) and os.getenv("TERM") != "dumb"


def run_locally(table_path: Path | None = None, seed: int | None = None) -> None:
    """Open at the home screen, or at a table."""
    table = None
    if table_path:
        from matinee.storage.store import Table
        from tui.progress import with_progress

        # Opened first, so that a file that cannot be played is one line on stderr.
        table = Table(table_path, seed, with_progress)
    if not has_terminal():
        raise Refusal("The full screen needs a terminal. `matinee play NAME --plain` works without one.")

    async def start(window: Window) -> None:
        if table:
            from screens.table.local import sit_locally

            await sit_locally(window, table)
        else:
            from screens.home import HomePage

            await window.show(HomePage())

    _run(start)


def host_locally(tables: Sequence["Table"], route: "Route", *, ask: bool) -> None:
    """Serve the tables, and sit at the first. With `ask`, or if the route fails, a form asks for one."""
    from matinee.hosting.routes import Route
    from screens.hosting.route_form import RouteForm, greet_host
    from screens.table.local import sit_locally
    from screens.table.page import TablePage

    async def start(window: Window) -> None:
        await sit_locally(window, tables[0])
        assert isinstance(window.page, TablePage) and window.hosting
        chair = window.page.chair
        if ask:
            window.open(RouteForm(chair, Route("network", route.port)))
            return
        try:
            greet_host(chair, await window.hosting.open(tables[0], route))
        except Refusal as refusal:
            window.open(RouteForm(chair, route))
            window.top.error = str(refusal)

    _run(start, tables[1:])


def _run(start: Callable[[Window], Awaitable[None]], also_served: Sequence["Table"] = ()) -> None:
    from tui.local_app import LocalApp

    window = Window(load_preferences(), local=True)
    window.lacks_unicode = not sys.stderr.encoding.lower().startswith("utf")

    async def begin() -> None:
        if sys.platform != "win32":
            # Closing the terminal should keep an unsent line, as quitting does.
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, app.exit)
        await start(window)

    app = LocalApp(window, begin, also_served)
    app.run()
    keep_preferences(window.preferences)
