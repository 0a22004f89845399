"""Exact chances of a solo action before it is rolled."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from matinee.games.bsu.odds import hands_after, sets_after, throws
from matinee.games.bsu.rules.matching import PERSONAL_DICE, best_match, new_drama_dice, succeeds
from matinee.games.bsu.state import SIDES, Faces

_FACES = range(1, SIDES + 1)
_HANDS = [hand for hand, _ in throws(PERSONAL_DICE)]
_THROWS = SIDES**PERSONAL_DICE


def nudges(drama: Faces) -> Iterator[tuple[int, int, Faces]]:
    """Each nudge as the place of its die and its step, with the dice that it leaves."""
    for at, face in enumerate(drama):
        for step in (1, -1):
            if face + step in _FACES:
                yield at, step, (*drama[:at], face + step, *drama[at + 1 :])


@cache
def _winning_hands(drama: Faces) -> dict[Faces, frozenset[Faces]]:
    """For each hand of the foe's, the hero's hands that succeed and beat it."""
    sets = {hand: best_match(drama + hand) for hand in _HANDS}
    good = {hand: match for hand, match in sets.items() if succeeds(match)}
    return {
        theirs: frozenset(hand for hand, match in good.items() if match > rival)
        for theirs, rival in sets.items()
    }


@cache
def _with_one_cliche(drama: Faces) -> dict[Faces, list[int]]:
    """For each hand of the foe's and each of the hero's, in how many of 36 throws one Cliche wins."""
    nudged = [_winning_hands(tuple(sorted(each))) for _, _, each in nudges(drama)]
    table = {}
    for theirs, winning in _winning_hands(drama).items():
        sure = winning.union(*(each[theirs] for each in nudged))
        keeping = Counter(face for hand in winning for face in set(hand))
        both = keeping.total()
        table[theirs] = [
            _THROWS if hand in sure else max(both, SIDES * keeping[hand[0]], SIDES * keeping[hand[1]])
            for hand in _HANDS
        ]
    return table


@cache
def action_chance(carried: Faces, luck: int, foe_cliches: int, *, with_cliche: bool) -> Fraction:
    """That the hero wins the next action, with at most one Cliche on a nudge or on Personal Dice.

    Before that the foe's Cliches are played, and those of luck, whose number is negative if it is bad.
    """
    won = total = 0
    for new, count in throws(new_drama_dice(carried)):
        drama = tuple(sorted(carried + new))
        ours = hands_after(drama, abs(luck), in_the_set=luck < 0)
        weights = [ours[hand] for hand in _HANDS]
        for theirs, ways in hands_after(drama, foe_cliches).items():
            if with_cliche:
                wins = sum(a * b for a, b in zip(weights, _with_one_cliche(drama)[theirs], strict=True))
            else:
                wins = _THROWS * sum(ours[hand] for hand in _winning_hands(drama)[theirs])
            won += count * ways * wins
            total += count * ways * _THROWS * ours.total()
    return Fraction(won, total)


@cache
def lone_chance(drama_dice: int, rerolls: int) -> Fraction:
    """Of Trips or better with nobody opposing, after rerolling the dice outside the set so many times."""
    ways: Counter[bool] = Counter()
    for drama, count in throws(drama_dice):
        for match, hands in sets_after(drama, rerolls).items():
            ways[succeeds(match)] += count * hands
    return Fraction(ways[True], ways.total())
