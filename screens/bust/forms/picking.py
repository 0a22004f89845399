"""The pick fields of a challenge. Foes and edges also take whatever the typed command would."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from matinee.games.bust.moves.against import AGAINST
from matinee.games.bust.moves.challenge_fields import AIMED_EDGE
from matinee.games.bust.moves.fields import EDGE, FOE, Against
from matinee.games.bust.rules.challenges import MOST_FOES
from matinee.games.bust.state.challenge import AimedEdge, Harm
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Refusal
from screens.fields.pick import PickField

T = TypeVar("T")
# Each foe that something can be aimed at, with the words that say so. The first is no aim at all.
Aims = Sequence[tuple[str | None, str]]
NO_AIM: Aims = ((None, ""),)
HARMS: Sequence[Option[Harm]] = (
    Option("harmful", "wounds"),
    Option("ongoing", "sets back", "on this challenge alone"),
    Option("once", "just fails", "one hand settles it"),
)


class OpenPick(PickField[T]):
    """A subclass gives `listed`, `read` and `write`."""

    def __init__(self, label: str, help: str, *, most: int = 24, repeats: bool = False) -> None:
        self._loaded: list[Option[T]] = []
        super().__init__(
            label, self._on_offer, help=help, most=most, repeats=repeats, read=self._meant, write=self.write
        )

    def listed(self) -> Sequence[Option[T]]:
        raise NotImplementedError

    def read(self, words: str) -> Sequence[T]:
        """Raises the Refusal that the typed command would."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        raise NotImplementedError

    def load(self, values: Iterable[T]) -> None:
        """Any that are not on the list join it, as their words might be read as something else."""
        values, listed = list(values), [option.value for option in self.listed()]
        self._loaded = [Option(each, self.write(each)) for each in values if each not in listed]
        self.value = values

    def settle(self) -> str:
        if self.typing and not self.rows():
            try:
                self.read(self.editor.text.strip())
            except Refusal as refusal:
                return str(refusal)
        return super().settle()

    def _on_offer(self) -> Sequence[Option[T]]:
        return [*self.listed(), *self._loaded]

    def _meant(self, words: str) -> Sequence[T]:
        with suppress(Refusal):
            return self.read(words)
        return ()


class FoesField(OpenPick[str | Against]):
    """Foes by their ids, and a rating with its deed."""

    def __init__(self, context: Callable[[], Context]) -> None:
        self._asking = context
        help = "A threat, “all”, or cards: “3”, “The guard 3”. A comma adds another."
        super().__init__("Against", help, most=MOST_FOES + 1)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each for each in self.value if isinstance(each, str))

    def listed(self) -> Sequence[Option[str | Against]]:
        return FOE.options(self._asking())

    def read(self, words: str) -> Sequence[str | Against]:
        found = AGAINST.read(words, self._asking())
        if isinstance(found, str):
            return [found]
        return [*found.foes, *([] if found.cards is None else [replace(found, foes=())])]

    def write(self, value: str | Against) -> str:
        return AGAINST.write(value, self._asking())


class EdgesField(OpenPick[AimedEdge]):
    """Edges from the list, or typed as "Mud 1" or "Mud 1 on Thug B"."""

    def __init__(
        self, label: str, help: str, context: Callable[[], Context], aims: Callable[[], Aims] = lambda: NO_AIM
    ) -> None:
        self._asking, self._aims = context, aims
        super().__init__(label, f"{help} Give your own its cards: “Mud 1”.", repeats=True)

    def listed(self) -> Sequence[Option[AimedEdge]]:
        edges = EDGE.options(self._asking())
        return [
            Option((each.value, aim), each.label + on, each.note)
            for aim, on in self._aims()
            for each in edges
        ]

    def read(self, words: str) -> Sequence[AimedEdge]:
        return [AIMED_EDGE.read(words, self._asking())]

    def write(self, value: AimedEdge) -> str:
        return AIMED_EDGE.write(value, self._asking())


class RareOptions(PickField[str]):
    """Which move the form makes depends on these picks, so only the open list is cut down to fit the move."""

    def __init__(self, options: Sequence[Option[str]], possible: Callable[[], Collection[str]]) -> None:
        self._possible = possible
        super().__init__(
            "More", options, help="Rare options. Space lists them, and backspace drops the last."
        )

    @property
    def in_force(self) -> list[str]:
        picked = self.value
        possible = self._possible() if picked else ()
        return [name for name in picked if name in possible]

    def rows(self) -> Sequence[Option[str]]:
        possible = self._possible()
        return [row for row in super().rows() if row.value in possible]
