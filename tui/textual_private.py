"""Everything that Matinee needs from the private parts of Textual and Rich.

No other module touches them. After an upgrade, tests/tui/test_textual_private.py names any that moved.
"""

import sys
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from typing import TextIO

import textual.app
from rich.color import ColorSystem
from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, Compositor, ReflowResult
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode
from textual.driver import Driver
from textual.drivers import _writer_thread
from textual.filter import Monochrome, NoColor
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.typing_first import wait_for_turn

# Textual drops a longer sequence's Esc, and types the rest.
_LONGEST_SEQUENCE = 32


def _replace(owner: object, name: str, replacement: object) -> None:
    """Raises if the part has moved, where an assignment would do nothing."""
    getattr(owner, name)
    setattr(owner, name, replacement)


# Whether an app is busy.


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


def has_ended(app: App[None]) -> bool:
    """True from the moment that it is asked to exit, or crashes."""
    return app._exit or app._closing or app._closed or app._exception is not None


def wait_after_pilot_keys(app: App[None], wait: Callable[[], Awaitable[None]]) -> None:
    press = app._press_keys

    async def press_and_wait(keys: Iterable[str]) -> None:
        await press(keys)
        await wait()

    _replace(app, "_press_keys", press_and_wait)


# Reading keys.


class SequenceDecoder:
    """Textual's parser, given one character or one whole escape sequence at a time."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def decode(self, sequence: str) -> list[Message]:
        """Empty if Textual does not know the sequence."""
        if len(sequence) > _LONGEST_SEQUENCE:
            return []
        parser = self._parser
        try:
            messages = list(parser.feed(sequence))
            if parser._timeout_time is None:
                return messages
        except (ValueError, ArithmeticError):
            pass
        # It has died or is waiting for more. Starting it again keeps what it knows of the mouse.
        parser._gen = parser.parse(parser._tokens.append)
        parser._awaiting, parser._timeout_time = next(parser._gen), None
        return []


def set_local_key_parser(parser_class: type) -> None:
    """The class needs XTermParser's `feed` and `tick`, and its `debug` argument."""
    driver = "win32" if sys.platform == "win32" else "linux_driver"
    _replace(import_module(f"textual.drivers.{driver}"), "XTermParser", parser_class)


# Painting.


def render_in_full_colour(app: App[None]) -> None:
    """Whatever this process's TERM and NO_COLOR say."""
    _replace(app.console, "_color_system", ColorSystem.TRUECOLOR)
    app.console.no_color = False
    app._filters[:] = [each for each in app._filters if not isinstance(each, Monochrome | NoColor)]


def filter_output(app: App[None], change: Callable[[str], str]) -> None:
    """Pass all that the app writes to its terminal through `change`. Call it before the app runs."""
    build = app._build_driver

    def build_filtered(headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None) -> Driver:
        driver = build(headless, inline, mouse, size)
        write = driver.write
        _replace(driver, "write", lambda data: write(change(data)))
        return driver

    _replace(app, "_build_driver", build_filtered)


def filter_frames(app: App[None], wanted: Callable[[], bool]) -> None:
    """Ask before each frame is sent. Bells, copies and changes of mode are not frames."""
    display = app._display

    def display_if_wanted(screen: Screen[object], frame: RenderableType | None) -> None:
        display(screen, frame if frame is not None and wanted() else None)

    _replace(app, "_display", display_if_wanted)


def never_wait_for_the_local_terminal() -> None:
    """Textual blocks the event loop once 30 writes are queued."""
    _replace(_writer_thread, "MAX_QUEUED_WRITES", 0)


def queued_local_writes(app: App[None]) -> int:
    writer = getattr(app._driver, "_writer_thread", None)
    return int(writer._queue.qsize()) if writer else 0


# Work that Textual would repeat. Each holds for every app in the process.


def paint_only_what_changed() -> None:
    """For one changed cell, Textual renders every row of every widget that shares a container with it."""
    _replace(Compositor, "render_partial_update", _partial_update)
    _replace(Compositor, "_get_renders", _renders_within)


_render_partial_update = Compositor.render_partial_update
_changed_regions: dict[Compositor, set[Region]] = {}


def _partial_update(compositor: Compositor) -> ChopsUpdate | None:
    _changed_regions[compositor] = set(compositor._dirty_regions)
    try:
        return _render_partial_update(compositor)
    finally:
        del _changed_regions[compositor]


