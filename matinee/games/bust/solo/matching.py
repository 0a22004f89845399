"""Making a threat that a character beats about as often as is wanted."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from statistics import mean

from msgspec.structs import replace

from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.rules.random_sheets import ideas
from matinee.games.bust.rules.solo_scenes import fitting_plan
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state.challenge import Challenge, Plan, Stakes
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.hand import Terms
from matinee.games.bust.state.table import State
from matinee.games.core.cards import Card

_MOST_CARDS = 13
_DISTINCTIONS = (0, 1, -1, 2, -2, 3, -3)
# What the cards may come to before a bust. Outside this, a rating would be too small or too large to play.
_LEAST_ROOM, _MOST_ROOM = 21, 42


@lru_cache(maxsize=4096)
def _chance(terms: Terms, seen: tuple[Card, ...]) -> Fraction:
    return chance_to_succeed(odds(terms, seen))


def chance_of(terms: Terms, seen: tuple[Card, ...] = ()) -> Fraction:
    # Points are summed first, so that more hands are found in the cache.
    return _chance(replace(terms, traits=0, flaws=0, adjust=terms.points), seen)


def terms_against(state: State, hero: Character, threat: Threat, plan: Plan) -> Terms:
    supposed = replace(state.with_character(hero), threats={threat.id: threat})
    return bouts(supposed, Challenge(hero.id, Stakes(foes=(threat.id,)), plan))[0].terms


def harder(terms: Terms, cards: int, points: int) -> Terms:
    return replace(terms, cards=terms.cards + cards, adjust=terms.adjust + points)


def nearest(terms: Terms, chance: Fraction, seen: tuple[Card, ...] = ()) -> tuple[int, int]:
    """The cards and the small distinction that bring a hand nearest to a chance."""

    def made(cards: int, points: int) -> Fraction:
        return chance_of(harder(terms, cards, points), seen)

    # Each card lowers the chance, so only the ratings on either side of it can be nearest.
    above = next((cards for cards in range(1, _MOST_CARDS) if made(cards, 0) <= chance), _MOST_CARDS)
    trials = ((cards, points) for points, cards in product(_DISTINCTIONS, (max(above - 1, 1), above)))
    return min(trials, key=lambda trial: abs(made(*trial) - chance))


def nearest_for_anyone(terms: Terms, chance: Fraction) -> tuple[int, int]:
    """The same from a full deck, with as many more points as a very weak or strong hero calls for."""
    room = terms.bust - terms.points
    handicap = room - max(_LEAST_ROOM, min(room, _MOST_ROOM))
    cards, points = nearest(harder(terms, 0, handicap), chance)
    return cards, points + handicap


def _worth(sheet: Sheet, plan: Plan) -> int:
    traits = sum(
        each.value * (each.name in plan.traits) + each.value // 2 * (each.name in plan.halves)
        for each in sheet.traits
    )
    return traits - sum(flaw.value for flaw in sheet.flaws if flaw.name in plan.flaws)


def aptitude(sheet: Sheet, troubles: tuple[str, str]) -> int:
    """The points by which a scene is left easier for suiting the hero, or harder for not."""
    worth = {each: _worth(sheet, fitting_plan(sheet, each)) for each in ideas().trouble}
    lead = mean(worth[each] for each in troubles) - mean(worth.values())
    return max(-max(_DISTINCTIONS), min(round(lead / 2), max(_DISTINCTIONS)))
