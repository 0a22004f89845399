"""Ideas for a character, and whole characters made from them at random."""

from collections.abc import Collection, Sequence
from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bust.rules.notation import read_tricks
from matinee.games.bust.sheet import HIGHEST_VALUE, Breadth, Budgets, Flaw, Group, Power, Sheet, Suit, Trait
from matinee.games.core.characters import unused_names
from matinee.games.core.rulebook import shipped
from matinee.text import fold

_MOST_FLAWS = 4


class TraitIdea(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    tricks: str
    broad: bool = False
    power: Power = "none"
    # A flaw that is about the same thing would contradict it.
    about: str = ""

    def trait(self, value: int, group: Group) -> Trait:
        breadth: Breadth = "broad" if self.broad else "narrow"
        return Trait(self.name, value, group, breadth, self.power, read_tricks(self.tricks))


class TagIdea(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    # Which list of names suits it.
    names: str
    concept: str
    equipment: tuple[str, ...]
    # The one that defines it comes first.
    traits: tuple[TraitIdea, ...]


class FlawIdea(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str = ""


class IssueIdea(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    consequence: str


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    given: tuple[str, ...]
    family: tuple[str, ...]


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    quirks: tuple[str, ...]
    names: dict[str, Names]
    tag: tuple[TagIdea, ...]
    suit: dict[Suit, tuple[TraitIdea, ...]]
    flaw: tuple[FlawIdea, ...]
    issue: tuple[IssueIdea, ...]
    trouble: dict[str, frozenset[str]]

    def tag_named(self, name: str) -> TagIdea | None:
        return next((tag for tag in self.tag if fold(tag.name) == fold(name)), None)

    def traits_for(self, sheet: Sheet, group: Group) -> list[TraitIdea]:
        """Traits that the sheet lacks, those that fit its Tag or its suit first."""
        if group == "tag":
            lists = [
                tag.traits for tag in sorted(self.tag, key=lambda tag: fold(tag.name) != fold(sheet.tag))
            ]
        else:
            lists = [self.suit[suit] for suit in sorted(self.suit, key=lambda suit: suit != sheet.suit)]
        taken = {fold(trait.name) for trait in sheet.traits}
        return [idea for traits in lists for idea in traits if fold(idea.name) not in taken]


@cache
def ideas() -> Ideas:
    return shipped("bust", "suggestions.toml", Ideas)


def random_sheet(rng: Random, budgets: Budgets, taken: Collection[str] = (), tag: str = "") -> Sheet:
    """A character that spends its budgets exactly, with a name that is not `taken`."""
    stock = ideas()
    archetype = stock.tag_named(tag) or rng.choice(stock.tag)
    suit = rng.choice(list(stock.suit))
    dominant = rng.choice([idea for idea in stock.suit[suit] if idea.broad])
    qualities = [dominant]
    # One more from the strongest suit, and two from any suit, for variety.
    for source in (suit, *rng.sample(list(stock.suit), 2)):
        qualities.append(rng.choice([idea for idea in stock.suit[source] if idea not in qualities]))
    signature, *others = archetype.traits
    trade = [signature, *rng.sample(others, rng.randint(3, len(others)))]
    strengths = {idea.about for idea in qualities if idea.about}
    weaknesses = [idea for idea in stock.flaw if idea.about not in strengths]
    weaknesses = rng.sample(weaknesses, min(_MOST_FLAWS, budgets.flaws // 7 + 1))
    issue = rng.choice(stock.issue)
    return Sheet(
        name=_unused_name(rng, stock.names[archetype.names], taken),
        tag=archetype.name,
        concept=f"{archetype.concept} {rng.choice(stock.quirks)}",
        suit=suit,
        issue=issue.name,
        consequence=issue.consequence,
        equipment=archetype.equipment,
        traits=(
            *_bought(rng, trade, budgets.tag_traits, "tag"),
            *_bought(rng, qualities, budgets.character_traits, "character"),
        ),
        flaws=tuple(
            map(Flaw, (idea.name for idea in weaknesses), _shares(rng, budgets.flaws, len(weaknesses)))
        ),
    )


def _bought(rng: Random, chosen: Sequence[TraitIdea], points: int, group: Group) -> list[Trait]:
    values = _shares(rng, points, len(chosen))
    return [idea.trait(value, group) for idea, value in zip(chosen, values, strict=False)]


def _shares(rng: Random, points: int, most_parts: int) -> list[int]:
    """The points shared out, largest first, with the first clearly ahead."""
    weights = [
        rng.uniform(1.8, 2.6),
        *sorted((rng.uniform(0.7, 1.4) for _ in range(most_parts - 1)), reverse=True),
    ]
    rest = [share for weight in weights[1:] if (share := round(points * weight / sum(weights)))]
    return [min(share, HIGHEST_VALUE) for share in (points - sum(rest), *rest) if share > 0]


def _unused_name(rng: Random, names: Names, taken: Collection[str]) -> str:
    used = {fold(name) for name in taken}
    first_words = {name.partition(" ")[0] for name in used}
    free = list(
        unused_names((f"{given} {family}" for given in names.given for family in names.family), taken)
    )
    # A first name that nobody else has is quicker to type.
    distinct = [name for name in free if fold(name).partition(" ")[0] not in first_words]
    return rng.choice(distinct or free or [f"Stranger {len(used) + 1}"])


def rerolled(
    rng: Random, budgets: Budgets, taken: Collection[str], sheet: Sheet, by_chance: Sheet
) -> tuple[Sheet, Sheet]:
    """A random sheet that keeps what the player chose, and then the part of it that came by chance.

    A name or a Tag that is the same on the earlier `by_chance` was not the player's choice.
    """
    tag = sheet.tag if sheet.tag != by_chance.tag and ideas().tag_named(sheet.tag) else ""
    name = sheet.name if sheet.name != by_chance.name else ""
    rolled = random_sheet(rng, budgets, taken, tag)
    return (
        replace(rolled, name=name or rolled.name, bust=sheet.bust, notes=sheet.notes),
        replace(rolled, name="" if name else rolled.name, tag="" if tag else rolled.tag),
    )
