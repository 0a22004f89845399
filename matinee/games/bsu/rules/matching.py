"""How many dice an action has, and the matching sets in them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from matinee.games.bsu.state import DRAMA, OUTCOMES, Action, Faces, Match, State

PERSONAL_DICE = 2
FEWEST_DRAMA_DICE, MOST_DRAMA_DICE = 3, 5
DOUBLE, TRIPS, QUADS, FULL_SET = 2, 3, 4, 5


# It has no face, because a high die breaks no tie between Failures.
NO_MATCH = Match(1, 0)


def best_match(faces: Iterable[int]) -> Match:
    return _best_of_sorted(tuple(sorted(faces)))


@cache
def _best_of_sorted(faces: Faces) -> Match:
    sets = (Match(min(count, FULL_SET), face) for face, count in Counter(faces).items() if count >= DOUBLE)
    return max(sets, default=NO_MATCH)


def match_named(outcome: str) -> Match:
    """A set that was stated and not rolled, and so has no face."""
    return next(Match(size, 0) for size, name in enumerate(OUTCOMES, start=1) if name == outcome)


def allows_set_piece(drama: Faces) -> bool:
    return best_match(drama).size >= TRIPS


def new_drama_dice(carried: Faces) -> int:
    """How many Drama Dice the next action rolls."""
    return min(1, MOST_DRAMA_DICE - len(carried)) if carried else FEWEST_DRAMA_DICE


def drama_kept(state: State, *, fresh: bool) -> Faces:
    """The Drama Dice that the next action starts with."""
    return () if fresh else state.carried


def succeeds(match: Match) -> bool:
    return match.size >= TRIPS


def with_faces(action: Action, owner: str, faces: Faces) -> Action:
    """With new faces on one pool, and everyone's best set found again."""
    drama = faces if owner == DRAMA else action.drama
    rollers = tuple(
        replace(roller, personal=personal, match=best_match(drama + personal))
        for roller in action.rollers
        for personal in [faces if roller.id == owner else roller.personal]
    )
    return replace(action, drama=drama, rollers=rollers)
