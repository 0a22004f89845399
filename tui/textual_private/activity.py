"""Whether an app is busy, or has ended."""

from collections.abc import Awaitable, Callable, Iterable

from textual.app import App
from textual.dom import DOMNode

from tui.textual_private.patching import patch


def busy_nodes(app: App[None]) -> set[DOMNode]:
    """The app and those of its widgets that are handling a message, or have one waiting."""
    busy = {
        node
        for node in (app, *app._registry)
        if (node._message_queue.values or not node._message_queue.ready_event._waiters)
        and (node is app or (node._task and not node._task.done()))
    }
    # A resize reaches the screen on a timer.
    return busy | {app} if app._resize_event else busy


def has_ended(app: App[None]) -> bool:
    """True from the moment that it is asked to exit, or crashes."""
    return app._exit or app._closing or app._closed or app._exception is not None


def wait_after_pilot_keys(app: App[None], wait: Callable[[], Awaitable[None]]) -> None:
    press = app._press_keys

    async def press_and_wait(keys: Iterable[str]) -> None:
        await press(keys)
        await wait()

    patch(app, "_press_keys", press_and_wait)
