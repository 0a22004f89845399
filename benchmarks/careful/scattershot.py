"""Careful Scattershot: the roll likeliest to win the scene, with tricks kept for the finale."""

from functools import cache

from benchmarks.careful import chance_of
from matinee.games.core.adventure import CLOCK_SIZE, FINAL_ACT
from matinee.games.scattershot.moves.bargains import Buy
from matinee.games.scattershot.moves.solo_hero import TakeHurt
from matinee.games.scattershot.rules.solo_scenes import HURT, STRAIN
from tests.support.solo import adventure


def needs_rest(table):
    hero = table.state.party[0]
    return hero.residual(HURT) < 0 or hero.residual(STRAIN) < -1


@cache
def winning(chance, progress, trouble):
    """The chance of the scene, by steady rolls from here on."""
    if progress >= CLOCK_SIZE or trouble >= CLOCK_SIZE:
        return progress >= CLOCK_SIZE
    won, lost = winning(chance, progress + 1, trouble), winning(chance, progress, trouble + 1)
    return chance * won + (1 - chance) * lost


def choose(table, choices):
    now, hero = adventure(table), table.state.party[0]
    finale = now.now.act == FINAL_ACT
    for wanted, worth_it in ((TakeHurt, finale), (Buy, finale or hero.residual(STRAIN) > -2)):
        if any(isinstance(each.answer, wanted) for each in choices):
            return next(each for each in choices if isinstance(each.answer, wanted) == worth_it)
    steady = chance_of(next(each for each in choices if not each.label.startswith("spend"))) / 100

    def worth(choice):
        chance, word = chance_of(choice) / 100, choice.label.split()[0]
        won = winning(steady, now.progress + 1 + (word == "flourish"), now.trouble)
        lost = winning(steady, now.progress, now.trouble + 1 + (word == "press"))
        kept = word == "spend" and not finale and "flurry" not in choice.label
        return chance * won + (1 - chance) * lost - kept

    return max(choices, key=worth)
