"""When a screen's next frame comes. The changes hold for every app in the process."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen
from textual.timer import Timer

from tui.textual_private.patching import patch
from tui.typing_first import wait_for_turn


def needs_layout(screen: Screen[object]) -> bool:
    """Whether the next frame will do more than paint."""
    return bool(
        screen._layout_required or screen._scroll_required or screen._recompose_required or screen._callbacks
    )


def needs_paint(screen: Screen[object]) -> bool:
    return bool(screen._repaint_required or screen._dirty_widgets)


def hurry_frame(screen: Screen[object]) -> None:
    """Have the next frame now, without waiting for its timer."""
    screen.call_later(_frame_in_turn, screen)


def take_turns_to_paint() -> None:
    patch(Screen, "_update_timer", property(_timer_taking_turns))


_update_timer: Callable[[Screen[object]], Timer] = vars(Screen)["_update_timer"].fget


def _timer_taking_turns(screen: Screen[object]) -> Timer:
    timer = _update_timer(screen)
    timer._callback = partial(_frame_in_turn, screen)
    return timer


async def _frame_in_turn(screen: Screen[object]) -> None:
    await wait_for_turn(screen.app)
    screen._on_timer_update()


def paint_once_a_frame() -> None:
    """A screen that opens or is resized would be painted at once, twice over, and then by its timer."""
    patch(Screen, "_on_timer_update", _frame)
    patch(Screen, "_compositor_refresh", _paint_unless_due_again)


_on_timer_update, _compositor_refresh = Screen._on_timer_update, Screen._compositor_refresh
_in_a_frame: set[Screen[object]] = set()


def _frame(screen: Screen[object]) -> None:
    _in_a_frame.add(screen)
    try:
        _echo_before_layout(screen)
        _on_timer_update(screen)
    finally:
        _in_a_frame.discard(screen)


def _echo_before_layout(screen: Screen[object]) -> None:
    """A layout can take longer than a frame, and a typed letter should not wait for it."""
    focused = screen.focused
    if focused in screen._dirty_widgets and screen._layout_required and not screen.app._batch_count:
        screen._compositor.update_widgets({focused})
        others = screen._dirty_widgets - {focused}
        screen._compositor_refresh()
        screen._dirty_widgets |= others


def _paint_unless_due_again(screen: Screen[object]) -> None:
    if screen.is_active and screen not in _in_a_frame:
        screen._repaint_required = True
        screen._update_timer.resume()
    elif not (screen.is_active and screen._repaint_required):
        _compositor_refresh(screen)
