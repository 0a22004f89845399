"""Pools, rolls and sheets in words."""

from collections.abc import Iterator, Mapping

from matinee.games.core.story import Tone
from matinee.games.leftovers.sheet import BOND_TITLES, TRAITS_IN_THE_BOOK, Bond, Graft, Sheet, Tool
from matinee.games.leftovers.state import (
    FAILURE,
    SUCCESS,
    TIE,
    Being,
    Part,
    Pool,
    PoolDie,
    Roll,
    State,
    Terms,
)
from matinee.text import listed

TONES: Mapping[str, Tone] = {SUCCESS: "good", FAILURE: "bad", TIE: ""}


def part_words(part: Part) -> str:
    return f"{part.name} {part.steps:+}" if part.steps else part.name


def short_name(part: Part) -> str:
    """A Bond goes by its person alone, where room is short."""
    titles = [title for title in BOND_TITLES.values() if part.kind == "bond" and part.name.startswith(title)]
    return part.name.removeprefix(f"{titles[0]} ") if titles else part.name


def member_words(member: PoolDie) -> str:
    part = member.part
    if member.rated is None:
        return f"{part.name} (unrated)"
    steps = f" ({member.rated} {part.steps:+})" if part.steps else ""
    return f"{'' if part.kind == 'loose' else part.name} {member.die}{steps}".lstrip()


def pool_words(pool: Pool) -> str:
    return " + ".join(map(member_words, pool.members))


def working(pool: Pool) -> str:
    faces = iter(pool.faces)
    terms = (member_words(each) + (f" [{next(faces)}]" if each.die else "") for each in pool.members)
    return f"{' + '.join(terms)} = {pool.total}"


def opposition_words(roll: Roll) -> str:
    if roll.rival:
        return roll.rival.name
    if roll.target is None:
        return ""
    return f"{roll.obstacle}, Target {roll.target}" if roll.obstacle else f"Target {roll.target}"


def purpose_words(purpose: str) -> str:
    return f" ({purpose})" if purpose else ""


def plan_words(roll: Roll) -> str:
    """Both sides' dice, before they are rolled."""
    against = f" against {opposition_words(roll)}" if opposition_words(roll) else ""
    return pool_words(roll.pool) + against + (f": {pool_words(roll.rival)}" if roll.rival else "")


def terms_words(state: State, terms: Terms) -> str:
    """A roll as it was asked for, without its dice. That may be as little as a Target."""
    parts = " + ".join(map(part_words, terms.roller.parts))
    against = f"Target {terms.target}" if terms.target else ""
    if terms.rival:
        rival = state.beings.get(terms.rival.who)
        against = rival.name if rival else " + ".join(map(part_words, terms.rival.parts))
        against += f", Target {rival.target}" if rival and rival.target and not terms.rival.parts else ""
    return f"{parts}{against and f' against {against}'}{purpose_words(terms.purpose)}".lstrip()


def verdict_words(roll: Roll) -> str:
    if roll.outcome == TIE:
        return "a tie, and nothing changes"
    if roll.rival:
        return f"{(roll.pool if roll.outcome == SUCCESS else roll.rival).name} wins"
    return roll.outcome


def result_words(roll: Roll) -> str:
    pool = roll.pool
    against = opposition_words(roll) + (f"'s {roll.rival.total}" if roll.rival else "")
    trait = f" on {pool.trait}" if pool.trait else ""
    ruled = ", by the GM's ruling" if roll.overruled else ""
    return (
        f"{pool.name} rolls {pool.total}{trait} against {against}{purpose_words(roll.purpose)}: "
        f"{verdict_words(roll)}{ruled}."
    )


def result_working(roll: Roll) -> str:
    return working(roll.pool) + (f", against {working(roll.rival)}" if roll.rival else "")


def natures_words(sheet: Sheet) -> str:
    human = f"Human {sheet.human}" if sheet.human else "no Human Nature"
    return f"{human}, Horrific {sheet.horrific}"


def counter_value(being: Being, name: str) -> str:
    """Now, and after a slash what the sheet says if that differs."""
    now, written = being.counters[name], being.sheet.counters.get(name)
    return f"{now}/{written}" if written and written != now else str(now)


def bond_words(bond: Bond) -> str:
    return f"{bond.name} {bond.die}" + (f": “{bond.sentence}”" if bond.sentence else "")


def tool_words(tool: Tool) -> str:
    return f"{tool.name} {tool.die}" + (f" ({tool.trait})" if tool.trait else "")


def graft_words(graft: Graft) -> str:
    return f"{graft.name} {graft.die} ({graft.size.title()})"


def summary_words(being: Being) -> str:
    target = [f"Target {being.target}"] if being.target else []
    counters = [f"{name} {counter_value(being, name)}" for name in being.counters]
    # An obstacle is a Target and no more.
    natures = [] if target and not being.sheet.traits else [natures_words(being.sheet)]
    return ", ".join([*natures, *target, *counters, *(["hidden"] if being.hidden else [])])


def sheet_lines(being: Being) -> list[str]:
    sheet = being.sheet
    traits = ", ".join(f"{name} {sheet.traits[name]}" for name in sheet.best_traits)
    lines = [
        f"{sheet.name}: {sheet.concept}" if sheet.concept else sheet.name,
        summary_words(being),
        f"Traits: {traits or 'none rated'}",
        *(f"Bond: {bond_words(bond)}" for bond in sheet.bonds),
        *(f"Tool: {tool_words(tool)}" for tool in sheet.tools),
        *(f"Graft: {graft_words(graft)}" for graft in sheet.grafts),
    ]
    return [*lines, f"Notes: {sheet.notes}"] if sheet.notes else lines


def trait_list_words(traits: tuple[str, ...]) -> str:
    partial = f" The book has {TRAITS_IN_THE_BOOK}, and Matinee knows only some of their names."
    return f"The Traits at this table: {listed(traits) or 'none'}." + partial * (
        len(traits) < TRAITS_IN_THE_BOOK
    )


def changes_between(old: Sheet, new: Sheet) -> str:
    def entries(sheet: Sheet) -> Iterator[tuple[str, str]]:
        yield "name", f"now called {sheet.name}"
        yield "natures", natures_words(sheet)
        yield from ((f"Trait {name}", f"{name} {die}") for name, die in sheet.traits.items())
        yield from ((f"counter {name}", f"{name} {value}") for name, value in sheet.counters.items())
        yield from ((f"Bond {bond.name}", bond_words(bond)) for bond in sheet.bonds)
        yield from ((f"Tool {tool.name}", tool_words(tool)) for tool in sheet.tools)
        yield from ((f"Graft {graft.name}", graft_words(graft)) for graft in sheet.grafts)

    before, after = dict(entries(old)), dict(entries(new))
    changes = [
        *(words for key, words in after.items() if before.get(key) != words),
        *(f"loses the {key}" for key in before if key not in after),
        *(["a new concept"] if old.concept != new.concept else []),
        *(["new notes"] if old.notes != new.notes else []),
    ]
    return ", ".join(changes) or "put in a new order"
