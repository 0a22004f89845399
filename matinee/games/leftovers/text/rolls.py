"""Pools and rolls in words."""

from collections.abc import Mapping

from matinee.games.core.story import Tone
from matinee.games.leftovers.sheet import BOND_TITLES
from matinee.games.leftovers.state import (
    FAILURE,
    SUCCESS,
    TIE,
    Part,
    Pool,
    PoolDie,
    Roll,
    State,
    Terms,
)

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
        rival = state.characters.get(terms.rival.who)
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
