"""A character as its player wrote it, apart from its state in play."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.game_state import BaseSheet
from matinee.games.core.refusals import Illegal
from matinee.text import fold

Rank = Literal[
    "free",
    "easy",
    "intermediate",
    "difficult",
    "exceptional",
    "renowned",
    "incredible",
    "nigh impossible",
    "legendary",
]
# What is added to the points spent. A Free skill has a starting Rating of its own instead.
RANK_BASES: dict[Rank, int] = {
    "easy": 11,
    "intermediate": 10,
    "difficult": 9,
    "exceptional": 8,
    "renowned": 7,
    "incredible": 6,
    "nigh impossible": 5,
    "legendary": 4,
}
RANKS: tuple[Rank, ...] = ("free", *RANK_BASES)
SUPERPOWER_BUY_IN = 3
MEDIAN, SUPERHUMAN = 10, 15

# Limits on size, far above any real character.
LOWEST_RATING, HIGHEST_RATING = -99, 999
MOST_POINTS = 999
MOST_RATINGS, MOST_SCRIPTS, MOST_PARTS, MOST_DISADVANTAGES = 100, 20, 12, 40
LONGEST_LINE, LONGEST_NOTES = 300, 10_000


GUIDE = """
A character for Scattershot. Our text of the game lists no Stats or abilities, so name your own.
stats: a name and a rating. 10 costs nothing, and each step costs a point.
abilities: a name, a rank and the points spent. The Rating is the points plus 11 for "easy",
  10 "intermediate", 9 "difficult", 8 "exceptional", 7 "renowned", 6 "incredible",
  5 "nigh impossible" or 4 "legendary", less any buy_in.
  With rank = "free", or with no points, give the Rating that your table agrees on as start.
scripts: flurries. Each has a name, the art (one of your abilities) that includes it, and its parts.
"""


class Stat(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    rating: int = MEDIAN

    @property
    def points(self) -> int:
        """The hidden point that every Stat comes with is not counted."""
        return self.rating - MEDIAN

    @property
    def default(self) -> bool:
        return False

    def at(self, rating: int) -> "Stat":
        return replace(self, rating=rating)


class Ability(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    rank: Rank = "intermediate"
    # All that was spent, the buy-in included.
    points: int = 0
    buy_in: int = 0
    # From the table: a Free skill's starting Rating, or the default Rating of an ability with no points.
    start: int | None = None

    @property
    def default(self) -> bool:
        return self.rank != "free" and not self.points

    @property
    def base(self) -> int:
        return (self.start or 0) if self.rank == "free" else RANK_BASES[self.rank] - self.buy_in

    @property
    def rating(self) -> int:
        return (self.start or 0) if self.default else self.base + self.points

    @property
    def fewest_points(self) -> int:
        """The fewest points that give full use of the ability."""
        return 0 if self.rank == "free" else self.buy_in + 1

    def at(self, rating: int) -> "Ability":
        """With the points that buy this Rating, or with it typed in where points do not set it."""
        if self.default or (self.rank == "free" and (not self.points or rating < self.base)):
            return replace(self, points=0, start=rating)
        if rating - self.base < self.fewest_points:
            raise Illegal(
                f"Its first point puts {self.name} at {self.base + self.fewest_points}, so {rating} cannot "
                "be bought at this rank. Choose a harder rank, or make it a default."
            )
        return replace(self, points=rating - self.base)


Rated = Stat | Ability


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """An Involved sequence that one of the character's martial arts includes."""

    name: str
    art: str
    parts: tuple[str, ...]


class Sheet(BaseSheet, frozen=True, omit_defaults=True):
    concept: str = ""
    # An extra's Rating for anything that is not listed.
    rating: int | None = None
    disadvantages: tuple[str, ...] = ()
    notes: str = ""
    stats: tuple[Stat, ...] = ()
    abilities: tuple[Ability, ...] = ()
    scripts: tuple[Script, ...] = ()

    @property
    def ratings(self) -> tuple[Rated, ...]:
        return (*self.abilities, *self.stats)

    @property
    def free_skills(self) -> int:
        return sum(ability.rank == "free" for ability in self.abilities)

    def points(self, free_skills_a_point: int = 0) -> int:
        quantity = self.free_skills // free_skills_a_point if free_skills_a_point else 0
        return sum(rated.points for rated in self.ratings) + quantity

    @property
    def concentrations(self) -> list[Rated]:
        """Where most points went: what the character is expected to excel at."""
        spent = sorted((rated for rated in self.ratings if rated.points > 0), key=lambda each: -each.points)
        return [rated for rated in spent[:3] if rated.points * 2 > spent[0].points]

    def rated(self, name: str) -> Rated | None:
        return next((each for each in self.ratings if fold(each.name) == fold(name)), None)

    def with_rating(self, rated: Rated) -> "Sheet":
        """In place of any with the same name."""
        key = fold(rated.name)
        return self.with_ratings({**{fold(each.name): each for each in self.ratings}, key: rated}.values())

    def with_ratings(self, ratings: Iterable[Rated]) -> "Sheet":
        listing = list(ratings)
        stats = tuple(each for each in listing if isinstance(each, Stat))
        abilities = tuple(each for each in listing if isinstance(each, Ability))
        return replace(self, stats=stats, abilities=abilities)
