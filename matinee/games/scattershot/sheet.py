"""A character as its player wrote it, apart from its state in play."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import LONGEST_NAME, clean, clean_line, fold, listed, shortened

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
        """For full use."""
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


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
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


def checked(sheet: Sheet) -> Sheet:
    """The sheet with its text cleaned, or a Refusal that names what is wrong with it."""
    ratings = [_checked_rating(rated) for rated in sheet.ratings]
    if sheet.rating is not None:
        _within("The Rating", sheet.rating, LOWEST_RATING, HIGHEST_RATING)
    sheet = replace(
        sheet.with_ratings(ratings),
        name=_name(sheet.name, "The character"),
        concept=_text(clean_line(sheet.concept), "The concept", LONGEST_LINE),
        disadvantages=tuple(_name(each, "A Disadvantage", LONGEST_LINE) for each in sheet.disadvantages),
        notes=_text(clean(sheet.notes).strip(), "The note", LONGEST_NOTES),
    )
    sheet = replace(sheet, scripts=tuple(_checked_script(script, sheet) for script in sheet.scripts))
    _distinct([rated.name for rated in ratings], "Ratings", MOST_RATINGS)
    _distinct([script.name for script in sheet.scripts], "scripts", MOST_SCRIPTS)
    _distinct(sheet.disadvantages, "Disadvantages", MOST_DISADVANTAGES)
    return sheet


def warnings_of(sheet: Sheet) -> list[str]:
    # A Free skill is meant to start high.
    bought = (each for each in sheet.ratings if isinstance(each, Stat) or each.rank != "free")
    high = [each.name for each in bought if each.rating >= SUPERHUMAN]
    return [f"Superhuman in {listed(high)}: the description may need to explain that."] if high else []


def _checked_rating(rated: Rated) -> Rated:
    name = _name(rated.name, "A Rating")
    if isinstance(rated, Ability):
        _within(f"The points in {name}", rated.points, 0, MOST_POINTS)
        _within(f"The buy-in of {name}", rated.buy_in, 0, 0 if rated.rank == "free" else MOST_POINTS)
        if rated.start is None and (rated.rank == "free" or rated.default):
            which = "starting" if rated.rank == "free" else "default"
            raise Illegal(f"{name} needs a {which} Rating from your table: our text of the game lists none.")
        if rated.points and rated.points < rated.fewest_points:
            raise Illegal(f"{name} needs {rated.fewest_points} points: its buy-in, and one more.")
    _within(f"The Rating of {name}", rated.rating, LOWEST_RATING, HIGHEST_RATING)
    return replace(rated, name=name)


def _checked_script(script: Script, sheet: Sheet) -> Script:
    name, art = _name(script.name, "A script"), sheet.rated(clean_line(script.art))
    if art is None or art.default:
        raise Illegal(f"The script {name} needs its martial art, {shortened(script.art)}, at full use.")
    _within(f"The number of parts in {name}", len(script.parts), 2, MOST_PARTS)
    return Script(name, art.name, tuple(_name(part, "A part") for part in script.parts))


def _name(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if not clean_line(text):
        raise Malformed(f"{what} needs a name.")
    return _text(clean_line(text), f"“{shortened(text, 20)}”", longest)


def _text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise Malformed(f"{what} has {len(text):,} characters, and the limit is {longest:,}.")
    return text


def _within(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Illegal(f"{what} must be {f'from {low} to {high}' if low < high else low}, not {value}.")


def _distinct(names: Sequence[str], plural: str, most: int) -> None:
    if len(names) > most:
        raise Illegal(f"A sheet holds at most {most} {plural}.")
    folded = [fold(name) for name in names]
    for index, name in enumerate(folded):
        if name in folded[:index]:
            raise Illegal(f"Two {plural} are called {names[index]}.")
