"""The games that Matinee has. A game's own modules load only when it is played."""

from typing import NamedTuple


class Listing(NamedTuple):
    key: str
    title: str
    pitch: str
    credit: str
    # Whether `matinee roll` and `matinee odds` have anything to resolve.
    rolls: bool = True
    # Whether it has `solo.py` and `data/story.toml`.
    solo: bool = True
    # In a game whose setup is part of the play: what it holds, and what a ready-made table skips to.
    setup: str = ""
    ready_made: str = ""


GAMES = {
    listing.key: listing
    for listing in (
        Listing(
            "bust",
            "Bust",
            "Action on the turn of a card. Stay under 21.",
            "Bust: Explosive Roleplaying, by Jonathan Ridd (Cold Blooded Games, 2006)",
        ),
        Listing(
            "bulletin",
            "Admiral Bulletin",
            "Write a pulp novel together, a breath at a time.",
            "Admiral Bulletin, by Matthew Rasmussen (The Space Toast Pages, CC BY-NC 3.0)",
            rolls=False,
            setup="Half the fun: choose Themes and a title, write secret Locations, and plot the Chapters.",
            ready_made="Matinee picks pen names, a title and the Locations, and you start at Chapter 1.",
        ),
        Listing(
            "bsu",
            "Blowing Stuff Up",
            "Matching dice, shameless cliches, large fireballs.",
            "Blowing Stuff Up, by SuperSooga (The Forge, 2007)",
        ),
        Listing(
            "leftovers",
            "Leftovers",
            "Survive the Horrors by becoming a little like them.",
            "Leftovers, by Mike Olson (Game Fu contest edition, 2009)",
        ),
        Listing(
            "scattershot",
            "Scattershot",
            "Any genre on 2d10, with blows that turn the story.",
            "Scattershot, by Fang Langford (The Forge, 2002)",
        ),
    )
}
