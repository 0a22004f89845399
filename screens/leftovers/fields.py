"""Fields in which dice are chosen, ticked and stepped."""

from collections.abc import Callable, Sequence

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.leftovers.rules.ladder import MOST_STEPS, stepped
from matinee.games.leftovers.rules.pools import Source
from matinee.games.leftovers.sheet import LADDER, Die
from matinee.games.leftovers.state import Part
from screens.leftovers.drawing import style_of
from screens.widgets.fields import ChoiceField, TicksField
from screens.widgets.layout import Hint, Lines, fit, flowed, joined

Sources = Callable[[], Sequence[Source]]
STEP_KEYS = {"+": 1, "=": 1, "-": -1}
# Typing 10 or 12 ends on the right die.
_RATING_KEYS = {"4": "d4", "6": "d6", "8": "d8", "1": "d10", "0": "d10", "2": "d12", "backspace": ""}
_STEP_HINT = ("+-", "step")


def _after(steps: int, key: str) -> int:
    return max(-MOST_STEPS, min(steps + STEP_KEYS[key], MOST_STEPS))


def _die_words(die: Die | None, steps: int) -> str:
    if die is None:
        return "unrated"
    return f"{stepped(die, steps)} ({die} {steps:+})" if steps else die


class SingleDieField(ChoiceField):
    """A pool's Trait or its Nature. + and - step the die."""

    def __init__(self, label: str, sources: Sources, help: str = "") -> None:
        super().__init__(label, self._labelled, None, help)
        self._sources, self.steps = sources, 0

    def _labelled(self) -> list[Option]:
        return [
            Option(each.name, f"{each.name} {_die_words(each.die, self._steps_of(each))}")
            for each in self._sources()
        ]

    def _steps_of(self, source: Source) -> int:
        return self.steps if self._value in (None, source.name) else 0

    @property
    def parts(self) -> list[Part]:
        return [Part(each.kind, each.name, self.steps) for each in self._sources() if each.name == self.value]

    def take(self, part: Part) -> None:
        self.value, self.steps = part.name, part.steps

    def press(self, key: str) -> bool:
        if key in STEP_KEYS:
            self.value, self.steps = self.value, _after(self.steps, key)
        return key in STEP_KEYS or super().press(key)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), _STEP_HINT]


class ExtrasField(TicksField):
    """The Bonds, Tools and Grafts that might join a pool, all in sight at once."""

    def __init__(self, label: str, sources: Sources) -> None:
        super().__init__(label, lambda: [Option(self._key(each), each.name) for each in sources()])
        self._sources = sources
        self._steps: dict[str, int] = {}

    @staticmethod
    def _key(item: Source | Part) -> str:
        return f"{item.kind} {item.name}"

    @property
    def parts(self) -> list[Part]:
        ticked = self.value
        chosen = (each for each in self._sources() if self._key(each) in ticked)
        return [Part(each.kind, each.name, self._steps.get(self._key(each), 0)) for each in chosen]

    def take(self, parts: Sequence[Part]) -> None:
        self.value = {self._key(part): "x" for part in parts}
        self._steps = {self._key(part): part.steps for part in parts}

    @property
    def under_cursor(self) -> Source | None:
        sources = self._sources()
        return sources[min(self._cursor, len(sources) - 1)] if sources else None

    def draw(self, width: int, focused: bool) -> Lines:
        ticked, lit = self.value, self.under_cursor if focused else None
        chips = []
        for source in self._sources():
            key = self._key(source)
            style = f"bold {style_of(Part(source.kind, source.name))}" if key in ticked else "dim"
            die = _die_words(source.die, self._steps.get(key, 0) if key in ticked else 0)
            name = Text(f"[{ticked.get(key, ' ')}] {source.name}")
            chip = joined(fit(name, min(name.cell_len, width - len(die) - 1)), f" {die}")
            chip.stylize("selected" if source == lit else style)
            chips.append([chip])
        return flowed(chips, width, 2)

    def press(self, key: str) -> bool:
        if key not in STEP_KEYS or (source := self.under_cursor) is None:
            return super().press(key)
        self.value = self.value | {self._key(source): "x"}
        self._steps[self._key(source)] = _after(self._steps.get(self._key(source), 0), key)
        return True

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), _STEP_HINT]


class RatingsField(TicksField):
    """Every Trait with its die. A digit gives a size at once, and + and - step it."""

    def __init__(self, label: str, traits: Sequence[str], ratings: dict[str, Die]) -> None:
        help = "Letters find a Trait. 4, 6, 8, 10 or 12 rates it, and backspace clears it."
        super().__init__(label, [Option(name, name) for name in traits], dict(ratings), help, marks=LADDER)

    def draw(self, width: int, focused: bool) -> Lines:
        ratings, cells = self.value, min(max(len(each.label) for each in self.options) + 4, 20, width)
        chips = [
            [fit(f"{ratings.get(each.value, '·'):>3} {each.label}", cells, style)]
            for at, each in enumerate(self.options)
            for style in [
                "selected" if focused and at == self._cursor else "" if each.value in ratings else "dim"
            ]
        ]
        return flowed(chips, width)

    def press(self, key: str) -> bool:
        trait, ring = self.options[self._cursor].value, ["", *LADDER]
        if key in STEP_KEYS:
            rating = ring[max(0, min(ring.index(self.value.get(trait, "")) + STEP_KEYS[key], len(LADDER)))]
        elif key in _RATING_KEYS:
            rating = _RATING_KEYS[key]
        else:
            return super().press(key)
        self.value = self.value | {trait: rating}
        self.settle()
        return True

    def hints(self) -> Sequence[Hint]:
        return [("←→", "move"), _STEP_HINT]
