"""A character as its player wrote it, apart from its state in play."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.game_state import BaseSheet
from matinee.text import fold

Group = Literal["tag", "character"]
Breadth = Literal["broad", "narrow", "very narrow"]
Power = Literal["none", "magic", "super"]
Suit = Literal["hearts", "diamonds", "clubs", "spades"]

GROUP_TITLES: dict[Group, str] = {"tag": "Tag Traits", "character": "Character Traits"}
BREADTHS: tuple[Breadth, ...] = ("broad", "narrow", "very narrow")
SUIT_MEANINGS: dict[Suit, str] = {
    "hearts": "empathy",
    "diamonds": "finesse",
    "clubs": "fortitude",
    "spades": "cunning",
}

POINTS_PER_BROAD_ACE = 5

# Limits on size, far above any real character.
MOST_TRAITS = 40
MOST_FLAWS = 20
MOST_TRICKS = 20
MOST_EQUIPMENT = 60
HIGHEST_VALUE = 9_999
LONGEST_LINE = 300
LONGEST_NOTES = 10_000

GUIDE = """
A character for Bust. Only the name is needed, and going over a budget only warns.

suit      hearts, diamonds, clubs or spades
bust      a number, if it is not the table's
dominant  the trait that surges, if it is not the highest Character Trait
traits    21 points with group = "tag", and 21 with group = "character"
  breadth   narrow (an Ace a point) unless it is "broad" (an Ace for 5) or "very narrow" (half the cost)
  power     "magic" or "super", if it is either
  tricks    starred = true can play an Ace, and splits = true can split one between two foes
flaws     7 points, or 14 in a down-to-earth game
"""


class Trick(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    # Only a starred trick can be played as an Ace.
    starred: bool = False
    # Its Ace can be split between two opponents.
    splits: bool = False


class Trait(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    # What it takes off a hand. A very narrow trait costs half of this.
    value: int
    group: Group
    breadth: Breadth = "narrow"
    power: Power = "none"
    tricks: tuple[Trick, ...] = ()

    @property
    def cost(self) -> int:
        return (self.value + 1) // 2 if self.breadth == "very narrow" else self.value

    @property
    def aces(self) -> int:
        """How many Aces the trait holds when full."""
        return self.value // POINTS_PER_BROAD_ACE if self.breadth == "broad" else self.value

    @property
    def starred(self) -> tuple[Trick, ...]:
        return tuple(trick for trick in self.tricks if trick.starred)

    @property
    def needs_star(self) -> bool:
        """Whether it holds Aces that no trick can play."""
        return self.aces > 0 and not self.starred


class Flaw(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    value: int


def highest_character_trait(traits: Iterable[Trait]) -> Trait | None:
    own = (trait for trait in traits if trait.group == "character")
    return max(own, key=lambda trait: trait.value, default=None)


class Sheet(BaseSheet, frozen=True, omit_defaults=True):
    tag: str = ""
    concept: str = ""
    # The strongest suit. With none, the character never surges.
    suit: Suit | None = None
    # With none, the table's bust value.
    bust: int | None = None
    # The dominant trait's name, where it is not the first of the highest Character Traits.
    dominant: str = ""
    issue: str = ""
    consequence: str = ""
    equipment: tuple[str, ...] = ()
    notes: str = ""
    traits: tuple[Trait, ...] = ()
    flaws: tuple[Flaw, ...] = ()

    @property
    def suit_letter(self) -> str:
        """The strongest suit as a card ends with it, or ""."""
        return self.suit[0].upper() if self.suit else ""

    @property
    def aces(self) -> int:
        return sum(trait.aces for trait in self.traits)

    @property
    def dominant_trait(self) -> Trait | None:
        return self.trait(self.dominant) or highest_character_trait(self.traits)

    def traits_in(self, group: Group) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.group == group)

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if fold(trait.name) == fold(name)), None)

    def flaw(self, name: str) -> Flaw | None:
        return next((flaw for flaw in self.flaws if fold(flaw.name) == fold(name)), None)

    def with_trait(self, trait: Trait, instead_of: str = "") -> "Sheet":
        """The sheet with a trait added, or put in the place of the one so named."""
        old = self.trait(instead_of or trait.name)
        if old is None:
            return replace(self, traits=(*self.traits, trait))
        traits = tuple(trait if each is old else each for each in self.traits)
        dominant = trait.name if self.trait(self.dominant) is old else self.dominant
        return replace(self, traits=traits, dominant=dominant)


class Budgets(Struct, frozen=True, forbid_unknown_fields=True):
    """The points that a table gives a new character."""

    tag_traits: int = 21
    character_traits: int = 21
    flaws: int = 7
