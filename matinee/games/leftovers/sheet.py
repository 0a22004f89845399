"""A character as its player wrote it, apart from its state in play."""

from typing import Literal

from msgspec import Struct, field

from matinee.games.core.game_state import BaseSheet
from matinee.text import fold

Die = Literal["d4", "d6", "d8", "d10", "d12"]
LADDER: tuple[Die, ...] = ("d4", "d6", "d8", "d10", "d12")

BondKind = Literal["trust", "distrust", "loyalty", "betrayal"]
GraftSize = Literal["minor", "lesser", "greater"]

BOND_TITLES: dict[BondKind, str] = {
    "trust": "Trust in",
    "distrust": "Distrust of",
    "loyalty": "Loyalty to",
    "betrayal": "Betrayal of",
}
GRAFT_SIZES: tuple[GraftSize, ...] = ("minor", "lesser", "greater")
HUMAN, HORRIFIC = "Human", "Horrific"

TRAITS_IN_THE_BOOK = 18
KNOWN_TRAITS = (
    "Athletic",
    "Combative",
    "Deceptive",
    "Driver",
    "Educated",
    "Horrors",
    "Intimidating",
    "Mechanical",
    "Perceptive",
    "Resolute",
    "Resourceful",
    "Stealthy",
    "Strong",
)
# The book derives these four by formulas that we do not have.
COUNTERS = ("Vigor", "Spirit", "Physical Defense", "Mental Defense")


# Limits on size, far above any real character.
MOST_TRAITS = 40
MOST_OF_A_KIND = 20
HIGHEST_COUNT = 999
LONGEST_LINE = 300
LONGEST_NOTES = 10_000


class Bond(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # Another character's name. They need not be at the table.
    person: str
    kind: BondKind
    die: Die
    sentence: str = ""

    @property
    def name(self) -> str:
        return f"{BOND_TITLES[self.kind]} {self.person}"


class Tool(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    die: Die
    # With none, it suits any Trait.
    trait: str = ""


class Graft(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    size: GraftSize
    die: Die


class Sheet(BaseSheet, frozen=True, omit_defaults=True):
    horrific: Die
    # Only a creature can have none.
    human: Die | None = None
    concept: str = ""
    notes: str = ""
    # A Trait that is not here is unrated.
    traits: dict[str, Die] = field(default_factory=dict)
    # Vigor, Spirit, the Defenses and any of the table's own, as they stand when all is well.
    counters: dict[str, int] = field(default_factory=dict)
    bonds: tuple[Bond, ...] = ()
    tools: tuple[Tool, ...] = ()
    grafts: tuple[Graft, ...] = ()

    @property
    def natures(self) -> dict[str, Die]:
        return {HUMAN: self.human, HORRIFIC: self.horrific} if self.human else {HORRIFIC: self.horrific}

    @property
    def best_traits(self) -> list[str]:
        """The rated Traits, largest die first."""
        return sorted(self.traits, key=lambda name: -LADDER.index(self.traits[name]))

    def rating(self, trait: str) -> Die | None:
        return next((die for name, die in self.traits.items() if fold(name) == fold(trait)), None)


GUIDE = f"""
A survivor for Leftovers. Every die is "d4", "d6", "d8", "d10" or "d12", in quotes.
human, horrific: as one rises the other falls, from d12 and d4 to d4 and d12.
bonds: person, kind ("trust", "distrust", "loyalty" or "betrayal"), die and sentence.
tools: name, die, and the trait that it goes with, if any.
grafts: name, size ("minor", "lesser" or "greater") and die.
counters: Vigor, Spirit, Physical Defense, Mental Defense or your own, as your table agrees.
traits: leave out any that are unrated. Matinee knows 13 of the book's 18:
  {", ".join(KNOWN_TRAITS[:7])},
  {", ".join(KNOWN_TRAITS[7:])}.
"""
