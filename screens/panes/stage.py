"""The stage: where the hand or the dice lie, and where a new scene's text stands until they do."""

from collections.abc import Sequence
from itertools import islice

from rich.text import Text
from textual.reactive import var

from matinee.games.core.story import Shown
from matinee.games.core.view import View
from screens.panes.free_dice import free_roll_content, newest_free_roll
from screens.panes.pane import Pane, PaneContent, S
from screens.panes.reading_time import is_reading_time
from screens.panes.road import ROAD_ROWS, road_content
from screens.widgets.dice import LANDING_SECONDS
from screens.widgets.lines import WIDEST_STAGE_PROSE, Lines, beside, centred, joined, wrap, wrap_all

_LINES_SEARCHED = 60


class Stage(Pane[S]):
    """A game gives `content`, and `animation_seconds` if its cards turn or its dice land."""

    number = 2
    # How far the animation has run, from 0 to 1. Below 1 nothing may give the result away, titles included.
    progress = var(1.0, init=False)
    # The entry of free dice that have given way to the game.
    _put_away = 0

    def animation_seconds(self, before: View[S], after: View[S]) -> float:
        """How long `progress` should take for this change, or 0 for no animation."""
        return 0

    def rows_wanted(self, view: View[S], width: int, height: int) -> int | None:
        """The rows that the stage takes of `height`, where the stylesheet's share will not do."""
        return None

    def free_roll(self, view: View[S]) -> Shown | None:
        """A /dice roll covers the game's content until the next result, or until the game moves on."""
        roll = newest_free_roll(view)
        return roll if roll and roll.entry != self._put_away else None

    def put_free_roll_away(self) -> None:
        if roll := self.free_roll(self.view):
            self._put_away = roll.entry

    def seconds_for(self, before: View[S], after: View[S]) -> float:
        roll = self.free_roll(after)
        if roll and roll.position >= before.story.end:
            return LANDING_SECONDS
        return self.animation_seconds(before, after)

    def rows_for(self, width: int, height: int) -> int | None:
        rows = ROAD_ROWS if is_reading_time(self.view) else self.rows_wanted(self.view, width, height)
        if rows is not None and (roll := self.free_roll(self.view)):
            # The border takes two rows.
            return max(rows, len(free_roll_content(roll, 1, width, height // 2).lines) + 2)
        return rows

    def show(self, view: View[S]) -> None:
        if view.story.end > self.view.story.end and view.game != self.view.game:
            self.put_free_roll_away()
        super().show(view)

    def draw(self, width: int, height: int) -> Lines:
        if roll := self.free_roll(self.view):
            self._title, lines, self._foot = free_roll_content(roll, self.progress, width, height)
        elif (adventure := self.view.desk.adventure) and is_reading_time(self.view):
            self._title, lines, self._foot = road_content(self.view, adventure, width)
        else:
            return super().draw(width, height)
        return middled(lines, width, height)

    def watch_progress(self) -> None:
        self.redraw()

    @property
    def chart_hint(self) -> str:
        """For the foot of a stage that shows odds. `table.charting` says which way to show them."""
        return (
            f"{self.table.key_for('chart the odds')} {'hides the chart' if self.table.charting else 'chart'}"
        )

    def hint(self, label: str, words: str, *, typing: bool = False) -> Text:
        """A first step, on whatever key its action is bound to."""
        return joined((self.table.key_for(label, typing=typing), "key"), f" {words}")

    def opening(self, steps: Sequence[Text], width: int, height: int) -> PaneContent | None:
        """The text that opened the scene, if it has any, with the first steps under it where they fit."""
        text = scene_opening(self.view)
        if not text:
            return None
        cells = min(width, WIDEST_STAGE_PROSE)
        lines, below = wrap(Text(text, "italic"), cells), wrap_all(steps, cells)
        for extra in ([Text(), *below], below, below[:1]):
            if below and len(lines) + len(extra) <= height:
                lines += extra
                break
        return PaneContent(self.view.desk.scene_title or "The scene", middled(beside([lines]), width, height))


def is_new_move(before: View, after: View) -> bool:
    """Whether the change is a move just made, and not an undo or a redo, whose result has been seen."""
    seen = (past.entry for past in (before.last_move, before.undone_move) if past)
    return after.last_move is not None and after.last_move.entry > max(seen, default=0)


def middled(lines: Lines, width: int, height: int) -> Lines:
    return [*[Text()] * ((height - len(lines)) // 2), *(centred(line, width) for line in lines)]


def scene_opening(view: View) -> str:
    """What was read out as the newest scene opened."""
    speech: dict[int, str] = {}
    for shown in islice(view.story.backward(), _LINES_SEARCHED):
        if shown.line.kind == "heading":
            return speech.get(shown.entry, "")
        if shown.line.kind == "speech":
            speech[shown.entry] = shown.line.text
    return ""
