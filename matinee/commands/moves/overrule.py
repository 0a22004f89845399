"""Overruling: the GM changes a card, a die or an outcome, and the engine works the move out again."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.cards import face, read_cards
from matinee.games.core.chance import Draw
from matinee.games.core.dice import FUDGE, fudge_face, fudge_value, read_faces, read_signed_faces
from matinee.games.core.events import Event
from matinee.games.core.kinds import Context, Name, Number, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.story import Line
from matinee.games.core.view import PastMove, View

# How many of a scene's newest moves can be overruled.
MOST_MENDED = 200
_MOVE = re.compile(r"(?<!\S)(?:move\s+([0-9]{1,9})|because)(?!\S)", re.IGNORECASE)
_NUMBER = Number(1, 999_999_999)
NOTHING_TO_OVERRULE = "The newest move has no card, die or outcome to overrule. /moves lists the others."


class Overruled(Event, frozen=True, tag="overruled"):
    """The first event of an entry that replaces an overruled move."""

    target: int
    by: str
    about: str
    was: str
    now: str
    reason: str

    def lines(self) -> Sequence[Line]:
        reason = f" Reason: {self.reason}" if self.reason else ""
        return [Line("note", f"{self.by} overrules {self.about}: {self.was} becomes {self.now}.{reason}")]


def overrulable(past: PastMove | None) -> list[Option[tuple[int, int]]]:
    """A move's outcomes and then its draws, each known by its entry and its place in that list."""
    if past is None:
        return []
    named = [
        (f"outcome of {verdict.about}" if len(past.verdicts) > 1 else "outcome", verdict.outcome)
        for verdict in past.verdicts
    ]
    alike: Counter[str] = Counter()
    for draw in past.draws:
        alike[draw.shown] += 1
        named.append((draw.said + (f" #{alike[draw.shown]}" if alike[draw.shown] > 1 else ""), draw.why))
    return [Option((past.entry, index), label, note) for index, (label, note) in enumerate(named)]


def move_numbered(view: View, number: int) -> PastMove | None:
    """One of the scene's moves, or with 0 the newest."""
    last = view.last_move
    if last is None or (number in (0, last.entry) and not last.mending):
        return last
    found = next((each for each in reversed(view.scene_moves()) if number in (0, each.entry)), None)
    if found is None and number:
        raise Illegal(f"Move {number} is not among the newest {MOST_MENDED} of this scene. See /moves.")
    return found


def _named(context: Context) -> PastMove | None:
    with suppress(Illegal):
        return move_numbered(context.view, context.value("move", 0))
    return None


class _Target(Pick[tuple[int, int]]):
    def __init__(self) -> None:
        super().__init__("result", lambda context: overrulable(_named(context)))

    def read(self, text: str, context: Context) -> tuple[int, int]:
        number = context.value("move", 0)
        if not overrulable(move_numbered(context.view, number)):
            raise Illegal(f"Move {number} has no card, die or outcome." if number else NOTHING_TO_OVERRULE)
        text = {"+": "+1", "-": "-1"}.get(text, text)
        with suppress(Malformed):
            text = " ".join(map(face, read_cards(text))) or text
        return super().read(text, context)


def _outcomes(context: Context) -> list[Option]:
    past, target = _named(context), context.value("what", (0, -1))
    wanted = past and 0 <= target[1] < len(past.verdicts)
    return [Option(outcome, outcome) for outcome in context.view.rules.outcomes] if wanted else []


class Overrule(Move, frozen=True):
    """Change a card, a die or an outcome of a move in this scene, and work the rest out again."""

    word = "overrule"
    example = "/overrule 3 to 5 because the die was cocked"
    who = Who.GM
    draws = True
    what: Annotated[
        tuple[int, int],
        Arg(_Target(), "what to change"),
    ]
    becomes: Annotated[
        str, Arg(Name("REPLACEMENT", suggest=_outcomes), "the new card, face or outcome", key="to")
    ]
    reason: Annotated[str, Arg(Prose("REASON", 200), "shown in the story", key="because")] = ""
    move: Annotated[int, Arg(_NUMBER, "an earlier move, as /moves numbers it", key="move")] = 0
    agree: Annotated[
        int, Arg(_NUMBER, "confirms a change to an earlier move; the preview gives the number", key="agree")
    ] = 0

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.last_move else "There is no move to overrule."

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        # The move is read first, wherever it stands, since the other fields depend on it.
        found = _MOVE.search(words)
        if found and found[1]:
            return {"move": int(found[1])}, words[: found.start()] + words[found.end() :]
        return {}, words

    def line(self, view: View) -> str:
        """The line that confirms overruling an earlier move.

        The reason goes last, since it takes the rest of the line.
        """
        what = overrulable(move_numbered(view, self.what[0]))[self.what[1]].label
        reason = f" because {self.reason}" if self.reason else ""
        return f"/overrule move {self.what[0]} {what} to {self.becomes} agree {self.agree}{reason}"

    def amend(self, view: View) -> tuple[Overruled, tuple[Draw, ...], dict[str, str]]:
        """The announcement, and the draws and rulings with which to work the move out again."""
        past = move_numbered(view, self.what[0])
        assert past is not None
        draws = list(past.draws)
        rulings = {verdict.about: verdict.outcome for verdict in past.verdicts if verdict.overruled}
        index = self.what[1] - len(past.verdicts)
        if index < 0:
            about, was = past.verdicts[index].about, past.verdicts[index].outcome
            now = rulings[about] = Words("outcome", view.rules.outcomes).read(self.becomes, Context(view, {}))
            about = f"the outcome of {about}"
        else:
            draws[index] = self._redrawn(draws[index])
            about, was, now = (
                f"a {'die' if draws[index].sides else 'card'} of {draws[index].why}",
                past.draws[index].said,
                draws[index].said,
            )
        if was == now:
            raise Illegal(f"It is {now} already.")
        return Overruled(past.entry, view.me.name, about, was, now, self.reason), tuple(draws), rulings

    def _redrawn(self, draw: Draw) -> Draw:
        values: Sequence[object]
        if draw.sides == FUDGE:
            values = [fudge_face(fudge_value(each)) for each in read_signed_faces(self.becomes)]
        else:
            values = read_faces(self.becomes) if draw.sides else read_cards(self.becomes)
        if len(values) != 1:
            raise Malformed(f"Give one {'face' if draw.sides else 'card'} in place of {draw.said}.")
        return replace(draw, shown=str(values[0]))


class Moves(Look, frozen=True):
    """List the moves of this scene by number, with what can be overruled in each."""

    word = "moves"
    who = Who.GM

    def answer(self, view: View) -> Sequence[str]:
        lines = []
        for past in view.scene_moves():
            results = ", ".join(option.label for option in overrulable(past))
            lines.append(
                f"{past.entry}. {past.summary or 'A move with no line'}" + f" ({results})" * bool(results)
            )
        hint = "To change one: /overrule move N RESULT to REPLACEMENT"
        return [*lines, hint] if lines else ["No move has been made in this scene yet."]


MOVES = (Overrule, Moves)
EVENTS = (Overruled,)
