"""Sending an app's frames to one terminal, in a process that serves several."""

import os
import re
from collections.abc import Callable
from functools import lru_cache

from rich.ansi import AnsiDecoder
from textual.app import App

from tui.colours import escape_for
from tui.textual_private import output

_STYLE = re.compile(r"\x1b\[(?!0m)[0-9;]+m")
_STALL_CHECK_SECONDS = 0.1
_MOST_QUEUED_WRITES = 30
_DEPTH_OF_RICH_SYSTEM = {"truecolor": "full", "256": "256"}


def fit_to_local_terminal(app: App[None]) -> None:
    """Keep a stalled terminal on this machine from freezing guests, and its colours apart from theirs."""
    # Textual heeds even an empty NO_COLOR, which by that convention means nothing.
    colour = _DEPTH_OF_RICH_SYSTEM.get(app.console.color_system or "", "16")
    depth = "none" if os.getenv("NO_COLOR") else colour
    output.never_wait_for_the_local_terminal()
    fit_colours(app, lambda: depth)
    drop_frames_while(app, lambda: output.queued_local_writes(app) > _MOST_QUEUED_WRITES)


def fit_colours(app: App[None], depth: Callable[[], str]) -> None:
    """`depth` gives one of `colours.DEPTHS`. When its answer changes, the whole screen is painted again.

    Apps share styles, and Rich keeps on each the codes of whichever app drew it first. So every app
    renders in full colour, and the colours are rounded on their way out.
    """
    shown = depth()
    # Stylesheets mark the cursor and focus in other ways under `:nocolor`.
    app.no_color = shown == "none"

    def recolour(written: str) -> str:
        nonlocal shown
        if (wanted := depth()) != shown:
            shown, app.no_color = wanted, wanted == "none"
            app.call_later(app.refresh_css, animate=False)
            app.refresh()
        return written if shown == "full" else _STYLE.sub(lambda style: _rounded(style[0], shown), written)

    output.render_in_full_colour(app)
    output.filter_output(app, recolour)


def drop_frames_while(app: App[None], stalled: Callable[[], bool]) -> None:
    """A terminal that has fallen behind misses frames, and gets the whole screen once it catches up."""
    missed = False

    def repaint_if_caught_up() -> None:
        nonlocal missed
        if stalled():
            app.set_timer(_STALL_CHECK_SECONDS, repaint_if_caught_up)
        else:
            missed = False
            app.refresh()

    def wanted() -> bool:
        nonlocal missed
        if not missed and stalled():
            missed = True
            repaint_if_caught_up()
        return not missed

    output.filter_frames(app, wanted)


@lru_cache(maxsize=4096)
def _rounded(sequence: str, depth: str) -> str:
    decoder = AnsiDecoder()
    decoder.decode_line(sequence)
    return escape_for(decoder.style, depth)
