"""How a careful player chooses. Each game has a `choose` for its scenes; the ways on are chosen here."""

import re
from importlib import import_module

from tests.support.solo import adventure

# Points of chance that a careful player would give up to take a way of this kind.
_WORTH = {"favour": 30, "feud": 10, "thread": 10, "press": 4}


def chance_of(choice):
    """The percentage that a choice shows."""
    shown = re.search(r"([\d.]+)%", choice.label)
    return float(shown[1]) if shown else 0


def careful_choice(table, choices):
    now = adventure(table)
    game = import_module(f"benchmarks.careful.{table.ledger.rules.key}")
    if len(choices) == 1:
        return choices[0]
    if not now.ways:
        return game.choose(table, choices)
    # Time to spare, if every lead that is missing were won at the first try.
    spare = now.clock_size - now.clock - (now.leads_needed - now.leads) - 1

    def worth(offer):
        way, choice = offer
        if way.purpose == "rest":
            return 100 if spare >= 1 and game.needs_rest(table) else -100
        if way.purpose in ("lead", "press", "finale"):
            return chance_of(choice) + _WORTH.get(way.purpose, 0)
        return chance_of(choice) + _WORTH[way.purpose] - 10 if spare >= 2 else -100

    return max(zip(now.ways, choices, strict=True), key=worth)[1]
