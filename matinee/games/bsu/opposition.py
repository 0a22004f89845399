"""Opposition made to a chosen chance, by the exact odds of a plain way of playing Cliches."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from matinee.games.bsu.casting import AddExtra
from matinee.games.bsu.cliches import cliches_of
from matinee.games.bsu.matching import FEWEST_DRAMA_DICE, PERSONAL_DICE, SIDES, Faces, Match, best_match
from matinee.games.bsu.odds import throws
from matinee.games.bsu.sheet import LEAD_STARS
from matinee.games.bsu.state import State
from matinee.games.bsu.stock import stock_for
from matinee.games.core.adventure import SoloScene
from matinee.games.core.turn import Turn

MOST_BACKUP = 3
# Past this, one more Cliche hardly moves the odds.
_MOST_REROLLS = 12
FINAL_ACT = 3


@cache
def _hands(drama: Faces, rerolls: int) -> Counter[Faces]:
    """The ways to each pair of Personal Dice, after rerolling those outside the set this many times."""
    if not rerolls:
        return Counter(dict(throws(PERSONAL_DICE)))
    ways: Counter[Faces] = Counter()
    for hand, count in _hands(drama, rerolls - 1).items():
        face = best_match(drama + hand).face
        kept = tuple(each for each in hand if each == face)
        for faces, number in throws(PERSONAL_DICE - len(kept)):
            # A kept die stands for all six of its falls, so that every hand has the same weight.
            ways[tuple(sorted(kept + faces))] += count * number * SIDES ** len(kept)
    return ways


@cache
def _sets(drama: Faces, rerolls: int) -> Counter[Match]:
    ways: Counter[Match] = Counter()
    for hand, count in _hands(drama, rerolls).items():
        ways[best_match(drama + hand)] += count
    return ways


@cache
def duel_chance(hero: int, foes: tuple[int, ...]) -> Fraction:
    """How often the hero wins, of the opening actions that one side wins.

    Each number is how many Cliches someone has, and all go on rerolling Personal Dice outside the set.
    """
    won = lost = 0
    for drama, count in throws(FEWEST_DRAMA_DICE):
        ours = _sets(drama, min(hero, _MOST_REROLLS))
        theirs = Counter({Match(0, 0): 1})
        for foe in foes:
            before, theirs = theirs, Counter()
            for (best, ways), (match, more) in product(before.items(), _sets(drama, foe).items()):
                theirs[max(best, match)] += ways * more
        for (mine, ways), (other, more) in product(ours.items(), theirs.items()):
            won += count * ways * more * (mine.succeeds and mine > other)
            lost += count * ways * more * (other.succeeds and other > mine)
    return Fraction(won, won + lost)


def face_with(turn: Turn[State], hero: str, episode: SoloScene, wanted: Fraction) -> Fraction:
    """Add the foe and any backup that come nearest to the chance, and return theirs."""
    stock, mine = stock_for(episode.kind), len(cliches_of(turn.state, turn.state.cast[hero]))
    # Everyone has a Role to play, besides their Cliches.
    chances = {
        (cliches, backup): duel_chance(mine, (cliches + 1, *[1] * backup))
        for cliches in range(LEAD_STARS + 1)
        for backup in range(MOST_BACKUP + 1)
    }
    cliches, backup = min(chances, key=lambda each: abs(chances[each] - wanted))
    villain = episode.act == FINAL_ACT
    picked = tuple(turn.chance.rng.sample(stock.cliches, cliches))
    role, stars = ("Main Villain", LEAD_STARS) if villain else (stock.role, cliches)
    # Naming someone who is there already would bring them back as they were, at other odds.
    turn.check_name(episode.foe)
    turn.play(AddExtra(episode.foe, role, stars, picked))
    if backup:
        turn.play(AddExtra("Henchman" if villain else stock.backup, copies=backup))
    return chances[cliches, backup]
