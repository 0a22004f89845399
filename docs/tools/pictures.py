"""Plays Matinee by keys and saves its screens as the pictures in docs/pictures. It needs OpenSSH's client.

python -m docs.tools.pictures
"""

import asyncio
import os
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from docs.tools.drawing import animation, picture, screen_of_app, screen_of_terminal
from tests.support.playing import playing, sit
from tests.support.ssh import Guest
from tests.support.walkthrough import followed

PICTURES = Path(__file__).resolve().parents[1] / "pictures"
# Each with a seed whose cards or dice are worth looking at.
WALKTHROUGHS = {"first-evening.md": 2, "first-campaign.md": 1, "first-solo.md": 1}
# Longer than a guest's cards take to turn.
GUEST_SECONDS = 3


def save(name, svg):
    (PICTURES / f"{name}.svg").write_text(svg, encoding="utf-8")


async def photograph(name, person):
    if isinstance(person, Guest):
        await asyncio.sleep(GUEST_SECONDS)
        save(name, picture(screen_of_terminal(person)))
    else:
        await person.settle()
        save(name, picture(screen_of_app(person)))


async def film_a_deal():
    async with playing("bust", name="The Salvage Job", seed=56, animation=True) as gm:
        frames, now = [], 0

        def shoot(seconds):
            frames.append((screen_of_app(gm), seconds))

        await gm.line("/as Mara I duck the boat hook and put my shoulder through his ribs.")
        shoot(1.5)
        await gm.press("c")
        shoot(2)
        # The deal goes by this clock, so a busy machine drops no frame.
        with patch("screens.table.playback.monotonic", lambda: now):
            await gm.press("enter")
            while gm.page.panes.stage.progress < 1:
                shoot(0.15)
                now += 0.1
                await asyncio.sleep(0.3)
                await gm.settle()
        shoot(5)
    save("deal", animation(frames))


async def photograph_the_games():
    async with sit(None, (100, 30)) as home:
        await photograph("home", home)
    async with playing("bust", name="The Salvage Job") as gm:
        await gm.press("c", "ctrl+t")
        await photograph("odds", gm)
    async with playing("bsu", name="Die Harder Still", seed=4) as director:
        await director.press("a", "enter")
        await photograph("bsu", director)
    async with playing("bulletin", name="The Tuesday Circle") as host:
        await host.line("Fog pressed its face to the windows of Eppings on High St.")
        await host.line("Miranda set down the telegram as though it might go off.")
        await photograph("bulletin", host)


async def walk_through(page):
    async with followed(page, WALKTHROUGHS[page], photograph):
        print(f"Followed {page}")


def run_in_a_new_home(job):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["MATINEE_HOME"] = folder
        asyncio.run(job)


if __name__ == "__main__":
    for job in (film_a_deal(), photograph_the_games(), *map(walk_through, WALKTHROUGHS)):
        run_in_a_new_home(job)
