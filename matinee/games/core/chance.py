"""Where cards and dice come from: a generator, a real table, or an earlier draw being replayed."""

import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from random import Random, SystemRandom
from typing import Literal, TypeVar

from msgspec import Struct

from matinee.games.core.cards import Card, face, read_cards
from matinee.games.core.dice import FUDGE, face_value, fudge_face, fudge_value, read_faces, read_signed_faces
from matinee.games.core.refusals import Illegal, NeedsChance
from matinee.text import counted

T = TypeVar("T")


class Draw(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """One card or die. `why` names the hand or pool, and `sides` is 0 for a card, or `FUDGE`."""

    why: str
    shown: str
    sides: int = 0

    @property
    def said(self) -> str:
        return self.shown if self.sides else face(self.shown)


class Supply(Struct, frozen=True):
    """Real cards or dice as typed, and what to do when they run out.

    By default a move asks for more if any were typed or the table uses real ones, and otherwise draws.
    """

    typed: str = ""
    then: Literal["default", "draw"] = "default"

    def asks(self, real_chance: bool) -> bool:
        return self.then == "default" and bool(self.typed.strip() or real_chance)


class _Picker(Random):
    """Gives the `earlier` numbers and then those of `source`, and notes them all in `picks`."""

    def __init__(self, source: Random, earlier: Sequence[int], picks: list[int]) -> None:
        super().__init__(0)
        self._source, self._earlier, self._picks = source, deque(earlier), picks

    def __new__(cls, *_: object) -> "_Picker":
        return super().__new__(cls)

    def getrandbits(self, bits: int, /) -> int:
        return self._pick(bits, lambda: self._source.getrandbits(bits))

    def random(self) -> float:
        return self._pick(53, lambda: int(self._source.random() * 2**53)) / 2**53

    def _pick(self, bits: int, fresh: Callable[[], int]) -> int:
        self._picks.append(self._earlier.popleft() % (1 << bits) if self._earlier else fresh())
        return self._picks[-1]


class Chance:
    """The cards and dice of one move. It remembers them, so that the GM can overrule one."""

    def __init__(
        self,
        rng: Random | None = None,
        typed: str = "",
        *,
        ask: bool = False,
        replay: Sequence[Draw] = (),
        picks: Sequence[int] = (),
    ) -> None:
        self._rng = rng or SystemRandom()
        self._typed_text = typed.strip()
        self._typed: deque[str] | None = None
        self._ask = ask
        self._replay = list(replay)
        self.draws: list[Draw] = []
        # The draws that were not replayed.
        self.fresh: list[Draw] = []
        self._replayed = False
        # The numbers behind the choices made with `rng`.
        self.picks: list[int] = []
        self._picker = _Picker(self._rng, picks, self.picks)
        self.warnings: list[str] = []
        self.used = False

    @property
    def was_typed(self) -> bool:
        return bool(self._typed_text)

    def card(self, left: Sequence[Card], why: str, held: Collection[Card] = (), owed: int = 1) -> Card:
        """Draw from the cards `left`. A typed card is refused if `held`, and warns if not `left`.

        `owed` is how many cards the hand still needs, this one included, for the question at a real table.
        """
        card = self._given(why, 0, read_cards)
        if card is None:
            if self._ask:
                so_far = f" after {' '.join(map(face, held))}" if held else ""
                raise NeedsChance(f"{why}: deal {counted(owed, 'more card' if held else 'card')}{so_far}.")
            promised = {draw.shown for draw in self._replay}
            card = self._rng.choice([each for each in left if each not in promised] or left)
        elif card in held:
            raise Illegal(f"{face(card)} is already in this hand, and a deck has only one.")
        elif card not in left:
            self.warnings.append(f"{face(card)} has already been dealt since the shuffle.")
        self._note(Draw(why, card))
        return card

    def dice(
        self, sides: Sequence[int], why: str, *, run_together: bool = False, among_fudge: bool = False
    ) -> tuple[int, ...]:
        """Roll a die for each number of sides, in order. With `run_together`, a typed 335 is three faces."""

        def read(text: str) -> Sequence[object]:
            if among_fudge:
                return read_signed_faces(text)
            return read_faces(re.sub(r"(?<=[0-9])(?=[0-9])", " ", text) if run_together else text)

        faces: list[int] = []
        for index, die in enumerate(sides):
            given = self._given(why, die, read)
            if given is None and self._ask:
                raise NeedsChance(f"{why}: roll {' '.join(f'd{each}' for each in sides[index:])}.")
            shown = self._rng.randint(1, die) if given is None else face_value(given)
            # A real d10 prints its ten as 0, and percentile dice their hundred as 00.
            shown = die if die in (10, 100) and not shown else shown
            if not 1 <= shown <= die:
                raise Illegal(f"{why}: a d{die} cannot show {shown}.")
            self._note(Draw(why, str(shown), die))
            faces.append(shown)
        return tuple(faces)

    def fudge_dice(self, number: int, why: str) -> tuple[int, ...]:
        faces: list[int] = []
        for left in range(number, 0, -1):
            given = self._given(why, FUDGE, read_signed_faces)
            if given is None and self._ask:
                raise NeedsChance(f"{why}: roll {' '.join(['dF'] * left)}, each +, 0 or -.")
            faces.append(self._rng.randint(-1, 1) if given is None else fudge_value(given))
            self._note(Draw(why, fudge_face(faces[-1]), FUDGE))
        return tuple(faces)

    def die(self, sides: int, why: str) -> int:
        return self.dice((sides,), why)[0]

    @property
    def rng(self) -> Random:
        """For choices that no real table would draw, such as a random name."""
        self.used = True
        return self._picker

    def finish(self) -> None:
        """Refuse typed cards or dice that the move had no use for."""
        if self._typed is None and self._typed_text:
            raise Illegal("No card or die is drawn here. If the = is part of a name, put the name in quotes.")
        if self._typed:
            noun = ("die", "dice") if self.draws[-1].sides else ("card", "cards")
            spare = " ".join(self._typed)
            raise Illegal(f"{counted(len(self._typed), *noun)} too many: {spare} would not be used.")

    def _given(self, why: str, sides: int, read: Callable[[str], Sequence[T]]) -> str | None:
        for draw in self._replay:
            if (draw.why, draw.sides) == (why, sides):
                self._replay.remove(draw)
                self._replayed = True
                return draw.shown
        if self._typed is None:
            self._typed = deque(map(str, read(self._typed_text)))
        return self._typed.popleft() if self._typed else None

    def _note(self, draw: Draw) -> None:
        self.used = True
        self.draws.append(draw)
        if not self._replayed:
            self.fresh.append(draw)
        self._replayed = False
