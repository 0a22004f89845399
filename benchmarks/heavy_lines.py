"""The heaviest lines that a guest can send, and the tables that `hosting.py --heavy` sends them to."""

import random
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.campaign import WORDS, make_campaign
from matinee.games.core.kinds import LONGEST_PROSE
from matinee.storage.new_table import create_table

# About a year of weekly play.
LONG_TABLE = 10_000


class Heavy(NamedTuple):
    what: str
    keys: str
    # Something that is sent to the guest only when the line has done its work.
    answer: str
    opens_a_box: bool = False


def _sent(*lines):
    return "".join(f"\x1b[200~{line}\x1b[201~\r" for line in lines)


def _prose(length, words=WORDS):
    return " ".join(random.Random(length).choices(words, k=length))[:length]


def _page_filling():
    rng = random.Random(1)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(5000)]
    return [f"/page Annals: {_prose(16_600 + part, words)}" for part in range(3)]


def _largest_sheet():
    traits = "".join(f'[[traits]]\nname = "Knack {at}"\nvalue = 2\ngroup = "tag"\n' for at in range(40))
    equipment = ", ".join(f'"{at} {_prose(110)}"' for at in range(60))
    return f'name = "Hoarder"\nnotes = "{_prose(10_000)}"\nequipment = [{equipment}]\n{traits}'


_HAND = "Mara 13 explode 3 points 18"
_GOONS = ", ".join(f'"Goon #{at}"' for at in range(2, 21))
_HOME = "\x1b[H"
LINES = {
    "Long": [
        Heavy("the longest narration", _sent(f"{_prose(LONGEST_PROSE - 6)} Finis"), "Finis"),
        Heavy("the largest sheet", _sent(f"/paste {_largest_sheet()}"), "Hoarder"),
        Heavy("a sheet of open quotes", _sent('/paste notes = "' + '\\"' * 9990), "pasted sheet"),
        Heavy("the most dice", _sent("/dice 20x 5d1000!>2"), "rolls"),
        Heavy("odds of the largest hand", _sent(f"/odds {_HAND}"), "%", True),
        Heavy("the largest hand", _sent(f"/play {_HAND}"), "Mara Voss v"),
        Heavy("/match", _sent("/match Dex with Ogre at 3"), "supposes"),
        Heavy("a search that finds nothing", _sent("/search rope zzz"), "Nothing in the story mentions"),
        Heavy("a search that finds much", _sent("/search e"), "Search", True),
        Heavy("the longest recap", _sent("/recap 500"), "Recap", True),
        Heavy("/previously", _sent("/previously 1"), "So far", True),
        Heavy("filling a page to its limit", _sent(*_page_filling()), "Added to"),
        Heavy("reading that page", _sent("/page Annals"), "Annals", True),
        Heavy("a search of pages", _sent("/pages zzz"), "zzz", True),
        Heavy("/moves", _sent("/moves"), "Moves", True),
        Heavy("the history's first move", _sent("/history") + _HOME, "HISTORY 1 of", True),
        # After any move, a table keeps only its newest 60 in memory.
        Heavy(
            "undoing past a checkpoint",
            _sent("/dice d6", *["/undo"] * 61, "/search zz"),
            "Nothing in the story mentions",
        ),
    ],
    "bsu": [
        Heavy("the most extras", _sent("/extra Goon stars 3 copies 20"), "Enter Goon"),
        Heavy("/match in Blowing Stuff Up", _sent("/match Dash with Ogre at 3"), "Enter Ogre"),
        Heavy("a free-for-all", _sent(f"/action {_GOONS} free-for-all"), "resolve"),
        Heavy("its odds", _sent("/odds"), "%", True),
    ],
    "leftovers": [
        Heavy(
            "/match in Leftovers",
            _sent("/character Zed traits Athletic d12", "/match Zed with Ogre at 3"),
            "appears",
        ),
        Heavy(
            "odds of the largest pools",
            _sent(f"/odds Zed Athletic{', d12' * 20} vs {'d12, ' * 23}d12"),
            "%",
            True,
        ),
    ],
}


def make_tables():
    """Returns their paths by name. The first is where another guest types meanwhile."""
    paths = {"Quiet": create_table("bust", "Quiet", ready=True), "Long": make_campaign("Long", LONG_TABLE)}
    return paths | {game: create_table(game, game, ready=True) for game in LINES if game not in paths}
