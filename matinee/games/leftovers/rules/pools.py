"""Building a pool from a sheet, and rolling it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.core.chance import Chance
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.rules.ladder import MOST_STEPS, all_sides, read_rating, stepped
from matinee.games.leftovers.sheet import HORRIFIC, HUMAN, LADDER, Die
from matinee.games.leftovers.state import (
    FAILURE,
    SUCCESS,
    TIE,
    Character,
    Part,
    PartKind,
    Pool,
    PoolDie,
    Roll,
    Side,
    State,
    Terms,
)
from matinee.text import fold, listed, shortened

MOST_DICE = 24
LOWEST_TARGET, HIGHEST_TARGET = 1, 999
# What a pool of loose dice is called when it is nobody's.
LOOSE_ROLLER, LOOSE_RIVAL = "The GM", "the opposition"
# A pool has exactly one of each of these.
SINGLE: tuple[PartKind, ...] = ("trait", "nature")


class Source(NamedTuple):
    """Something on a sheet that can join a pool."""

    kind: PartKind
    name: str
    die: Die | None
    about: str = ""


def sources_of(character: Character, table_traits: Sequence[str]) -> list[Source]:
    sheet = character.sheet
    return [
        *(Source("trait", name, sheet.traits[name]) for name in sheet.best_traits),
        *(Source("trait", name, None) for name in table_traits if sheet.rating(name) is None),
        *(Source("nature", name, die) for name, die in sheet.natures.items()),
        *(Source("bond", bond.name, bond.die, bond.sentence) for bond in sheet.bonds),
        *(
            Source("tool", tool.name, tool.die, f"A Tool for {tool.trait or 'any Trait'}")
            for tool in sheet.tools
        ),
        *(Source("graft", each.name, each.die, f"A {each.size.title()} Graft") for each in sheet.grafts),
    ]


def named(parts: Sequence[Part], kind: PartKind) -> list[Part]:
    return [part for part in parts if part.kind == kind]


def merged(earlier: Sequence[Part], later: Sequence[Part]) -> tuple[Part, ...]:
    """The later parts added to the earlier. A Trait or Nature replaces the last, and steps are netted."""
    steps: dict[tuple[str, str], int] = {
        (part.kind, part.name): part.steps for part in earlier if part.kind != "loose"
    }
    again = {(part.kind, part.name) for part in later if part.kind != "loose"}
    kept = (
        part
        for part in earlier
        if (part.kind, part.name) not in again and not (part.kind in SINGLE and named(later, part.kind))
    )
    return (
        *kept,
        *(replace(part, steps=part.steps + steps.get((part.kind, part.name), 0)) for part in later),
    )


def suggested_nature(character: Character, parts: Sequence[Part]) -> str:
    """Horrific when a Graft is used. Otherwise a survivor is Human, and a threat whichever is stronger."""
    human, horrific = character.sheet.human, character.sheet.horrific
    if human is None or named(parts, "graft"):
        return HORRIFIC
    return HORRIFIC if character.npc and LADDER.index(horrific) >= LADDER.index(human) else HUMAN


def suggested_trait(character: Character, answering: str = "") -> str:
    """A survivor answers a Trait with the same one. A threat that lacks it uses its best."""
    if answering and (not character.npc or character.sheet.rating(answering)):
        return answering
    return next(iter(character.sheet.best_traits), "") if character.npc else ""


def pool_of(state: State, side: Side, loose_name: str = LOOSE_ROLLER, answering: str = "") -> Pool:
    """One Trait die, one Nature die, and whatever else was named, each once."""
    character, parts = state.characters.get(side.who), list(side.parts)
    if side.who and character is None:
        raise Illegal("Someone in that roll is no longer on the table.")
    if character and not named(parts, "trait"):
        if trait := suggested_trait(character, answering):
            parts.append(Part("trait", trait))
        elif not character.npc:
            raise Illegal(f"Which Trait does {character.name} use? Every roll has one.")
    if character and not named(parts, "nature"):
        parts.append(Part("nature", suggested_nature(character, parts)))
    check_parts(parts)
    sources = sources_of(character, state.traits) if character else []
    # Real dice are typed in this order: the Trait, the Nature, then the rest as they were named.
    parts.sort(key=lambda part: (part.kind != "trait", part.kind != "nature"))
    members = [_member(part, sources, character) for part in parts]
    if not members:
        raise Illegal("Name who rolls, or give dice such as d8 d6.")
    return Pool(character.name if character else loose_name, tuple(members))


def check_parts(parts: Sequence[Part]) -> None:
    if len(parts) > MOST_DICE:
        raise Illegal(f"That pool has {len(parts)} dice, and the limit is {MOST_DICE}.")
    for at, part in enumerate(parts):
        if abs(part.steps) > MOST_STEPS:
            raise Illegal(f"Steps run from -{MOST_STEPS} to +{MOST_STEPS}, not {part.steps:+}.")
        if part.kind != "loose" and any(each.name == part.name for each in named(parts[:at], part.kind)):
            raise Illegal(f"{part.name} is named twice, and joins a roll only once.")
    for kind in SINGLE:
        if len(found := named(parts, kind)) > 1:
            raise Illegal(
                f"A roll has one {kind.title()} die: {listed((each.name for each in found), 'or')}."
            )


def pool_die(part: Part, rated: Die | None) -> PoolDie:
    return PoolDie(part, rated, stepped(rated, part.steps) if rated else None)


def _member(part: Part, sources: Sequence[Source], character: Character | None) -> PoolDie:
    if part.kind == "loose":
        return pool_die(part, read_rating(part.name))
    for source in sources:
        if (source.kind, fold(source.name)) == (part.kind, fold(part.name)):
            return pool_die(replace(part, name=source.name), source.die)
    if character and part.kind == "trait":
        return pool_die(part, None)
    owner = character.name if character else "A pool of loose dice"
    raise Illegal(f"{owner} has no {part.kind.title()} called “{shortened(part.name)}”.")


def planned(state: State, terms: Terms) -> Roll:
    """The dice that these terms would put on the table now."""
    pool = pool_of(state, terms.roller)
    if terms.rival is None:
        return Roll(pool, terms.target, purpose=terms.purpose)
    rival = state.characters.get(terms.rival.who)
    if rival and rival.id == terms.roller.who:
        raise Illegal(f"{rival.name} cannot be on both sides of a contest.")
    if rival and rival.target and not terms.rival.parts:
        return Roll(pool, rival.target, rival.name, purpose=terms.purpose)
    return Roll(pool, rival=pool_of(state, terms.rival, LOOSE_RIVAL, pool.trait), purpose=terms.purpose)


def cautions(character: Character | None, pool: Pool) -> list[str]:
    """What the GM may want to query in a pool. None of it stops the roll."""
    if character is None:
        return []
    used = {part.name for part in named(pool.parts, "tool")}
    found = [
        f"{tool.name} usually goes with {tool.trait}, not {pool.trait}."
        for tool in character.sheet.tools
        if tool.name in used and tool.trait and pool.trait and fold(tool.trait) != fold(pool.trait)
    ]
    if named(pool.parts, "graft") and named(pool.parts, "nature")[0].name == HUMAN:
        found.append("Using a Graft suggests the Horrific Nature.")
    if any(member.rated is None for member in pool.members):
        found.append(f"{character.name} has no die in {pool.trait}, so it adds none.")
    return found


def thrown(pool: Pool, chance: Chance, why: str) -> Pool:
    return replace(pool, faces=chance.dice(all_sides(pool.dice), why))


def outcome_of(roll: Roll) -> str:
    """Meeting a Target succeeds. In a contest the higher total wins."""
    if roll.rival is None:
        assert roll.target is not None, "a roll has a Target or a rival"
        return SUCCESS if roll.pool.total >= roll.target else FAILURE
    lead = roll.pool.total - roll.rival.total
    return TIE if lead == 0 else SUCCESS if lead > 0 else FAILURE
