"""What the table awaits, as a sentence with numbered choices above the command line."""

import re
from collections.abc import Sequence
from itertools import chain, count

from rich.text import Text

from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.text import listed
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, flowed, joined, spread, wrap

_CHANCE = re.compile(r" ?[<>]?[0-9]{1,3}%")


def identity(choice: Choice) -> tuple[object, str]:
    """What makes a choice the same one from moment to moment, while its odds change."""
    move = choice.answer.move if isinstance(choice.answer, Draft) else type(choice.answer)
    return move, _CHANCE.sub("", choice.label)


class Awaiting(Drawing):
    def __init__(self) -> None:
        super().__init__(fitted=True)
        self.prompt: Prompt | None = None
        self.numbered: dict[int, Choice] = {}
        # The choice that each number belongs to, even while that choice is not offered.
        self._owners: dict[int, tuple[object, str]] = {}
        self._hint, self._typing = "", True

    @property
    def default(self) -> Choice | None:
        """What Enter alone takes."""
        prompt = self.prompt
        return prompt.choices[0] if prompt and prompt.choices and prompt.has_default else None

    def show(self, prompt: Prompt | None, hint: str, *, typing: bool) -> None:
        if (prompt, hint, typing) == (self.prompt, self._hint, self._typing):
            return
        self.numbered = self._number(prompt.choices if prompt else ())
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

    def _number(self, choices: Sequence[Choice]) -> dict[int, Choice]:
        """A choice keeps its number until a question comes that shares no choice with those before it."""
        had = {owner: number for number, owner in self._owners.items()}
        numbers = [had.pop(identity(choice), 0) for choice in choices]
        if choices and not any(numbers):
            self._owners = {}
        for place, choice in enumerate(choices):
            if not numbers[place]:
                # A roll takes the number of one that has gone, so that a key keeps its kind of meaning.
                alike = (n for n, owner in sorted(self._owners.items()) if owner[0] is identity(choice)[0])
                unowned = (number for number in range(1, 10) if number not in self._owners)
                numbers[place] = next(each for each in chain(alike, unowned, count(1)) if each not in numbers)
                self._owners[numbers[place]] = identity(choice)
        return dict(sorted(zip(numbers, choices, strict=True), key=lambda pair: pair[0]))

    def _choices(self, prompt: Prompt) -> list[Text]:
        if prompt.choices and not self._typing:
            # Outside the command line Enter narrates and digits choose panes, so Space opens the choices as a
            # list.
            labels = listed((choice.label for choice in prompt.choices), "or")
            return [Text.assemble(("space", "key"), " ", labels, style="@press:space")]
        chips = []
        for number, choice in self.numbered.items():
            key = f"{number}/enter" if choice is self.default else str(number)
            chips.append(joined((key, "key"), " ", choice.label))
            chips[-1].stylize(f"@choice:{number}")
        return chips
