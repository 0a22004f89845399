"""Exact chances: of an action not yet rolled, of each use of a Cliche, and of a duel."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from matinee.games.bsu.rules.cliches import Use, obvious_dice, unspent, uses_of
from matinee.games.bsu.rules.damage import resists
from matinee.games.bsu.rules.matching import (
    FEWEST_DRAMA_DICE,
    PERSONAL_DICE,
    best_match,
    new_drama_dice,
    succeeds,
)
from matinee.games.bsu.rules.sides import standing_of
from matinee.games.bsu.state import OUTCOMES, SIDES, Action, Character, Faces, Match, State

# Past this, one more Cliche hardly moves a duel's odds.
_MOST_REROLLS = 12


@cache
def throws(dice: int) -> list[tuple[Faces, int]]:
    """Each combination of faces, with the number of ordered rolls that give it."""
    return [
        (faces, factorial(dice) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, SIDES + 1), dice)
    ]


def _matches(known: Faces, dice: int) -> Counter[Match]:
    ways: Counter[Match] = Counter()
    for faces, count in throws(dice):
        ways[best_match(known + faces)] += count
    return ways


def _chart(ways: Counter[Match]) -> dict[str, Fraction]:
    return {
        outcome: Fraction(
            sum(count for match, count in ways.items() if match.outcome == outcome), ways.total()
        )
        for outcome in OUTCOMES
    }


def chart_odds(known: Faces, dice: int) -> dict[str, Fraction]:
    """One character's chances before any Cliche, with `dice` still to roll beside the `known` faces."""
    return _chart(_matches(known, dice))


def opening_odds(kept: Faces) -> dict[str, Fraction]:
    """One character's chances in an action that keeps these Drama Dice."""
    return chart_odds(kept, new_drama_dice(kept) + PERSONAL_DICE)


@lru_cache(maxsize=64)
def contest_odds(known: Faces, new_drama: int, ours: int, theirs: int) -> dict[str, Fraction]:
    """How an opposed action ends for a side of `ours` characters, before any Cliche."""
    ways = dict.fromkeys(("win", "tie", "lose", "nobody succeeds"), 0)
    for faces, count in throws(new_drama):
        # Given the Drama Dice, characters are independent, so a side's odds come from one character's raised
        # to a power.
        below = 0
        for match, hands in sorted(_matches(known + faces, PERSONAL_DICE).items()):
            us, them = ((below + hands) ** size - below**size for size in (ours, theirs))
            ends = {"win": us * below**theirs, "tie": us * them, "lose": them * below**ours}
            for end, number in ends.items():
                ways[end if succeeds(match) else "nobody succeeds"] += count * number
            below += hands
    return {end: Fraction(count, sum(ways.values())) for end, count in ways.items()}


class Prospect(NamedTuple):
    """A character's chances if the action ended straight after one use of a Cliche."""

    # Succeeding outright, or in a damage roll coming to no harm.
    success: Fraction
    # Sharing the lead with a set that succeeds, which the Director then settles.
    tie: Fraction
    # The other side succeeding outright.
    defeat: Fraction
    chart: dict[str, Fraction]

    @property
    def merit(self) -> tuple[Fraction, ...]:
        """What advice ranks by. A tie counts as half a success."""
        size = sum((chance * rank for rank, chance in enumerate(self.chart.values())), Fraction())
        return self.success + self.tie / 2, -self.defeat, size


def _landings(action: Action, use: Use | None) -> Iterable[tuple[Action, int]]:
    if use is None:
        return [(action, 1)]
    if use.step:
        return [(use.landing(action, (use.faces(action)[0] + use.step,)), 1)]
    return ((use.landing(action, faces), count) for faces, count in throws(len(use.dice)))


@lru_cache(maxsize=512)
def prospect(action: Action, character: str, use: Use | None = None) -> Prospect:
    """With no Cliche played, the chances for the dice as they are."""
    ways: Counter[Match] = Counter()
    success = tie = defeat = 0
    for after, count in _landings(action, use):
        roller = after.roller(character)
        assert roller is not None
        ours = standing_of(after, roller)
        theirs = max((each.match for each in after.rollers if each.side != roller.side), default=Match(0, 0))
        good = resists(ours) if action.kind == "damage" else succeeds(ours)
        ways[ours] += count
        success += count * (good and ours > theirs)
        tie += count * (good and ours == theirs)
        defeat += count * (succeeds(theirs) and theirs > ours)
    total = ways.total()
    return Prospect(Fraction(success, total), Fraction(tie, total), Fraction(defeat, total), _chart(ways))


