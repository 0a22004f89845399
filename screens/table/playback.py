"""Bringing the panes up to date after a move: the stage first, so that nothing gives the result away."""

from collections.abc import Callable
from itertools import islice
from time import monotonic
from typing import Generic

from textual.timer import Timer

from matinee.games.core.view import View
from screens.actions import S
from screens.controller import Controller
from screens.panes.panes import Panes
from screens.panes.stage import Stage, is_new_move

_FRAME_SECONDS = 1 / 12


class Playback(Generic[S]):
    """`show` draws the whole screen from a view."""

    def __init__(self, table: Controller[S], panes: Panes[S], show: Callable[[View[S]], None]) -> None:
        self._table, self._panes, self._show = table, panes, show
        # What the panes show. During an animation only the stage has a newer view.
        self.shown = table.view
        self._animation: Timer | None = None

    @property
    def animating(self) -> bool:
        return self._animation is not None

    def follow_news(self) -> None:
        stage, view = self._panes.stage, self._table.view
        before = stage.view
        if view is before:
            return
        animated = self._table.app.animated and is_new_move(before, view)
        if seconds := stage.seconds_for(before, view) if animated else 0:
            self._stop()
            self._start(view, seconds)
        elif self._animation and view.game == before.game:
            # Talk does not cut a deal short. It is shown with the result.
            stage.show(view)
        else:
            self.finish()

    def finish(self) -> None:
        """The other panes catch up with the stage."""
        unseen = self._table.view.story.forward(self.shown.story.end)
        news = [each.line.kind for each in islice(unseen, 50)]
        self.show_latest()
        self._panes.follow_news(news)

    def show_latest(self) -> None:
        self._stop()
        self.shown = self._table.view
        self._show(self.shown)

    def _start(self, view: View[S], seconds: float) -> None:
        stage, started = self._panes.stage, monotonic()

        def next_frame() -> None:
            stage.progress = min(1, (monotonic() - started) / seconds)
            if stage.progress == 1:
                self.finish()

        stage.set_reactive(Stage.progress, 0)
        self._panes.follow_news(["result"])
        self._panes.show_stage(view)
        self._animation = self._panes.set_interval(_FRAME_SECONDS, next_frame)

    def _stop(self) -> None:
        if self._animation:
            self._animation.stop()
        self._animation, self._panes.stage.progress = None, 1
