"""Kills Matinee at random moments of play, and checks that every line it had shown is in the table.

python -m benchmarks.durability [--rounds 200]
"""

import argparse
import asyncio
import os
import random
import tempfile

from tests.support.killing import kill_hosted, kill_on_screen, kill_plain


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    rounds = parser.parse_args().rounds
    for name, kill in (("plain mode", kill_plain), ("full screen", kill_on_screen), ("hosted", kill_hosted)):
        results = [
            await kill(random.Random(number), f"{name} {number // 20}", number) for number in range(rounds)
        ]
        shown, lost = (sum(map(len, column)) for column in zip(*results, strict=True))
        print(f"{name}: {rounds} kills, {shown} lines shown, {lost} lost", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATINEE_HOME"] = home
        asyncio.run(main())
