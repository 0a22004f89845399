"""The story log. It wraps only the lines in sight, so its cost does not grow with the story."""

from rich.text import Text

from matinee.games.core.story import Shown, Story
from screens.widgets.layout import Lines, joined, voice, wrap


def story_text(shown: Shown) -> Text:
    line = shown.line
    match line.kind:
        case "heading":
            text = Text(f"── {line.text} ──", "title")
        case "speech" if line.speaker:
            text = joined((line.speaker, voice(line.speaker)), "  ", line.text)
        case "speech":
            text = joined(line.text)
        case "aside":
            text = joined((f"({line.speaker}: {line.text})", "dim italic"))
        case "result":
            text = joined(("◆ ", line.tone or "accent"), (line.text, f"bold {line.tone}"))
        case "note":
            text = joined(("· ", "dim"), (line.text, line.tone))
        case _:
            text = joined((f"· {line.text}", "dim"))
    if shown.overruled:
        text.stylize("dim strike")
    for remark in shown.remarks:
        text.append(f" [{remark}]", "accent" if remark in shown.badges else "warn")
    if line.detail:
        text.append(f"\n{line.detail}", "dim")
    return text


class StoryPane:
    def __init__(self) -> None:
        # The position after the lowest line in sight, and how many of that line's rows are below the pane.
        # None follows the end. While it is set, new lines do not move what is being read.
        self.anchor: tuple[int, int] | None = None
        self.marked: int | None = None
        self._wrapped: dict[tuple[Shown, str], Lines] = {}
        self._size = (80, 10)

    def draw(self, story: Story, width: int, height: int) -> Lines:
        if width != self._size[0] or len(self._wrapped) > 4 * height:
            self._wrapped.clear()
        self._size = (width, height)
        return [row for _, _, row in self._rows_up(story, height)][::-1]

    def jump_to(self, story: Story, position: int) -> None:
        self.anchor, self.marked = (position + 1, 0), position
        self.scroll(story, self._size[1] // 2)
        while self.anchor and len(self._rows_up(story, self._size[1])) < self._size[1]:
            self.scroll(story, 1)

    def follow_end(self) -> None:
        self.anchor = self.marked = None

    def scroll(self, story: Story, rows: int) -> None:
        if rows < 0:
            above = self._rows_up(story, self._size[1] - rows)
            if (spare := len(above) - self._size[1]) > 0:
                position, hidden, _ = above[spare]
                self.anchor = (position + 1, hidden)
        elif self.anchor:
            after, hidden = self.anchor
            hidden -= rows
            for shown in story.forward(after):
                if hidden >= 0:
                    break
                after, hidden = shown.position + 1, hidden + len(self._rows(shown))
            at_end = hidden <= 0 and next(story.forward(after), None) is None
            self.anchor = None if at_end else (after, max(hidden, 0))

    def _rows(self, shown: Shown) -> Lines:
        key = (shown, voice(shown.line.speaker))
        if key not in self._wrapped:
            self._wrapped[key] = wrap(story_text(shown), self._size[0], 2)
        rows = self._wrapped[key]
        return [Text.assemble(row, style="field") for row in rows] if shown.position == self.marked else rows

    def _rows_up(self, story: Story, count: int) -> list[tuple[int, int, Text]]:
        """Rows from the anchor up, each with its line's position and its distance from that line's end."""
        before, hidden = self.anchor or (None, 0)
        found: list[tuple[int, int, Text]] = []
        for shown in story.backward(before):
            rows = list(enumerate(reversed(self._rows(shown))))
            found += [(shown.position, from_end, row) for from_end, row in rows[hidden:]]
            hidden = 0
            if len(found) >= count:
                break
        return found[:count]
