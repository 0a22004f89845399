"""The GM's last word on a card, a die or an outcome. The ledger then works the move out again."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.cards import face, read_cards
from matinee.games.core.chance import Draw
from matinee.games.core.dice import FUDGE, fudge_face, fudge_value, read_faces, read_signed_faces
from matinee.games.core.events import Event
from matinee.games.core.kinds import Context, Name, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.story import Line
from matinee.games.core.view import PastMove, View


class Overruled(Event, frozen=True, tag="overruled"):
    """The first event of an entry that stands in place of its target."""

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
        named.append((_said(draw) + (f" #{alike[draw.shown]}" if alike[draw.shown] > 1 else ""), draw.why))
    return [Option((past.entry, index), label, note) for index, (label, note) in enumerate(named)]


class _Target(Pick[tuple[int, int]]):
    def __init__(self) -> None:
        super().__init__("result", lambda context: overrulable(context.view.last_move))

    def read(self, text: str, context: Context) -> tuple[int, int]:
        text = {"+": "+1", "-": "-1"}.get(text, text)
        with suppress(Malformed):
            text = " ".join(map(face, read_cards(text))) or text
        return super().read(text, context)


def _outcomes(context: Context) -> list[Option]:
    past, target = context.view.last_move, context.value("what", (0, -1))
    wanted = past and 0 <= target[1] < len(past.verdicts)
    return [Option(outcome, outcome) for outcome in context.view.rules.outcomes] if wanted else []


class Overrule(Move, frozen=True):
    """Change a card, a die or an outcome of the newest move, and work the rest out again."""

    word = "overrule"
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

    @classmethod
    def barred(cls, view: View) -> str | None:
        if overrulable(view.last_move):
            return None
        return "The newest move has no card, die or outcome to overrule. Undo back to the one that has."

    def amend(self, view: View) -> tuple[Overruled, tuple[Draw, ...], dict[str, str]]:
        """The announcement, and the draws and rulings with which to work the move out again."""
        past = view.last_move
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
                _said(past.draws[index]),
                _said(draws[index]),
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
            raise Malformed(f"Give one {'face' if draw.sides else 'card'} in place of {_said(draw)}.")
        return replace(draw, shown=str(values[0]))


def _said(draw: Draw) -> str:
    return draw.shown if draw.sides else face(draw.shown)


MOVES = (Overrule,)
EVENTS = (Overruled,)
