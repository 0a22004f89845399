"""A challenge that someone alone sets for their own hero."""

from fractions import Fraction
from typing import Annotated

from matinee.commands.moves.solo.house import NOT_SOLO, as_house
from matinee.games.core.adventure_events import Tried
from matinee.games.core.kinds import Context, Name, Option, Pick, Words
from matinee.games.core.moves import Arg, Move
from matinee.games.core.odds import percent
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, solo_of
from matinee.games.core.story_tables import story_tables
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

DIFFICULTIES = {"easy": 85, "fair": 65, "hard": 45, "desperate": 25}


def _troubles(context: Context) -> list[Option]:
    return [Option(word, word) for word in story_tables(context.view.rules.key).troubles]


TROUBLE = Pick("kind of trouble", _troubles, "KIND")


class Try(Move, frozen=True):
    """Playing alone, set yourself a challenge of one roll or hand."""

    word = "try"
    example = "/try Pick the lock odds hard"
    draws = True
    deed: Annotated[str, Arg(Name("DEED", 200), "what your hero tries")]
    odds: Annotated[str, Arg(Words("difficulty", DIFFICULTIES), "about 85, 65, 45 or 25%", key="odds")] = (
        "fair"
    )
    kind: Annotated[str, Arg(TROUBLE, "the kind of trouble; with none, your strongest", key="kind")] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        if adventure is None:
            return f"{NOT_SOLO} A GM has /match."
        return None if any(each.id == adventure.hero for each in view.cast) else "There is no hero to try it."

    def decide(self, turn: Turn) -> None:
        adventure, troubles = adventure_in(turn), story_tables(turn.rules.key).troubles
        kind, wanted = self.kind and troubles[self.kind].kind, Fraction(DIFFICULTIES[self.odds], 100)
        with as_house(turn):
            succeeded, chance, working = solo_of(turn.rules.key).attempt(turn, adventure.hero, kind, wanted)
        verdict = "success" if succeeded else "failure"
        text = f"{adventure.hero_name} tries “{self.deed}” at {percent(chance)}: {verdict}."
        turn.emit(Tried(text, working, "good" if succeeded else "bad"), EVERYONE)
