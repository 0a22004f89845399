"""What the table awaits, as a sentence with numbered choices above the command line."""

import re
from itertools import count

from rich.text import Text

from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.text import listed
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, flowed, joined, spread, wrap

_CHANCE = re.compile(r" *[<>]?[0-9]+%")


def identity(choice: Choice) -> tuple[object, str]:
    """What makes a choice the same one from moment to moment, while its odds change."""
    move = choice.answer.move if isinstance(choice.answer, Draft) else type(choice.answer)
    return move, _CHANCE.sub("", choice.label)


class Awaiting(Drawing):
    def __init__(self) -> None:
        super().__init__(fitted=True)
        self.prompt: Prompt | None = None
        # A choice keeps its number for as long as it is offered.
        self.numbered: dict[int, Choice] = {}
        self._hint, self._typing = "", True

    @property
    def default(self) -> Choice | None:
        """What Enter alone takes."""
        prompt = self.prompt
        return prompt.choices[0] if prompt and prompt.choices and prompt.has_default else None

    def show(self, prompt: Prompt | None, hint: str, *, typing: bool) -> None:
        if (prompt, hint, typing) == (self.prompt, self._hint, self._typing):
            return
        had = {identity(choice): number for number, choice in self.numbered.items()}
        numbers = [had.pop(identity(choice), 0) for choice in (prompt.choices if prompt else ())]
        free = (number for number in count(1) if number not in numbers)
        pairs = zip(numbers, prompt.choices if prompt else (), strict=True)
        self.numbered = dict(
            sorted(((number or next(free), choice) for number, choice in pairs), key=lambda p: p[0])
        )
        self.prompt, self._hint, self._typing = prompt, hint, typing
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        prompt, most_rows = self.prompt, height // 3
        if prompt is None:
            return []
        sentence = wrap(Text(f"» {prompt.text}", "bold warn" if prompt.choices else "dim"), width, 2)[:2]
        rows = [
            *sentence[:-1],
            *flowed([sentence[-1:], *([each] for each in self._choices(prompt))], width, 2),
        ]
        teaching = wrap(Text(f"Hint: {self._hint}", "dim italic"), width) if self._hint else []
        if len(rows) > most_rows:
            rows[most_rows - 1 :] = [spread(rows[most_rows - 1], Text("… esc, space: more", "dim"), width)]
        return rows + teaching if len(rows) + len(teaching) <= most_rows else rows

    def _choices(self, prompt: Prompt) -> list[Text]:
        if prompt.choices and not self._typing:
            # Outside the command line Enter narrates and digits choose panes, so the choices are a list away.
            labels = listed((choice.label for choice in prompt.choices), "or")
            return [Text.assemble(("space", "key"), " ", labels, style="@press:space")]
        chips = []
        for number, choice in self.numbered.items():
            key = f"{number}/enter" if choice is self.default else str(number)
            chips.append(joined((key, "key"), " ", choice.label))
            chips[-1].stylize(f"@choice:{number}")
        return chips
