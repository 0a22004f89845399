"""Keeping keys in order, so that a burst of them does just what slow typing does.

Textual routes a key before the bindings, changes of focus and new screens of earlier keys have taken
effect. The gate queues all input, and lets one event through each time the app has nothing left to do.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode

from tui.textual_private import activity, frame_timing, repeated_work, restyling

# A message can be between two queues for a turn or two of the event loop.
_QUIET_TURNS = 3
# Looking at every widget of a long form takes far longer than a turn.
_TURNS_BETWEEN_LOOKS = 3
_TURNS_BEFORE_NAPPING = 20
_NAP_SECONDS = 0.001
_HELD_NAP_SECONDS = 0.01
_SETTLING_SECONDS = 30.0


class GatedApp(App[None]):
    """Handlers and actions are waited for, with whatever they await. Timers and workers are not."""

    # After this long, input goes on without the widgets that are still busy.
    INPUT_PATIENCE_SECONDS: ClassVar[float] = 1.0

    def __init__(self) -> None:
        restyling.share_parsed_stylesheets()
        restyling.keep_styles_that_ignore_focus()
        restyling.set_only_changed_rules()
        repeated_work.paint_only_what_changed()
        frame_timing.paint_once_a_frame()
        repeated_work.lay_out_once()
        repeated_work.free_painted_lines()
        frame_timing.take_turns_to_paint()
        super().__init__()
        self._queued_input: deque[events.Event] = deque()
        self._released_input: events.Event | None = None
        self._input_arrived = asyncio.Event()
        self._gate_task: asyncio.Task[None] | None = None
        self._stuck_nodes: set[DOMNode] = set()
        self._input_holds = 0
        self._first_screen_shown = False
        activity.wait_after_pilot_keys(self, self.settled)

    def before_input(self, event: events.Event) -> None:
        """Called with each Key, Paste and MouseDown, just before it is handled."""

    @contextmanager
    def hold_input(self) -> Iterator[None]:
        """Keep input waiting, as while a worker opens the screen that it is meant for."""
        self._input_holds += 1
        try:
            yield
        finally:
            self._input_holds -= 1

    async def input_handled(self) -> None:
        """Wait for the input posted so far. Cancel the wait if the app ends."""
        queued = asyncio.Event()
        self.call_later(queued.set)
        await queued.wait()
        if self._gate_task:
            await asyncio.wait([self._gate_task])

    async def settled(self) -> None:
        """Wait until all input is handled and the screen is painted, or the app has ended.

        A handler must not await this, since it would be waiting for itself.
        """
        while not activity.has_ended(self):
            if self._gate_task:
                await asyncio.wait([self._gate_task], timeout=_HELD_NAP_SECONDS)
                continue
            await self._wait_while_held()
            if busy := await self._wait_until_idle(_SETTLING_SECONDS, ignoring=set(), paint=True):
                raise TimeoutError(f"The app did not settle. Still busy: {busy}")
            if not (self._gate_task or self._input_holds):
                return

    async def on_event(self, event: events.Event) -> None:
        if event is self._released_input:
            self._released_input = None
            self._input_arrived.set()
            if isinstance(event, events.Key | events.Paste | events.MouseDown):
                self.before_input(event)
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            # Waiting here would block the queue that handled keys bubble back through.
            self._queue_input(event)
            return
        elif isinstance(event, events.Load):
            # From Python 3.12 Textual starts tasks eagerly, and asyncssh then never answers a guest.
            asyncio.get_running_loop().set_task_factory(None)
        elif isinstance(event, events.Unmount) and self._gate_task:
            self._gate_task.cancel()
        await super().on_event(event)

    def _queue_input(self, event: events.Event) -> None:
        queue = self._queued_input
        if queue and isinstance(event, events.MouseMove) and isinstance(queue[-1], events.MouseMove):
            queue.pop()
        queue.append(event)
        self._gate_task = self._gate_task or asyncio.create_task(self._release_queued_input())

    async def _release_queued_input(self) -> None:
        """Each event takes several turns of the event loop, so a flood leaves room for other apps."""
        queue, typing = self._queued_input, False
        try:
            while queue:
                await self._wait_for_turn(lay_out=not (typing and self.is_typing(queue[0])))
                if activity.has_ended(self):
                    return
                event = self._released_input = queue.popleft()
                typing = self.is_typing(event)
                self._input_arrived.clear()
                if self.post_message(event.set_sender(self)):
                    await self._input_arrived.wait()
                if not queue:
                    await self._wait_for_turn(paint=True)
        finally:
            self._gate_task = None

    def is_typing(self, event: events.Event) -> bool:
        """Whether the event only adds a character to the text that has the focus."""
        focused = self.focused if self.screen_stack else None
        return (
            isinstance(event, events.Key)
            and event.is_printable
            and focused is not None
            and focused.check_consume_key(event.key, event.character)
        )

    async def _wait_for_turn(self, *, lay_out: bool = True, paint: bool = False) -> None:
        while True:
            await self._wait_while_held()
            stuck = self._stuck_nodes
            stuck |= await self._wait_until_idle(self.INPUT_PATIENCE_SECONDS, stuck, lay_out, paint)
            if not self._input_holds or activity.has_ended(self):
                return

    async def _wait_while_held(self) -> None:
        while (self._input_holds or not self._has_shown_a_screen()) and not activity.has_ended(self):
            await asyncio.sleep(_HELD_NAP_SECONDS)

    def _has_shown_a_screen(self) -> bool:
        """Textual starts with a blank screen of its own, on which keys would be lost."""
        self._first_screen_shown = self._first_screen_shown or any(
            screen.id != "_default" or any(not each.has_class("-textual-system") for each in screen.children)
            for screen in self.screen_stack
        )
        return self._first_screen_shown

    async def _wait_until_idle(
        self, seconds: float, ignoring: set[DOMNode], lay_out: bool = True, paint: bool = False
    ) -> set[DOMNode]:
        """Returns what was still busy when time ran out. A node seen idle is taken out of `ignoring`."""
        # Sleeps are counted and not seconds, so that a busy machine is given longer.
        last_turn = _TURNS_BEFORE_NAPPING + seconds / _NAP_SECONDS
        turns = quiet_turns = 0
        while quiet_turns < _QUIET_TURNS:
            turns += 1
            await asyncio.sleep(_NAP_SECONDS if turns > _TURNS_BEFORE_NAPPING and not quiet_turns else 0)
            if activity.has_ended(self) or not self.screen_stack:
                break
            busy, screen = activity.busy_nodes(self) | self._searching_palettes(), self.screen
            if (lay_out and frame_timing.needs_layout(screen)) or (
                paint and frame_timing.needs_paint(screen)
            ):
                if busy <= ignoring and screen not in busy:
                    frame_timing.hurry_frame(screen)
                busy.add(screen)
            ignoring &= busy
            quiet_turns = quiet_turns + 1 if busy <= ignoring else 0
            if turns > last_turn and not quiet_turns:
                return busy
            for _ in range(0 if quiet_turns else _TURNS_BETWEEN_LOOKS):
                await asyncio.sleep(0)
        return set()

    def _searching_palettes(self) -> set[DOMNode]:
        unfinished = (worker.node for worker in self.workers if not worker.is_finished)
        return {node for node in unfinished if isinstance(node, CommandPalette)}