def _renders_within(
    compositor: Compositor, crop: Region | None = None
) -> Iterator[tuple[Region, Region, list[Strip]]]:
    """From front to back, until each changed region has been covered."""
    uncovered = _changed_regions.get(compositor) or {crop or compositor.size.region}
    for widget, (region, clip) in list(compositor.visible_widgets.items()):
        shown = region.intersection(clip)
        if shown and (changed := [each for each in uncovered if each.overlaps(shown)]):
            around = Region.from_union(changed)
            rows = shown.intersection(Region(0, around.y, compositor.size.width, around.height))
            yield region, rows, widget.render_lines(rows.translate(-region.offset))
            uncovered = {each for each in uncovered if not shown.contains_region(each)}


def lay_out_once() -> None:
    """Textual follows a layout with a second if any widget has changed size, and more for its own map."""
    _replace(Widget, "_size_updated", _resized)
    _replace(Compositor, "reflow", _reflowed)
    _replace(Compositor, "update_widgets", _update_those_in_sight)


_size_updated, _reflow, _update_widgets = Widget._size_updated, Compositor.reflow, Compositor.update_widgets


def _resized(
    widget: Widget, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
) -> bool:
    """A scrollbar that comes or goes asks for its own layout."""
    return _size_updated(widget, size, virtual_size, container_size, layout=False)


def _reflowed(compositor: Compositor, parent: Widget, size: Size) -> ReflowResult:
    result = _reflow(compositor, parent, size)
    compositor._full_map_invalidated = False
    return result


def _update_those_in_sight(compositor: Compositor, widgets: set[Widget]) -> None:
    """Textual takes any other for a new one. Those bring a layout of their own."""
    _update_widgets(compositor, widgets & compositor.visible_widgets.keys())


def paint_once_a_frame() -> None:
    """A screen that opens or is resized would be painted at once, twice over, and then by its timer."""
    _replace(Screen, "_on_timer_update", _frame)
    _replace(Screen, "_compositor_refresh", _paint_unless_due_again)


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


def free_painted_lines() -> None:
    """A line that is painted whole goes into its own cache, and only a garbage collection can free it."""
    _replace(Strip, "divide", _divided)


_divide = Strip.divide


def _divided(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    cuts = list(cuts)
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)


def share_parsed_stylesheets() -> None:
    """Each app would parse every stylesheet for itself, and again at each change of theme."""
    _replace(Stylesheet, "_parse_rules", _shared_rules)


_parse_rules = Stylesheet._parse_rules
_parsed_rules: LRUCache[Hashable, list[RuleSet]] = LRUCache(512)


def _shared_rules(
    sheet: Stylesheet, css: str, read_from: CSSLocation, is_default_rules: bool, tie_breaker: int, scope: str
) -> list[RuleSet]:
    source = (css, read_from, is_default_rules, tie_breaker, scope)
    key = (*source, sys.intern(str(sheet._variables)))
    if key not in _parsed_rules:
        _parsed_rules[key] = _parse_rules(sheet, *source)
    return _parsed_rules[key]


# Running beside other apps.


def take_turns_to_paint() -> None:
    """For every app in the process."""
    _replace(Screen, "_update_timer", property(_timer_taking_turns))


_update_timer: Callable[[Screen[object]], Timer] = vars(Screen)["_update_timer"].fget


def _timer_taking_turns(screen: Screen[object]) -> Timer:
    timer = _update_timer(screen)
    timer._callback = partial(_frame_in_turn, screen)
    return timer


async def _frame_in_turn(screen: Screen[object]) -> None:
    await wait_for_turn(screen.app)
    screen._on_timer_update()


def use_driver(app: App[None], driver: Driver) -> None:
    _replace(app, "driver_class", lambda *_, **__: driver)


def leave_standard_streams_alone(app: App[None]) -> None:
    """Each app swaps sys.stdout and sys.stderr, and apps that end out of order never put them back."""
    _replace(app, "_capture_stdout", None)
    _replace(app, "_capture_stderr", None)
    _replace(textual.app, "redirect_stdout", _redirect_stdout_if_asked)
    _replace(textual.app, "redirect_stderr", _redirect_stderr_if_asked)


def _redirect_stdout_if_asked(target: TextIO | None) -> AbstractContextManager[object]:
    return nullcontext() if target is None else redirect_stdout(target)


def _redirect_stderr_if_asked(target: TextIO | None) -> AbstractContextManager[object]:
    return nullcontext() if target is None else redirect_stderr(target)


def crash_quietly(app: App[None]) -> None:
    """A crash ends the app without drawing or printing a traceback. `crash_of` has the error."""
    _replace(app, "_fatal_error", app._close_messages_no_wait)
    _replace(app, "error_console", Console(quiet=True))


def crash_of(app: App[None]) -> Exception | None:
    return app._exception


def forget_closed_apps() -> None:
    """One cache holds key events, and through them their apps. The other holds widgets' painted lines."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()
