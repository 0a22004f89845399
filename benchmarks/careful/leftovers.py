"""Careful Leftovers: free Grafts always, Bonds kept for the finale, and a new Graft only to save a scene."""

from benchmarks.careful import chance_of
from matinee.games.core.adventure import CLOCK_SIZE, FINAL_ACT
from matinee.games.leftovers.rules.ladder import stepped
from matinee.games.leftovers.rules.solo_scenes import at_the_brink
from tests.support.solo import adventure


def needs_rest(table):
    return any(part.kind == "bond" for part in table.state.trial.spent)


def choose(table, choices):
    now, hero = adventure(table), table.state.party[0].sheet
    finale = now.now.act == FINAL_ACT
    offered = {each.label.split()[0]: each for each in choices}
    if "take" in offered and (finale or not at_the_brink(stepped(hero.horrific, 1))):
        return offered["take"]
    steady, bold = choices[0], offered.get("boldly", choices[0])
    helped = [offered[verb] for verb in ("use", "spend")[: 1 + finale] if verb in offered]
    if helped:
        return max(helped, key=chance_of)
    worth_two = now.progress < CLOCK_SIZE - 1 and chance_of(bold) >= 0.75 * chance_of(steady)
    return bold if worth_two else steady
