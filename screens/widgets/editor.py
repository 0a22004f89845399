"""A line of text being typed."""

import re

from rich.cells import cell_len

from matinee.text import clean
from screens.widgets.layout import Lines, fit, joined

# Far above anything that a move accepts, so that the refusal comes with its reason and the text is kept.
LONGEST_DRAFT = 100_000


class Editor:
    def __init__(self, text: str = "", *, paragraphs: bool = False) -> None:
        self.paragraphs = paragraphs
        self.text, self.cursor = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        text = clean(text[: LONGEST_DRAFT - len(self.text)])
        self._replace(
            self.cursor, self.cursor, text if self.paragraphs else text.strip("\n").replace("\n", " ")
        )

    def press(self, key: str) -> bool:
        """Whether the key was one that edits."""
        text, cursor = self.text, self.cursor
        match key:
            case _ if len(key) == 1:
                self.insert(key)
            case "backspace":
                self._replace(max(cursor - 1, 0), cursor, "")
            case "delete":
                self._replace(cursor, cursor + 1, "")
            case "ctrl+w":
                self._replace(self._word_start(), cursor, "")
            case "ctrl+u":
                self._replace(0, cursor, "")
            case "ctrl+k":
                self._replace(cursor, len(text), "")
            case "ctrl+n" if self.paragraphs:
                self.insert("\n")
            case "left" | "right":
                self.cursor = min(max(cursor + (1 if key == "right" else -1), 0), len(text))
            case "ctrl+left":
                self.cursor = self._word_start()
            case "ctrl+right":
                self.cursor = len(text) - len(re.sub(r"^\s*\S*", "", text[cursor:]))
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(text)
            case _:
                return False
        return True

    def draw(self, width: int, most_rows: int = 1, *, focused: bool = True, ghost: str = "") -> Lines:
        """The rows around the cursor. `ghost` is shown faintly after the text."""
        width = max(width, 4)
        # Only the text near the cursor is measured, so a long paste types as fast as a word.
        reach = width * (most_rows + 1)
        start = max(0, self.cursor - reach) // width * width if focused else 0
        shown = self.text[start : start + 2 * reach + width]
        cursor = self.cursor - start if focused else 0
        line = joined(shown.replace("\n", "¶"), (ghost, "dim"), " ")
        if focused:
            line.stylize("cursor", cursor, cursor + 1)
        if most_rows == 1:
            first = 0
            while cell_len(line.plain[first : cursor + 1]) > width - 1:
                first += 1
            return [fit(line[first : max(len(line) - 1, cursor + 1)], width)]
        breaks = _breaks(shown + " ", width)
        cursor_row = sum(at <= cursor for at in breaks)
        top = max(0, cursor_row + 1 - most_rows)
        return [fit(row, width) for row in line.divide(breaks)[top : top + most_rows]]

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)

    def _word_start(self) -> int:
        before = self.text[: self.cursor].rstrip()
        return max(before.rfind(" "), before.rfind("\n")) + 1


def _breaks(text: str, width: int) -> list[int]:
    """Where each row after the first starts: at a word if there is one, and after every line break."""
    breaks: list[int] = []
    start = used = 0
    for index, letter in enumerate(text):
        used += cell_len(letter) or letter == "\n"
        if index and text[index - 1] == "\n":
            start = index
        elif used > width:
            start = max(text.rfind(" ", start, index) + 1, start)
            start = index if start == (breaks[-1] if breaks else 0) else start
        else:
            continue
        breaks.append(start)
        used = cell_len(text[start : index + 1])
    return breaks
