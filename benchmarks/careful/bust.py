"""Careful Bust: the approach that suits the steps left, and Aces kept for the finale or a scene in danger."""

from functools import cache

from msgspec.structs import replace

from benchmarks.careful import chance_of
from matinee.games.bust.odds import odds
from matinee.games.bust.prompts.solo import chances_of
from matinee.games.bust.rules.solo_scenes import solo_challenge, steps_left
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.hand import Terms, level_of
from matinee.games.core.adventure import FINAL_ACT
from tests.support.solo import adventure

# Nobody creeps through a scene for the sake of a point or two.
_HASTE = {"deal": 0, "zealous": 0.005, "cautious": -0.025}


def needs_rest(table):
    hero = table.state.characters[adventure(table).hero]
    return hero.condition.injury > 1


def outlook(chances, terms, to_win, to_lose):
    """The chance of beating the threat, by a hand with these chances and then plain ones from a full deck."""
    levels = {level_of(outcome): float(each) for outcome, each in chances.items() if level_of(outcome)}
    return sum(each * _after(level, terms, to_win, to_lose) for level, each in levels.items()) / (
        sum(levels.values()) or 1
    )


@cache
def _after(level, terms, to_win, to_lose):
    to_win, to_lose = to_win + min(level, 0), to_lose - max(level, 0)
    if to_win <= 0 or to_lose <= 0:
        return to_win <= 0
    terms = replace(terms, cards=terms.cards + level)
    return outlook(_fresh_odds(terms), terms, to_win, to_lose)


_fresh_odds = cache(odds)


def choose(table, choices):
    challenge, state = solo_challenge(table.view()), table.state
    offered = {each.label.split()[0].rstrip(":"): each for each in choices}
    at_foe, finale = len(state.standing) == 1, adventure(table).now.act == FINAL_ACT
    if finale and at_foe and choices[0] is not offered["deal"]:
        return choices[0]
    if at_foe and chance_of(offered["deal"]) < (60 if finale else 66):
        for name in ("spell", "Ace", "Joker")[: 2 + finale]:
            if name in offered:
                return offered[name]
    terms = bouts(state, challenge)[0].terms
    plain = Terms(terms.cards, terms.bust, adjust=terms.points, explode_from=terms.explode_from)

    def worth(name):
        chances = chances_of(state, challenge, offered[name].answer)
        return outlook(chances, plain, *steps_left(state, challenge.character)) + _HASTE[name]

    return offered[max(_HASTE, key=worth)]
