"""What a sheet may hold, and what a new one starts from."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.view import View
from matinee.games.scattershot.sheet import (
    HIGHEST_RATING,
    LONGEST_LINE,
    LONGEST_NOTES,
    LOWEST_RATING,
    MOST_DISADVANTAGES,
    MOST_PARTS,
    MOST_POINTS,
    MOST_RATINGS,
    MOST_SCRIPTS,
    RANK_BASES,
    SUPERHUMAN,
    SUPERPOWER_BUY_IN,
    Ability,
    Rated,
    Script,
    Sheet,
    Stat,
)
from matinee.games.scattershot.state import State
from matinee.text import LONGEST_NAME, clean, clean_line, fold, listed, shortened

# Suggestions only, since the table sets these.
STARTING_FREE, STARTING_DEFAULT = 13, 8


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


def stat_names(view: View[State]) -> list[str]:
    """Those in use at this table. Power is the only Stat that we know the game to have."""
    names = (stat.name for character in view.game.party for stat in character.sheet.stats)
    return list(dict.fromkeys([*names, "Power"]))


def rating_names(view: View[State]) -> list[str]:
    """The Stats and abilities that the party has."""
    return list(dict.fromkeys(rated.name for each in view.game.party for rated in each.sheet.ratings))


def blank_sheet(view: View[State]) -> Sheet:
    return Sheet("", stats=tuple(map(Stat, stat_names(view))))


def new_rating(view: View[State], name: str) -> Rated:
    """A Stat if the table has one of that name, and otherwise an ability with its first point."""
    return Stat(name) if fold(name) in map(fold, stat_names(view)) else Ability(name, points=1)


def kinds_of_rating(name: str, points: int) -> list[Rated]:
    """Everything that a Rating could be, for the same points where points apply."""
    points = max(points, 1)
    ranked = [Ability(name, rank, points) for rank in RANK_BASES]
    superpower = Ability(name, "difficult", max(points, SUPERPOWER_BUY_IN + 1), SUPERPOWER_BUY_IN)
    free, default = Ability(name, "free", start=STARTING_FREE), Ability(name, start=STARTING_DEFAULT)
    return [*ranked, superpower, default, Stat(name), free]


def lowest_rating(rated: Rated) -> int:
    """The lowest that it can be set to without changing its kind."""
    if isinstance(rated, Ability) and not rated.default and rated.rank != "free":
        return rated.base + rated.fewest_points
    return LOWEST_RATING
