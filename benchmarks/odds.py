"""Bust's odds against icepool, from cold, on the worst hand that the book suggests.

Run with `python benchmarks/odds.py`, after `pip install -e .[bench]`. Each attempt is a new process, and
imports are not timed. It exits 1 if the answers differ or Matinee is less than 50 times as fast.
"""

import json
import subprocess
import sys
import time
from fractions import Fraction
from math import comb

import icepool

from matinee.games.bust.odds import odds
from matinee.games.bust.rules.hand import outcome_of
from matinee.games.bust.state.hand import JACK, OUTCOMES, Terms

WORST = Terms(13, traits=18, tricks=3, aces_to=3, explode_from=JACK)
LEAST_RATIO = 50
ATTEMPTS = 15


def with_matinee():
    return odds(WORST)


def with_icepool():
    """The quickest way found to ask icepool. A MultisetEvaluator over the whole hand is five times slower."""
    plain = icepool.Deck(dict.fromkeys(range(4, 11), 4))
    courts = icepool.Deck(dict.fromkeys(range(11, 14), 4))
    # The court cards before the 13th of the other 40 cards, and the Aces, 2s and 3s among those 13.
    explosions = icepool.Die({drawn: comb(12 + drawn, drawn) * comb(39 - drawn, 27) for drawn in range(13)})
    dealt_aces = icepool.Deck({0: 28, 1: 12}).deal(13).sum()

    def kept(deck, dealt, aced):
        return deck.deal(dealt).lowest(dealt - aced).sum() if dealt > aced else icepool.Die([0])

    def total(drawn, aces):
        aced = aces + WORST.tricks
        return kept(courts, drawn, aced) + kept(plain, 13 - aces, max(aced - drawn, 0))

    outcomes = icepool.map(total, explosions, dealt_aces).map(lambda cards: outcome_of(WORST, cards))
    return {outcome: Fraction(outcomes.quantity(outcome), outcomes.denominator()) for outcome in OUTCOMES}


CONTENDERS = {"Matinee": with_matinee, "icepool": with_icepool}


def attempt(name):
    started = time.process_time()
    answer = CONTENDERS[name]()
    print(json.dumps([time.process_time() - started, {key: str(value) for key, value in answer.items()}]))


def main():
    attempts = {name: [] for name in CONTENDERS}
    for _ in range(ATTEMPTS):
        for name in CONTENDERS:
            attempts[name].append(json.loads(subprocess.check_output([sys.executable, __file__, name])))
    (ours, our_answer), (theirs, their_answer) = (
        min(runs, key=lambda run: run[0]) for runs in attempts.values()
    )
    print(f"Matinee {ours * 1000:.1f} ms, icepool {icepool.__version__} {theirs * 1000:.1f} ms")
    agree = our_answer == their_answer
    print(f"{theirs / ours:.0f} times as fast; the answers {'agree' if agree else 'DIFFER'}")
    return 0 if agree and theirs / ours >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(attempt(sys.argv[1]) if sys.argv[1:] else main())
