"""Running an app beside others, and ending it without disturbing them."""

from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from typing import TextIO

import textual.app
from rich.console import Console
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver

from tui.textual_private.patching import patch


def use_driver(app: App[None], driver: Driver) -> None:
    patch(app, "driver_class", lambda *_, **__: driver)


def leave_standard_streams_alone(app: App[None]) -> None:
    """Each app swaps sys.stdout and sys.stderr, and apps that end out of order never put them back."""
    patch(app, "_capture_stdout", None)
    patch(app, "_capture_stderr", None)
    patch(textual.app, "redirect_stdout", _redirect_stdout_if_asked)
    patch(textual.app, "redirect_stderr", _redirect_stderr_if_asked)


def _redirect_stdout_if_asked(target: TextIO | None) -> AbstractContextManager[object]:
    return nullcontext() if target is None else redirect_stdout(target)


def _redirect_stderr_if_asked(target: TextIO | None) -> AbstractContextManager[object]:
    return nullcontext() if target is None else redirect_stderr(target)


def crash_quietly(app: App[None]) -> None:
    """A crash ends the app without drawing or printing a traceback. `crash_of` has the error."""
    patch(app, "_fatal_error", app._close_messages_no_wait)
    patch(app, "error_console", Console(quiet=True))


def crash_of(app: App[None]) -> Exception | None:
    return app._exception


def forget_closed_apps() -> None:
    """One cache holds key events, and through them their apps. The other holds widgets' painted lines."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()
