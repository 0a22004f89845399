"""The field in which dice are marked for a Cliche, by the letters under them."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.games.bsu.rules.cliches import Use
from matinee.games.bsu.state import DRAMA, Action, Way
from matinee.games.bsu.text.rolls import hand_words
from screens.bsu.drawing import dice_of, width_of
from screens.fields.field import Field
from screens.widgets.dice import PipSize, draw_d6
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, beside, centred, wrap

_LETTERS = "abcdefg"
_MARKS: dict[Way, str] = {"up": "+1", "down": "-1"}
_SET_ROWS = 2


class _Dice(Drawing, can_focus=True):
    ALLOW_SELECT = False


class DiceField(Field[Use]):
    """A use that is set is only a suggestion, which the first letter replaces."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(letter, f"mark({at})", "dice", show=not at, key_display="a-g", id=f"bsu.dice.{letter}")
            for at, letter in enumerate(_LETTERS)
        ),
        Binding("plus,equals_sign", "nudge('up')", "nudge", key_display="+-", id="bsu.dice.up"),
        Binding("minus", "nudge('down')", "nudge down", show=False, id="bsu.dice.down"),
    ]

    def __init__(self, action: Callable[[], Action | None], use: Use) -> None:
        self._dice = _Dice(lambda width, _: self.lines(self.pip_size, width), fitted=True)
        super().__init__("Dice", self._dice, "", None)
        self._action, self._use, self._suggested = action, use, True
        self.pip_size: PipSize = "large"

    @property
    def value(self) -> Use:
        return self._use

    @value.setter
    def value(self, value: Use) -> None:
        self._use, self._suggested = value, True
        self.refresh_options()

    @property
    def hindering(self) -> bool:
        return self._use.way == "hinder"

    def redraw(self) -> None:
        self._dice.redraw()

    def lines(self, size: PipSize, width: int) -> Lines:
        """The dice, and under them everyone's set."""
        action = self._action()
        if action is None:
            return []
        pools = {"Drama": DRAMA, "Personal": self._use.character}
        blocks = [
            [Text(name, "dim"), *self._draw_pool(action, pool, size)]
            for name, pool in pools.items()
            if action.pool(pool)
        ]
        sets = Text(" · ".join(hand_words(action, each) for each in action.rollers), "dim")
        return [*beside(blocks, 3), *wrap(sets, width)[:_SET_ROWS]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action, parameters:
            case "mark", (int(number),):
                return number < len(self._markable())
            case "nudge", _:
                return any(pool == DRAMA for pool, _ in self._markable())
        return super().check_action(action, parameters)

    def action_mark(self, number: int) -> None:
        use, (pool, at) = self._use, self._markable()[number]
        kept = use.dice if pool == use.pool and not (self._suggested or use.step) else ()
        way: Way = "hinder" if self.hindering else "drama" if pool == DRAMA else "personal"
        with self.changing():
            self._use, self._suggested = Use(use.character, way, tuple(sorted({*kept} ^ {at}))), False

    def action_nudge(self, way: Way) -> None:
        use = self._use
        if use.pool != DRAMA or len(use.dice) != 1:
            self.refuse("Mark one Drama Die by its letter, and then nudge it.")
            return
        with self.changing():
            self._use = use._replace(way="drama" if use.way == way else way)

    def _markable(self) -> list[tuple[str, int]]:
        """Each die's pool and place, in the order of their letters."""
        action = self._action()
        pools = (self._use.character,) if self.hindering else (DRAMA, self._use.character)
        return [(pool, at) for pool in pools for at in range(len(action.pool(pool)))] if action else []

    def _draw_pool(self, action: Action, pool: str, size: PipSize) -> Lines:
        letters = dict(zip(self._markable(), _LETTERS, strict=False))
        columns = []
        for at, die in enumerate(dice_of(action, pool)):
            picture, letter = draw_d6(die, size), letters.get((pool, at), "")
            caption = Text(letter, "key")
            if pool == self._use.pool and at in self._use.dice:
                mark = _MARKS.get(self._use.way, "roll")
                caption = Text(f"[{letter}]" if size == "chip" else f"{letter} {mark}", "banner")
            columns.append([*picture, centred(caption, width_of(picture))])
            for line in columns[-1] if letter else ():
                line.stylize(f"@press:{letter}")
        return beside(columns, 1)
