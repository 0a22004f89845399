"""The story log. It wraps only the lines in sight, so its cost does not grow with the story."""

from rich.text import Text

from matinee.games.core.story import Shown, Story
from matinee.games.core.view import View
from screens.controller import Controller
from screens.panes.pane import Pane, PaneContent
from screens.widgets.lines import Lines, voice, wrap
from screens.widgets.story import story_text


class StoryPane(Pane):
    number = 3

    def __init__(self, table: Controller) -> None:
        super().__init__(table)
        # The position after the lowest line in sight, and how many of that line's rows are below the pane.
        # None follows the end. While it is set, new lines do not move what is being read.
        self.place: tuple[int, int] | None = None
        # A line that was searched for.
        self.marked: int | None = None
        self._wrapped: dict[tuple[Shown, str], Lines] = {}
        self._room = (80, 10)

    def content(self, view: View, width: int, height: int) -> PaneContent:
        if width != self._room[0] or len(self._wrapped) > 4 * height:
            self._wrapped.clear()
        self._room = (width, height)
        lines = [row for _, _, row in self._rows_up(view.story, height)][::-1]
        lines = lines or wrap(Text("The story starts here. Type what happens.", "dim"), width)
        return PaneContent("Story", lines, "↓ newer lines" if self.place else "")

    def jump_to(self, position: int) -> None:
        self.place = (position + 1, 0)
        self.scroll_by(self._room[1] // 2)
        while self.place and len(self._rows_up(self.view.story, self._room[1])) < self._room[1]:
            self.scroll_by(1)
        self.marked = position
        self.redraw()

    def follow_end(self) -> None:
        if self.place or self.marked is not None:
            self.place = self.marked = None
            self.redraw()

    def scroll_by(self, rows: int) -> None:
        self.hand_out_voices()
        story, self.marked = self.view.story, None
        if rows < 0:
            above = self._rows_up(story, self._room[1] - rows)
            if (spare := len(above) - self._room[1]) > 0:
                position, hidden, _ = above[spare]
                self.place = (position + 1, hidden)
        elif self.place:
            after, hidden = self.place
            hidden -= rows
            for shown in story.forward(after):
                if hidden >= 0:
                    break
                after, hidden = shown.position + 1, hidden + len(self._rows(shown))
            at_end = hidden <= 0 and next(story.forward(after), None) is None
            self.place = None if at_end else (after, max(hidden, 0))
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def _rows(self, shown: Shown) -> Lines:
        key = (shown, voice(shown.line.speaker))
        if key not in self._wrapped:
            self._wrapped[key] = wrap(story_text(shown), self._room[0], 2)
        rows = self._wrapped[key]
        return [Text.assemble(row, style="field") for row in rows] if shown.position == self.marked else rows

    def _rows_up(self, story: Story, count: int) -> list[tuple[int, int, Text]]:
        """Rows from `place` up, each with its line's position and its distance from that line's end."""
        before, hidden = self.place or (None, 0)
        found: list[tuple[int, int, Text]] = []
        for shown in story.backward(before):
            rows = list(enumerate(reversed(self._rows(shown))))
            found += [(shown.position, from_end, row) for from_end, row in rows[hidden:]]
            hidden = 0
            if len(found) >= count:
                break
        return found[:count]
