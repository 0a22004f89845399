"""Telling the story a breath at a time, and rewarding it with the Awesome."""

from typing import Annotated

from matinee.games.bulletin.events.chapters import AwesomeAwarded, Breathed
from matinee.games.bulletin.moves.base import AuthorsMove
from matinee.games.bulletin.moves.fields import Legal, LineOfBook, all_authors
from matinee.games.bulletin.moves.flow import begin_turn
from matinee.games.bulletin.rules.authors import NO_AUTHOR, sole_author
from matinee.games.bulletin.rules.awesome import TOO_LATE, line_to_award, open_to_awards, why_no_award
from matinee.games.bulletin.rules.waiting import why_not_my_turn
from matinee.games.bulletin.state import BREATHS, State
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# About what can be said without breathing in. The gauge shows it, and nothing enforces it.
EASY_BREATH = 160


def breathe(turn: Turn[State], text: str) -> None:
    state = turn.state
    author, costs_awesome = state.author(state.up), state.turn.spent >= BREATHS and not state.permanent_awards
    turn.emit(Breathed(turn.entry, state.turn.number, author.id, author.name, text, costs_awesome), EVERYONE)


class SpeakersMove(AuthorsMove, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return why_not_my_turn(view, "story", "speak")


class Speak(SpeakersMove, frozen=True):
    """Spend a breath on a line of the story."""

    text: Annotated[str, Arg(Prose())]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        reason = super().barred(view)
        return reason and f"{reason} Table talk starts with /ooc."

    def make(self, turn: Turn[State]) -> None:
        breathe(turn, self.text)


class SpeakAloud(SpeakersMove, frozen=True):
    """Spend a breath on a line that you say aloud."""

    word = "aloud"

    def make(self, turn: Turn[State]) -> None:
        breathe(turn, "")


class Pass(SpeakersMove, frozen=True):
    """End your turn, and keep any Awesome that you were awarded."""

    word = "pass"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        owed = "An Event is played by narrating it, so each needs a breath before you pass."
        return super().barred(view) or (owed if view.game.turn.owes_a_breath else None)

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        if state.turn.spent < BREATHS and not state.solo:
            turn.emit(Announced(note=f"{state.author(state.up).name} passes.", bookkeeping=True), EVERYONE)
        begin_turn(turn, state.next_present(state.up))


class Award(AuthorsMove, frozen=True):
    """Award a piece of the Awesome for the newest line, or any of the Chapter. It buys an extra breath."""

    word = "awesome"
    example = "/awesome Agnes"
    author: Annotated[
        str,
        Arg(
            Legal("author", all_authors, lambda at, author: why_no_award(at.view.of(State), author)),
            "for their newest line",
        ),
    ] = ""
    line: Annotated[int | None, Arg(LineOfBook(), "a few of its words, or its number", key="for")] = None

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not view.me.characters:
            return NO_AUTHOR
        if not view.game.spoken:
            return "Nobody has spoken a line yet."
        return None if line_to_award(view) else why_no_award(view, view.game.spoken[-1].author)

    def make(self, turn: Turn[State]) -> None:
        view = turn.view()
        entry = self.line or line_to_award(view, self.author)
        line = next((each for each in open_to_awards(view.game) if each.entry == entry), None)
        if line is None:
            raise Illegal(TOO_LATE)
        if self.author not in ("", line.author):
            raise Illegal(f"That line is {view.name_of(line.author)}'s, not {view.name_of(self.author)}'s.")
        if reason := why_no_award(view, line.author):
            raise Illegal(reason)
        giver = sole_author(turn.state, turn.me)
        turn.emit(AwesomeAwarded(line.author, line.entry, giver.name if giver else ""), EVERYONE)


MOVES = (Speak, SpeakAloud, Pass, Award)
