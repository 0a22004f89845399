"""Careful Bust: the approach that suits the steps left, and Aces kept for the finale or a scene in danger."""

from benchmarks.careful import chance_of
from matinee.games.bust.rules.solo_scenes import solo_challenge, steps_left
from matinee.games.bust.solo_prompt import chances_of
from matinee.games.bust.state.hand import level_of
from matinee.games.core.adventure import FINAL_ACT
from tests.support.solo import adventure


def hero_of(table):
    return table.state.characters[adventure(table).hero]


def needs_rest(table):
    return hero_of(table).condition.injury > 1 or hero_of(table).aces < 3


def choose(table, choices):
    challenge, finale = solo_challenge(table.view()), adventure(table).now.act == FINAL_ACT
    to_win, to_lose = steps_left(table.state, challenge)
    offered = {each.label.split()[0].rstrip(":"): each for each in choices}
    at_foe, chance = len(table.state.standing) == 1, chance_of(choices[0])
    if at_foe and chance < (75 if finale else 50):
        for help in ("spell", "Ace", "Joker")[: 2 + finale]:
            if help in offered:
                return offered[help]

    def worth(choice):
        """How much of the way to a win it is likely to leave covered."""
        chances = chances_of(table.state, challenge, choice.answer).items()
        return sum(
            each * min(max(to_lose - level_of(outcome), 0), to_win + to_lose) for outcome, each in chances
        )

    return max(choices[:3], key=worth)
