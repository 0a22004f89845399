"""What an app writes to its terminal."""

from collections.abc import Callable

from rich.color import ColorSystem
from rich.console import RenderableType
from textual.app import App
from textual.driver import Driver
from textual.drivers import _writer_thread
from textual.filter import Monochrome, NoColor
from textual.screen import Screen

from tui.textual_private.patching import patch


def render_in_full_colour(app: App[None]) -> None:
    """Whatever this process's TERM and NO_COLOR say."""
    patch(app.console, "_color_system", ColorSystem.TRUECOLOR)
    app.console.no_color = False
    app._filters[:] = [each for each in app._filters if not isinstance(each, Monochrome | NoColor)]


def filter_output(app: App[None], change: Callable[[str], str]) -> None:
    """Pass all that the app writes to its terminal through `change`. Call it before the app runs."""
    build = app._build_driver

    def build_filtered(headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None) -> Driver:
        driver = build(headless, inline, mouse, size)
        write = driver.write
        patch(driver, "write", lambda data: write(change(data)))
        return driver

    patch(app, "_build_driver", build_filtered)


def filter_frames(app: App[None], wanted: Callable[[], bool]) -> None:
    """Ask before each frame is sent. Bells, copies and changes of mode are not frames."""
    display = app._display

    def display_if_wanted(screen: Screen[object], frame: RenderableType | None) -> None:
        display(screen, frame if frame is not None and wanted() else None)

    patch(app, "_display", display_if_wanted)


def never_wait_for_the_local_terminal() -> None:
    """Textual blocks the event loop once 30 writes are queued."""
    patch(_writer_thread, "MAX_QUEUED_WRITES", 0)


def queued_local_writes(app: App[None]) -> int:
    writer = getattr(app._driver, "_writer_thread", None)
    return int(writer._queue.qsize()) if writer else 0
