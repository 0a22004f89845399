"""Help with what happens next, for a GM or someone alone: a yes/no oracle, prompts and fair opposition."""

import re
from fractions import Fraction
from typing import Annotated, ClassVar

from matinee.commands.moves.people import nobody_else
from matinee.commands.moves.solo.consequences import open_thread
from matinee.games.core.adventure import Drawn, Goal, SoloScene, fill_prompt
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Name, Number, Prose, Words
from matinee.games.core.moves import Arg, EntryKind, Move, Who
from matinee.games.core.odds import percent
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.solo import solo_of
from matinee.games.core.story_tables import sparks, story_tables
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# The chance of a yes, in percent.
LIKELIHOODS = {"sure": 90, "likely": 75, "even": 50, "unlikely": 25, "remote": 10}
_SAME_ODDS = {"very likely": "sure", "not likely": "unlikely", "very unlikely": "remote"}
_PLAINLY_ODDS = r"(?i:(?:very |not )?likely|(?:very )?unlikely)"
_ODDS_FIRST = re.compile(rf"(?P<odds>{_PLAINLY_ODDS}|sure|even|remote)[,:]? (?P<question>.+)")
# "Sure", "even" and "remote" may end a question, so they are its odds only after a mark.
_ODDS_LAST = re.compile(
    rf"(?P<question>.+?),? \(?(?P<odds>{_PLAINLY_ODDS}|(?:(?<=[?,] )|(?<=\())(?i:sure|even|remote))[).]?"
)
_ANY_GOAL = Goal("", "", "the villain", "the prize")


def oracle_answer(roll: int, chance: int) -> str:
    """Of each side of a d100, the fifth nearest the line says "but", and the farthest fifth "and"."""
    depth, room = (chance - roll, chance) if roll <= chance else (roll - chance - 1, 100 - chance)
    turn = ", but…" if depth < room // 5 else ", and…" if depth >= room - room // 5 else "."
    return ("Yes" if roll <= chance else "No") + turn


def _stated_odds(line: str) -> tuple[str, str]:
    """The question, and any likelihood. Prose takes the whole line, so that arrives at one end of it."""
    line = " ".join(line.split())
    found = _ODDS_FIRST.fullmatch(line) or _ODDS_LAST.fullmatch(line)
    if found is None:
        return line, ""
    odds = found["odds"].lower()
    return found["question"], _SAME_ODDS.get(odds, odds)


class _Muse(Move, frozen=True):
    """Its answers are a GM's secret, and public where there is no human GM."""

    entry: ClassVar[EntryKind] = "talk"

    @classmethod
    def barred(cls, view: View) -> str | None:
        allowed = view.me.gm or view.desk.adventure or not view.rules.gm_title
        return None if allowed else f"Ask the {view.rules.gm_title}."

    @classmethod
    def takes_any_ending(cls, view: View) -> bool:
        return view.me.gm or bool(nobody_else(view))

    @staticmethod
    def tell(turn: Turn, label: str, text: str) -> None:
        turn.emit(Drawn(label, text), GM_ONLY if turn.me.gm else EVERYONE)

    @staticmethod
    def filled(turn: Turn, template: str) -> str:
        adventure = turn.table.desk.adventure
        return adventure.told(template) if adventure else fill_prompt(template, "our hero", _ANY_GOAL)


class AskOracle(_Muse, frozen=True):
    """Ask a yes/no question, at even odds or as likely as you say."""

    word = "oracle"
    example = "/oracle likely Is the door locked?"
    question: Annotated[
        str, Arg(Prose("QUESTION", 300), "it may start or end with " + ", ".join(LIKELIHOODS))
    ]
    likelihood: Annotated[str, Arg(Words("likelihood", LIKELIHOODS), "how likely a yes is", bare=True)] = (
        "even"
    )

    def decide(self, turn: Turn) -> None:
        question, stated = _stated_odds(self.question)
        likelihood, last = stated or self.likelihood, question.split()[-1].lower()
        if not stated and likelihood == "even" and last in ("sure", "remote"):
            turn.warnings.append(f"That was asked at even odds. If “{last}” was the odds, put it first.")
        answer = oracle_answer(turn.chance.rng.randint(1, 100), LIKELIHOODS[likelihood])
        self.tell(turn, f"Oracle ({likelihood})", f"{question.rstrip('?')}? {answer}")


class DrawTwist(_Muse, frozen=True):
    """Draw a twist in the game's genre. In a solo adventure it opens a thread."""

    word = "twist"
    entry = "move"

    def decide(self, turn: Turn) -> None:
        adventure, twists = turn.table.desk.adventure, story_tables(turn.rules.key).twists
        if not (adventure and adventure.hero and turn.table.desk.kept_by(turn.me) and open_thread(turn)):
            turn.undoable = False
            self.tell(turn, "Twist", self.filled(turn, turn.chance.rng.choice(twists)))


class Spark(_Muse, frozen=True):
    """Draw an action and a theme, to read a meaning into."""

    word = "spark"

    def decide(self, turn: Turn) -> None:
        rng, own = turn.chance.rng, story_tables(turn.rules.key).themes
        themes = rng.choice([each for each in (sparks().themes, own) if each])
        self.tell(turn, "Spark", f"{rng.choice(sparks().actions)} · {rng.choice(themes)}")


class DrawPrompt(_Muse, frozen=True):
    """Draw an idea for a scene in the game's genre."""

    word = "prompt"

    def decide(self, turn: Turn) -> None:
        adventure = turn.table.desk.adventure
        unplanned = [
            each
            for each in story_tables(turn.rules.key).scene
            if not adventure or each not in adventure.to_come
        ]
        scene = turn.chance.rng.choice(unplanned)
        self.tell(turn, scene.title, self.filled(turn, scene.text))


class MatchOpposition(Move, frozen=True):
    """Face a character with opposition made, by the exact odds, to a chance of success."""

    word = "match"
    example = "/match {hero} with Night watch at 60"
    who = Who.GM
    character: Annotated[str, Arg(ANY_CHARACTER)]
    foe: Annotated[str, Arg(Name(), "what they face", key="with")]
    chance: Annotated[int, Arg(Number(1, 99, "The chance"), "of success, in percent", key="at")] = 65

    def decide(self, turn: Turn) -> None:
        scene = SoloScene("", foe=self.foe)
        made = solo_of(turn.rules.key).oppose(turn, self.character, scene, Fraction(self.chance, 100))
        turn.warnings.append(f"The nearest chance of success that the rules allow is {percent(made)}.")


MOVES = (AskOracle, Spark, DrawTwist, DrawPrompt, MatchOpposition)
EVENTS = (Drawn,)
