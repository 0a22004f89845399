"""In a solo scene: which Ratings serve, and what a roll comes to. These rules are ours."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.rulebook import shipped
from matinee.games.core.view import View
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.junctures import telling_blow_of
from matinee.games.scattershot.rules.random_sheets import FIGHT, kinds_suiting
from matinee.games.scattershot.sheet import MEDIAN, RANK_BASES, Ability, Rated, Sheet, Stat
from matinee.games.scattershot.state import Character, Modifier, Result, Side, State
from matinee.text import fold

# Residual modifiers: from each concession, from a Telling Blow or a lost fight, and from a sale.
STRAIN, HURT, OPENING = "Strain", "Hurt", "Opening"
FLOURISH = Modifier("flourish", -2)
DISADVANTAGE = -2
# A hero who is this Hurt does not survive a lost fight.
MORTAL_HURT = -3
_POOR_FIT, _SEEN_IT = Modifier("poor fit", -2), Modifier("seen it", -6)
_SUPERPOWER_SURPRISE, _FREE_SKILL_SURPRISE = 6, 3


class Stunt(Struct, frozen=True, forbid_unknown_fields=True):
    dare: str
    won: str
    lost: str


class Trouble(Struct, frozen=True, forbid_unknown_fields=True):
    """The words for one kind of scene."""

    disadvantage: str
    steady: tuple[str, ...]
    concessions: tuple[str, ...]
    gains: tuple[str, ...]
    setbacks: tuple[str, ...]
    turning_points: tuple[str, ...]
    mistakes: tuple[str, ...]
    stunts: tuple[Stunt, ...]


@cache
def troubles() -> dict[str, Trouble]:
    return shipped("scattershot", "troubles.toml", dict[str, Trouble])


def foe_in(state: State) -> Character | None:
    return next(iter(state.npcs), None)


def surprise_of(rated: Rated | None) -> int:
    """What a superpower or a Free skill adds, once an adventure. Anything else is no trick."""
    if not isinstance(rated, Ability) or rated.default:
        return 0
    if rated.rank == "free":
        return _FREE_SKILL_SURPRISE
    return _SUPERPOWER_SURPRISE if rated.base <= RANK_BASES["incredible"] else 0


def _suits(sheet: Sheet, rated: Rated | None, kind: str) -> bool:
    """A Rating whose name we do not know is taken to suit anything."""
    if rated is None or surprise_of(rated):
        return False
    known = kinds_suiting(rated.name)
    if any(script.art == rated.name for script in sheet.scripts):
        known |= {FIGHT}
    return kind in known or not known


def mainstays(sheet: Sheet, kind: str) -> list[Rated]:
    """The Ratings to use in this kind of scene, best first. With nothing else, it is the human median."""
    plain = sorted((each for each in sheet.ratings if not surprise_of(each)), key=lambda each: -each.rating)
    suited = [each for each in plain if _suits(sheet, each, kind)]
    if suited and suited[0].rating >= plain[0].rating + _POOR_FIT.amount:
        return suited
    return plain[:1] or [Stat("", MEDIAN)]


def strength_in(sheet: Sheet, kind: str) -> int:
    best = mainstays(sheet, kind)[0]
    return best.rating + (0 if _suits(sheet, best, kind) else _POOR_FIT.amount)


def circumstances(hero: Character, kind: str, ability: str, script: str = "") -> tuple[Modifier, ...]:
    """What counts for or against the hero's use of a Rating in this kind of scene."""
    rated, flaw = hero.sheet.rated(ability), troubles()[kind].disadvantage
    modifiers = [Modifier(flaw, DISADVANTAGE)] if has_disadvantage(hero, flaw) else []
    if surprise_of(rated) and ability not in hero.spent:
        modifiers.append(Modifier("surprise", surprise_of(rated)))
    elif not _suits(hero.sheet, rated, kind):
        modifiers.append(_POOR_FIT)
    return (*modifiers, *([_SEEN_IT] if script in hero.spent else []))


def has_disadvantage(hero: Character, name: str) -> bool:
    return fold(name) in map(fold, hero.sheet.disadvantages)


def resistance(hero: Character, foe: Character, kind: str, ability: str, script: str = "") -> Use:
    """The circumstances go on the foe's side, so that they count in a typed roll too."""
    modifiers = (replace(each, amount=-each.amount) for each in circumstances(hero, kind, ability, script))
    return Use(foe.id, rating=foe.sheet.rating, modifiers=tuple(modifiers))


def side_for(result: Result, hero: str) -> Side | None:
    return result.actor if result.actor.character == hero else result.resistor


def is_flourish(result: Result, hero: str) -> bool:
    side = side_for(result, hero)
    return side is not None and any(
        fold(each.name) == FLOURISH.name and each.amount <= FLOURISH.amount for each in side.modifiers
    )


def is_pressed(result: Result, hero: str) -> bool:
    """Whether the hero acted with the help of what a sale had bought."""
    theirs = result.resistor.carried if result.resistor else ()
    helped = any(each.amount > 0 for each in result.actor.carried) or any(each.amount < 0 for each in theirs)
    return result.actor.character == hero and helped


def blow_unpaid(result: Result, hero: str) -> bool:
    """Whether it is a Telling Blow for which the hero has taken neither Hurt nor a Disadvantage."""
    blow = telling_blow_of(result)
    return blow is not None and blow.character == hero and not (result.settled or result.secret)


def blow_to_pay(view: View[State]) -> Result | None:
    adventure, results = view.desk.adventure, view.game.results
    due = adventure and adventure.now and results and blow_unpaid(results[-1], adventure.hero)
    return results[-1] if due else None


def stunt_on_offer(view: View[State]) -> Stunt:
    """It changes whenever a clock moves, and one that has been told waits until the others have."""
    adventure = view.desk.adventure
    assert adventure and adventure.now
    stunts = view.desk.career.freshest(troubles()[adventure.now.kind].stunts, lambda each: each.dare)
    return stunts[(view.desk.scene_number + adventure.progress + adventure.trouble) % len(stunts)]
