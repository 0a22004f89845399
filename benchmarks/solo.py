"""How often solo adventures are won: python -m benchmarks.solo [GAME ...] [--seeds N] [--read N]."""

import argparse
import statistics
from random import Random

from benchmarks.careful import careful_choice
from matinee.commands.moves.solo import ODDS, FoundSolo
from tests.support.solo import ADVENTURE_GAMES, adventure, first_choice, go_to_sequel, play_out, random_choice
from tests.support.tabletop import Tabletop

# Each makes a player for a seed.
PLAYERS = {
    "first": lambda seed: first_choice,
    "careful": lambda seed: careful_choice,
    "random": lambda seed: random_choice(Random(seed)),
}
# The player, the odds, and which of the hero's adventures is counted.
ROWS = {
    "first": ("first", "fair", 1),
    "careful": ("careful", "fair", 1),
    "random": ("random", "fair", 1),
    "gentle": ("first", "gentle", 1),
    "grim": ("first", "grim", 1),
    "sequel": ("first", "fair", 2),
}


def played(game, seed, player, odds, number):
    table, choose = Tabletop(game, solo=FoundSolo(ODDS[odds]), seed=seed), PLAYERS[player](seed)
    decisions = play_out(table, choose)
    for _ in range(number - 1):
        go_to_sequel(table)
        decisions = play_out(table, choose)
    return table, decisions


def report(game, row, seeds):
    ends, decisions = [], []
    for seed in range(seeds):
        table, count = played(game, seed, *ROWS[row])
        ends.append(adventure(table).ends)
        decisions.append(count)
    won, fallen = (sum(each[-1] == end for each in ends) / seeds for end in ("won", "fallen"))
    low, *_, high = statistics.quantiles(decisions, n=10)
    print(
        f"{game:12} {row:8} won {won:4.0%}  fallen {fallen:4.0%}  "
        f"scenes {statistics.mean(map(len, ends)):.1f}  "
        f"decisions {statistics.median(decisions):.0f} (eight in ten from {low:.0f} to {high:.0f})",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=ADVENTURE_GAMES)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS))
    parser.add_argument("--read", type=int, metavar="SEED", help="print two linked adventures instead")
    options = parser.parse_args()
    for game in options.games:
        if options.read is not None:
            print("\n".join(played(game, options.read, "random", "fair", 2)[0].story()))
            continue
        for row in options.rows:
            report(game, row, options.seeds)


if __name__ == "__main__":
    main()
