"""Our own ideas for survivors, and whole ones dealt at random."""

from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.rulebook import shipped
from matinee.games.leftovers.rules.creation import (
    BOND_SPREAD,
    GRAFT_SPREAD,
    TOOL_SPREAD,
    TRAIT_SPREAD,
    blank_sheet,
)
from matinee.games.leftovers.sheet import Bond, BondKind, Graft, GraftSize, Sheet, Tool
from matinee.games.leftovers.state import State
from matinee.text import fold


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    # People who are not at the table, for Bonds.
    absent: tuple[str, ...]
    # By the Trait that each suits.
    concepts: dict[str, str]
    # Each with its Trait.
    tools: dict[str, str]
    grafts: dict[GraftSize, tuple[str, ...]]
    # Sentences in which {} stands for the other person.
    bonds: dict[BondKind, tuple[str, ...]]

    def size_of(self, graft: str) -> GraftSize | None:
        return next((size for size, names in self.grafts.items() if graft in names), None)


@cache
def ideas() -> Ideas:
    return shipped("leftovers", "ideas.toml", Ideas)


def random_sheet(rng: Random, table: State, name: str = "") -> Sheet:
    """The starting spread, with Tools that suit the best Traits and Bonds to whoever is at the table."""
    stock = ideas()
    taken = {fold(character.name).split()[0] for character in table.characters.values()}
    unused = [each for each in stock.first_names if fold(each) not in taken] or stock.first_names
    name = name or f"{rng.choice(unused)} {rng.choice(stock.last_names)}"
    traits = rng.sample(table.traits, len(table.traits))
    suited = ([tool for tool, trait in stock.tools.items() if trait == each] for each in traits)
    tools = [rng.choice(choices) for choices in suited if choices]
    here = [character.name for character in table.party]
    people = [*rng.sample(here, len(here)), *rng.sample(stock.absent, len(stock.absent))]
    others = [person for person in dict.fromkeys(people) if fold(person) != fold(name)]
    kinds = rng.sample(list(stock.bonds), len(stock.bonds))
    return replace(
        blank_sheet(name),
        concept=next((stock.concepts[trait] for trait in traits if trait in stock.concepts), ""),
        traits=dict(zip(traits, TRAIT_SPREAD, strict=False)),
        bonds=tuple(
            Bond(person, kind, die, rng.choice(stock.bonds[kind]).format(person))
            for person, kind, die in zip(others, kinds, BOND_SPREAD, strict=False)
        ),
        tools=tuple(
            Tool(tool, die, stock.tools[tool]) for tool, die in zip(tools, TOOL_SPREAD, strict=False)
        ),
        grafts=tuple(Graft(rng.choice(stock.grafts["minor"]), "minor", die) for die in GRAFT_SPREAD),
    )
