"""Running the app in this machine's own terminal."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from matinee.games.core.refusals import Refusal
from matinee.storage.faults import explain
from screens.preferences import file_warnings, keep_preferences, load_preferences

if TYPE_CHECKING:
    from matinee.hosting.routes import Route
    from matinee.storage.store import Table
    from screens.table.screen import TableScreen

_STARTING_SECONDS = 2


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

    _run(table)


def host_locally(tables: Sequence["Table"], route: "Route", *, ask: bool) -> None:
    """Serve the tables, and sit at the first. With `ask`, or if the route fails, a form asks for one."""
    from matinee.hosting.routes import Route
    from screens.hosting.route_form import RouteForm, greet_host

    async def start_hosting(screen: "TableScreen") -> None:
        table, app = screen.table, screen.app
        assert app.hosting
        if ask:
            table.open(RouteForm(table, Route("network", route.port)))
            return
        try:
            greet_host(table, await app.hosting.open(tables[0], route))
        except Refusal as refusal:
            table.open(RouteForm(table, route))
            app.tell(str(refusal), error=True)

    _run(tables[0], tables[1:], start_hosting)


def _run(
    table: "Table | None",
    also_served: Sequence["Table"] = (),
    after_sitting: Callable[["TableScreen"], Awaitable[None]] | None = None,
) -> None:
    # Starting makes many objects and next to no garbage.
    gc.disable()
    # A thread writes each frame, and would wait 5 ms at every step while the next is being worked out.
    sys.setswitchinterval(0.0002)
    from tui.frames import fit_to_local_terminal
    from tui.hangup import on_hangup
    from tui.key_parser import mend_key_parser
    from tui.local_app import LocalApp
    from tui.textual_private import isolation

    app = LocalApp(load_preferences(), table, also_served, after_sitting)
    app.opening_warnings = file_warnings(app.preferences)
    app.lacks_unicode = not sys.stderr.encoding.lower().startswith("utf")
    mend_key_parser()
    fit_to_local_terminal(app)
    isolation.crash_quietly(app)

    async def run() -> None:
        asyncio.get_running_loop().call_later(_STARTING_SECONDS, _collect_from_now_on)
        # Closing the terminal should keep an unsent line, as quitting does.
        on_hangup(app.exit)
        try:
            await app.run_async()
        finally:
            # A fault can cut Textual's own shutdown short, and raise a second that would hide it.
            await app.close_tables()
            if crash := isolation.crash_of(app):
                raise crash

    try:
        asyncio.run(run())
    except Exception as error:
        raise Refusal(explain(error, local=True)) from None
    finally:
        _collect_from_now_on()
        keep_preferences(app.preferences)
    for trouble in app.last_troubles:
        print(f"matinee: {trouble}", file=sys.stderr)


def _collect_from_now_on() -> None:
    gc.freeze()
    gc.enable()
