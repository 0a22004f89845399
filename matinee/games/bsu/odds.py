"""Exact chances: of an action not yet rolled, of a damage roll, and of each use of a Cliche."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from matinee.games.bsu.cliches import Use, unspent, uses_of
from matinee.games.bsu.matching import DOUBLE, OUTCOMES, PERSONAL_DICE, SIDES, Faces, Match, best_match
from matinee.games.bsu.state import Action, Member, State


@cache
def throws(dice: int) -> list[tuple[Faces, int]]:
    """Each way that dice can fall, order aside, with how many of the ordered ways give it."""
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


@lru_cache(maxsize=64)
def contest_odds(known: Faces, new_drama: int, ours: int, theirs: int) -> dict[str, Fraction]:
    """How an opposed action ends for a side of `ours` characters, before any Cliche."""
    ways = dict.fromkeys(("win", "tie", "lose", "nobody succeeds"), 0)
    for faces, count in throws(new_drama):
        # Once the Drama Dice are down, characters are independent, so a side's best is a power of one's.
        below = 0
        for match, hands in sorted(_matches(known + faces, PERSONAL_DICE).items()):
            us, them = ((below + hands) ** size - below**size for size in (ours, theirs))
            ends = {"win": us * below**theirs, "tie": us * them, "lose": them * below**ours}
            for end, number in ends.items():
                ways[end if match.succeeds else "nobody succeeds"] += count * number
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
    """With no use, the dice as they lie."""
    ways: Counter[Match] = Counter()
    success = tie = defeat = 0
    for after, count in _landings(action, use):
        roller = after.roller(character)
        assert roller is not None
        ours = after.standing(roller)
        theirs = max((each.match for each in after.rollers if each.side != roller.side), default=Match(0, 0))
        good = ours.size >= DOUBLE if action.kind == "damage" else ours.succeeds
        ways[ours] += count
        success += count * (good and ours > theirs)
        tie += count * (good and ours == theirs)
        defeat += count * (theirs.succeeds and theirs > ours)
    total = ways.total()
    return Prospect(Fraction(success, total), Fraction(tie, total), Fraction(defeat, total), _chart(ways))


def helping_uses(action: Action, member: Member) -> list[Use]:
    return list(uses_of(action, member, ("personal", "up", "down", "drama")))


def ranked_uses(action: Action, character: str, uses: Sequence[Use]) -> list[Use]:
    """The best for this character first. Among equals, the one that disturbs the fewest dice."""
    return sorted(
        uses, key=lambda use: (prospect(action, character, use).merit, -len(use.dice)), reverse=True
    )


def advice(state: State, action: Action, member: Member) -> list[Use]:
    """What a character could still do, best first: their own Cliches, and hindering their opponents."""
    roller = action.roller(member.id)
    assert roller is not None
    uses = helping_uses(action, member) if unspent(state, member, hindering=False) else []
    for rival in (state.cast[each.id] for each in action.rollers if each.side != roller.side):
        if unspent(state, rival, hindering=True) and not rival.dead:
            uses += uses_of(action, rival, ["hinder"])
    return ranked_uses(action, member.id, uses)
