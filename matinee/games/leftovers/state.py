"""What is on the table."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.game_state import BaseCharacter, CastState, Pending
from matinee.games.core.seats import Audience
from matinee.games.leftovers.sheet import COUNTERS, KNOWN_TRAITS, Die, Graft, Sheet

# A loose die is one that comes from no sheet.
PartKind = Literal["trait", "nature", "bond", "tool", "graft", "loose"]
SUCCESS, FAILURE, TIE = OUTCOMES = ("success", "failure", "tie")


class Character(BaseCharacter[Sheet], frozen=True):
    """A survivor whom a player can take, or one of the GM's threats."""

    # A threat that has one is rolled against as a Target, and not as a pool.
    target: int | None = None
    # The counters that have moved from what the sheet says.
    marks: dict[str, int] = field(default_factory=dict)
    # A new Graft, until its owner says whether it shifts their Natures.
    fresh_graft: str = ""

    @property
    def counters(self) -> dict[str, int]:
        """The counters that have been given a value, as they stand now."""
        return self.sheet.counters | self.marks

    @property
    def written(self) -> Sheet:
        """The sheet to carry to another table: unhurt, but with any counter that was first set in play."""
        return replace(self.sheet, counters=self.counters | self.sheet.counters)

    @property
    def counter_names(self) -> list[str]:
        return list(dict.fromkeys([*COUNTERS, *self.counters]))


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something named for a pool. A loose die's name is its size."""

    kind: PartKind
    name: str
    steps: int = 0


class Side(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Who rolls, and what has been named for them so far. Loose dice may be nobody's."""

    who: str = ""
    parts: tuple[Part, ...] = ()


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A roll as it was asked for: against a Target, a rival, or so far neither."""

    roller: Side
    target: int | None = None
    rival: Side | None = None
    purpose: str = ""


class Attempt(Pending, frozen=True):
    """A roll that waits for someone. Each revision has a new id."""

    id: str
    entry: int
    terms: Terms
    awaits: Literal["gm", "roller", "rival"]
    audience: Audience

    @property
    def key(self) -> str:
        return self.id

    @property
    def awaited(self) -> str:
        """The character whose player must answer, or "" when it is the GM's turn."""
        if self.awaits == "rival" and self.terms.rival:
            return self.terms.rival.who
        return self.terms.roller.who if self.awaits == "roller" else ""

    def involves(self, who: str) -> bool:
        return any(side and side.who == who for side in (self.terms.roller, self.terms.rival))


class PoolDie(Struct, frozen=True, forbid_unknown_fields=True):
    part: Part
    # None for an unrated Trait, which adds no die.
    rated: Die | None
    # The die that is rolled, after any steps.
    die: Die | None


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    members: tuple[PoolDie, ...]
    # One for each of `dice`, once they are rolled.
    faces: tuple[int, ...] = ()

    @property
    def dice(self) -> list[Die]:
        return [member.die for member in self.members if member.die]

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(member.part for member in self.members)

    @property
    def trait(self) -> str:
        return next((part.name for part in self.parts if part.kind == "trait"), "")

    @property
    def total(self) -> int:
        return sum(self.faces)


class Roll(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Dice against a Target or another pool. It has no outcome until they fall."""

    pool: Pool
    target: int | None = None
    # The threat whose Target it is.
    obstacle: str = ""
    rival: Pool | None = None
    purpose: str = ""
    outcome: str = ""
    overruled: bool = False


class Staged(Struct, frozen=True, forbid_unknown_fields=True):
    entry: int
    roll: Roll
    audience: Audience


class Way(Struct, frozen=True, forbid_unknown_fields=True):
    trait: str
    deed: str


class Trial(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a hero who plays alone stands in their scene."""

    hero: str
    target: int
    steady: Way
    bold: Way
    # The Bonds and Grafts that have had their turn.
    spent: tuple[Part, ...] = ()
    offer: Graft | None = None
    # A scene offers no other Graft once one has been taken.
    grafted: bool = False


class State(CastState[Character, Attempt], frozen=True):
    traits: tuple[str, ...] = KNOWN_TRAITS
    # The newest roll of each audience, so that a secret one never pushes a public one off the stage.
    staged: tuple[Staged, ...] = ()
    trial: Trial | None = None

    def without_character(self, character: str) -> Self:
        pending = tuple(attempt for attempt in self.pending if not attempt.involves(character))
        return replace(super().without_character(character), pending=pending)