def helping_uses(action: Action, character: Character) -> list[Use]:
    return list(uses_of(action, character, ("personal", "up", "down", "drama")))


def ranked_uses(action: Action, character: str, uses: Sequence[Use]) -> list[Use]:
    """The best for this character first. Among equals, the one that disturbs the fewest dice."""
    return sorted(
        uses, key=lambda use: (prospect(action, character, use).merit, -len(use.dice)), reverse=True
    )


def best_help(action: Action, character: Character) -> Use:
    return ranked_uses(action, character.id, helping_uses(action, character))[0]


def usual_use(action: Action, character: Character, *, hindering: bool) -> Use | None:
    """Rerolling the obvious Personal Dice, or with none the best use. None for someone not in the action."""
    roller = action.roller(character.id)
    if roller is None:
        return None
    dice = obvious_dice(roller, hindering=hindering)
    return (
        Use(character.id, "hinder" if hindering else "personal", dice)
        if dice
        else best_help(action, character)
    )


def best_hindrance(action: Action, character: Character, *, own: bool) -> Use:
    """One hinders an opponent to hurt them, but one's own character only to shed Karma."""
    return ranked_uses(action, character.id, list(uses_of(action, character, ["hinder"])))[0 if own else -1]


def improves(action: Action, character: str, use: Use) -> bool:
    return prospect(action, character, use).merit > prospect(action, character).merit


def advice(state: State, action: Action, character: Character) -> list[Use]:
    """What a character could still do, best first: their own Cliches, and hindering their opponents."""
    roller = action.roller(character.id)
    assert roller is not None
    uses = helping_uses(action, character) if unspent(state, character, hindering=False) else []
    for rival in (state.characters[each.id] for each in action.rollers if each.side != roller.side):
        if unspent(state, rival, hindering=True) and not rival.dead:
            uses += uses_of(action, rival, ["hinder"])
    return ranked_uses(action, character.id, uses)


@cache
def hands_after(drama: Faces, rerolls: int, *, in_the_set: bool = False) -> Counter[Faces]:
    """The ways to each pair of Personal Dice, after so many rerolls of those outside the set, or in it."""
    if not rerolls:
        return Counter(dict(throws(PERSONAL_DICE)))
    ways: Counter[Faces] = Counter()
    for hand, count in hands_after(drama, rerolls - 1, in_the_set=in_the_set).items():
        face = best_match(drama + hand).face
        kept = tuple(each for each in hand if (each == face) != in_the_set)
        for faces, number in throws(PERSONAL_DICE - len(kept)):
            # A kept die counts as six rolls, so that every hand has the same weight.
            ways[tuple(sorted(kept + faces))] += count * number * SIDES ** len(kept)
    return ways


@cache
def sets_after(drama: Faces, rerolls: int) -> Counter[Match]:
    ways: Counter[Match] = Counter()
    for hand, count in hands_after(drama, rerolls).items():
        ways[best_match(drama + hand)] += count
    return ways


@cache
def duel_chance(hero: int, foes: tuple[int, ...]) -> Fraction:
    """How often the hero wins, of the opening actions that one side wins.

    Each number is how many Cliches someone has, and all go on rerolling Personal Dice outside the set.
    """
    won = lost = 0
    for drama, count in throws(FEWEST_DRAMA_DICE):
        ours = sets_after(drama, min(hero, _MOST_REROLLS))
        theirs = Counter({Match(0, 0): 1})
        for foe in foes:
            before, theirs = theirs, Counter()
            for (best, ways), (match, more) in product(before.items(), sets_after(drama, foe).items()):
                theirs[max(best, match)] += ways * more
        for (mine, ways), (other, more) in product(ours.items(), theirs.items()):
            won += count * ways * more * (succeeds(mine) and mine > other)
            lost += count * ways * more * (succeeds(other) and other > mine)
    return Fraction(won, won + lost)
