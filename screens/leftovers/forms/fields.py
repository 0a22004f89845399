"""Fields in which dice are chosen, picked and stepped."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from matinee.games.core.kinds import Option
from matinee.games.leftovers.rules.ladder import MOST_STEPS, stepped
from matinee.games.leftovers.rules.pools import Source
from matinee.games.leftovers.sheet import LADDER, MOST_TRAITS, Die
from matinee.games.leftovers.state import Part
from screens.fields.choice import ChoiceField
from screens.fields.listing import Amount
from screens.fields.pick import PickField

Sources = Callable[[], Sequence[Source]]


def _key(item: Source | Part) -> str:
    return f"{item.kind} {item.name}"


def _steps(sources: Sources) -> Amount:
    def describe(key: object, steps: int) -> str:
        die = next((each.die for each in sources() if _key(each) == key), None)
        if die is None:
            return "unrated"
        return f"{stepped(die, steps)} ({die} {steps:+})" if steps else die

    return Amount(-MOST_STEPS, MOST_STEPS, describe=describe)


class SingleDieField(ChoiceField[str]):
    """A pool's Trait or its Nature. + and - step the die."""

    def __init__(self, label: str, sources: Sources, help: str = "") -> None:
        self._sources = sources
        super().__init__(
            label,
            lambda: [Option(_key(each), each.name) for each in sources()],
            None,
            help,
            amount=_steps(sources),
        )

    @property
    def parts(self) -> list[Part]:
        return [
            Part(each.kind, each.name, self.amount) for each in self._sources() if _key(each) == self.value
        ]

    def start_from(self, part: Part) -> None:
        self.value, self.amount = _key(part), part.steps


class ExtrasField(PickField[str]):
    """The Bonds, Tools and Grafts that join a pool."""

    def __init__(self, label: str, sources: Sources) -> None:
        self._sources = sources
        super().__init__(
            label,
            lambda: [Option(_key(each), each.name, each.about) for each in sources()],
            help="Any Bond, Tool or Graft that helps. + and - step its die.",
            amount=_steps(sources),
        )

    @property
    def parts(self) -> list[Part]:
        steps = dict(self.amounts)
        return [
            Part(each.kind, each.name, steps[_key(each)]) for each in self._sources() if _key(each) in steps
        ]

    def action_arrow(self, step: int) -> None:
        self.move_in_list(step)

    def start_from(self, parts: Sequence[Part]) -> None:
        offered = set(map(_key, self._sources()))
        self.amounts = [(_key(part), part.steps) for part in parts if _key(part) in offered]


class RatingsField(PickField[str]):
    """The rated Traits, each with its die."""

    BINDINGS: ClassVar[list[BindingType]] = [
        # Typing 10 or 12 ends on the right die.
        Binding(key, f"rate({step})", "rate", show=False, priority=True, id=f"ratings.{key}")
        for key, step in {"4": 0, "6": 1, "8": 2, "1": 3, "0": 3, "2": 4}.items()
    ]

    def __init__(self, label: str, traits: Sequence[str], ratings: dict[str, Die]) -> None:
        super().__init__(
            label,
            [Option(name, name) for name in traits],
            help="Letters find a Trait, and 4, 6, 8, 10 or 12 rates it. + and - step the die.",
            most=MOST_TRAITS,
            amount=Amount(0, len(LADDER) - 1, 1, lambda _, step: LADDER[step]),
        )
        self.amounts = [(name, LADDER.index(die)) for name, die in ratings.items()]
        self.leave_to_form("468102")
        # The Trait that a digit last rated, so that the 0 of a 10 goes to it too.
        self._rated = ""

    @property
    def ratings(self) -> dict[str, Die]:
        return {name: LADDER[step] for name, step in self.amounts}

    def action_arrow(self, step: int) -> None:
        self.move_in_list(step)

    def action_rate(self, step: int) -> None:
        with self.changing():
            self._rated = self.lit.value if self.lit else self._rated or next(reversed(self.value), "")
            if trait := self._rated:
                if self.typing:
                    self.action_close_list()
                self.amounts = list((dict(self.amounts) | {trait: step}).items())
