"""A character as its player wrote it, apart from its state in play."""

from msgspec import Struct

from matinee.games.core.game_state import BaseSheet

LEAD_STARS, MOST_STARS = 3, 4
STAR_MEANINGS = (
    "a face in the crowd",
    "we hear their name",
    "we learn something personal",
    "a hero or the main villain",
    "back for the sequel",
)

# Limits on size, far above any real character.
MOST_CLICHES = 24
MOST_TOOLS = 24
LONGEST_CLICHE = 80
LONGEST_NOTES = 10_000


class Tool(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    cliches: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.cliches)})" if self.cliches else self.name


class Sheet(BaseSheet, frozen=True):
    role: str
    stars: int = LEAD_STARS
    actor: str = ""
    cliches: tuple[str, ...] = ()
    tools: tuple[Tool, ...] = ()
    notes: str = ""


GUIDE = """
A character for Blowing Stuff Up. Only the name and the role are needed.
role: their job in the story. It works as a Cliche.
stars: 0 to 4. A hero has 3, and the fourth comes with a sequel.
cliches: short phrases, one for each star. A weakness is useful too.
tools: each has a name, and may have cliches of its own.
"""
