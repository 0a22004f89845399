"""Help with what happens next, for a GM or someone alone: a yes/no oracle, prompts and fair opposition."""

from fractions import Fraction
from typing import Annotated

from matinee.games.core.adventure import Drawn, Goal, SoloScene, fill_prompt
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Name, Number, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.odds import percent
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.solo import solo_of, story_tables
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# The chance of a yes, in percent.
LIKELIHOODS = {"sure": 90, "likely": 75, "even": 50, "unlikely": 25, "remote": 10}
_ANY_GOAL = Goal("", "", "the villain", "the prize")


def oracle_answer(roll: int, chance: int) -> str:
    """Of each side of a d100, the fifth nearest the line says "but", and the farthest fifth "and"."""
    depth, room = (chance - roll, chance) if roll <= chance else (roll - chance - 1, 100 - chance)
    turn = ", but…" if depth < room // 5 else ", and…" if depth >= room - room // 5 else "."
    return ("Yes" if roll <= chance else "No") + turn


class _Muse(Move, frozen=True):
    """Its answers are a GM's secret, and public where there is no human GM."""

    entry = "talk"

    @classmethod
    def barred(cls, view: View) -> str | None:
        allowed = view.me.gm or view.desk.adventure or not view.rules.gm_title
        return None if allowed else f"Ask the {view.rules.gm_title}."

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
    question: Annotated[str, Arg(Prose("QUESTION", 300), "it may start with " + ", ".join(LIKELIHOODS))]
    likelihood: Annotated[str, Arg(Words("likelihood", LIKELIHOODS), "how likely a yes is", bare=True)] = (
        "even"
    )

    def decide(self, turn: Turn) -> None:
        # Prose takes the whole line, so a typed likelihood arrives at one end of the question.
        words, likelihood = self.question.split(), self.likelihood
        if len(words) > 1 and words[0] in LIKELIHOODS:
            likelihood = words.pop(0)
        elif len(words) > 1 and words[-1].lower() in LIKELIHOODS and words[-2].endswith("?"):
            likelihood = words.pop().lower()
        answer = oracle_answer(turn.chance.rng.randint(1, 100), LIKELIHOODS[likelihood])
        self.tell(turn, f"Oracle ({likelihood})", f"{' '.join(words).rstrip('?')}? {answer}")


class DrawTwist(_Muse, frozen=True):
    """Draw a twist in the game's genre."""

    word = "twist"

    def decide(self, turn: Turn) -> None:
        self.tell(
            turn, "Twist", self.filled(turn, turn.chance.rng.choice(story_tables(turn.rules.key).twists))
        )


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
        episode = turn.chance.rng.choice(unplanned)
        self.tell(turn, episode.title, self.filled(turn, episode.text))


class MatchOpposition(Move, frozen=True):
    """Face a character with opposition made, by the exact odds, to a chance of success."""

    word = "match"
    who = Who.GM
    character: Annotated[str, Arg(ANY_CHARACTER)]
    foe: Annotated[str, Arg(Name(), "what they face", key="with")]
    chance: Annotated[int, Arg(Number(1, 99, "The chance"), "of success, in percent", key="at")] = 65

    def decide(self, turn: Turn) -> None:
        episode = SoloScene(0, "", "", self.foe)
        made = solo_of(turn.rules.key).oppose(turn, self.character, episode, Fraction(self.chance, 100))
        turn.warnings.append(f"The nearest chance of success that the rules allow is {percent(made)}.")


MOVES = (AskOracle, DrawTwist, DrawPrompt, MatchOpposition)
EVENTS = (Drawn,)
