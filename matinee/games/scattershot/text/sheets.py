"""Sheets in words."""

from matinee.games.core.sheet_format import Section, sections_of
from matinee.games.scattershot.rules.creation import warnings_of
from matinee.games.scattershot.sheet import Rated, Sheet, Stat
from matinee.text import counted, listed


def kind_words(rated: Rated) -> str:
    if isinstance(rated, Stat):
        return "Stat"
    if rated.default:
        return "default"
    return rated.rank.title() + (f", buy-in {rated.buy_in}" if rated.buy_in else "")


def cost_words(rated: Rated) -> str:
    return (
        "default, restricted" if rated.default else f"{kind_words(rated)}, {counted(rated.points, 'point')}"
    )


def points_words(sheet: Sheet, free_skills_a_point: int) -> str:
    most = [rated.name for rated in sheet.concentrations]
    free = f" {counted(sheet.free_skills, 'Free skill')}." if sheet.free_skills else ""
    total = counted(sheet.points(free_skills_a_point), "point")
    return total + (f", most in {listed(most)}." if most else ".") + free


def _change_of(old: Rated | None, new: Rated) -> str:
    retyped = old is not None and kind_words(old) != kind_words(new)
    return f"{new.name} {new.rating}" + (f" as {kind_words(new)}" if retyped else "")


def changes_between(old: Sheet, new: Sheet) -> str:
    changes = [f"now called {new.name}"] if old.name != new.name else []
    changes += [
        _change_of(old.rated(each.name), each) for each in new.ratings if each != old.rated(each.name)
    ]
    changes += [f"no {each.name}" for each in old.ratings if new.rated(each.name) is None]
    changes += [f"script {each.name}" for each in new.scripts if each not in old.scripts]
    kept = {script.name for script in new.scripts}
    changes += [f"no {each.name}" for each in old.scripts if each.name not in kept]
    changes += [f"Disadvantage {each}" for each in new.disadvantages if each not in old.disadvantages]
    changes += [f"no {each}" for each in old.disadvantages if each not in new.disadvantages]
    if old.rating != new.rating:
        changes.append("no general Rating" if new.rating is None else f"Rating {new.rating}")
    changes += [f"new {part}" for part in ("concept", "notes") if getattr(old, part) != getattr(new, part)]
    return ", ".join(changes) or "a new order"


def sheet_lines(sheet: Sheet, free_skills_a_point: int = 0, *, npc: bool = False) -> list[str]:
    lines = [sheet.name + (f": {sheet.concept}" if sheet.concept else "")]
    lines += [] if npc else [points_words(sheet, free_skills_a_point)]
    lines += [
        f"  {each.name} {each.rating}" + ("" if npc else f" ({cost_words(each)})") for each in sheet.ratings
    ]
    lines += [] if sheet.rating is None else [f"  Anything else {sheet.rating}"]
    lines += [f"Flurry: {each.name} ({each.art}): {', '.join(each.parts)}" for each in sheet.scripts]
    lines += [f"Disadvantage: {each}" for each in sheet.disadvantages]
    return [*lines, *sheet.notes.splitlines(), *warnings_of(sheet)]


def sheet_sections(sheet: Sheet) -> list[Section]:
    general = [] if sheet.rating is None else [f"Anything else {sheet.rating}"]
    parts = {
        "Character": [*filter(None, [sheet.concept]), points_words(sheet, 0)],
        "Stats": [*(f"{stat.name} {stat.rating}" for stat in sheet.stats), *general],
        "Abilities": [f"{each.name} {each.rating} ({cost_words(each)})" for each in sheet.abilities],
        "Flurries": [f"{each.name} ({each.art}): {', '.join(each.parts)}" for each in sheet.scripts],
        "Disadvantages": list(sheet.disadvantages),
        "Notes": sheet.notes.splitlines(),
    }
    return sections_of(parts)
