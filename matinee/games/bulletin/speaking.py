"""Telling the story a breath at a time, and rewarding it with the Awesome."""

from typing import Annotated

from matinee.games.bulletin.chapter_events import AwesomeAwarded, Breathed, Passed
from matinee.games.bulletin.flow import begin_turn
from matinee.games.bulletin.moves import (
    NO_AUTHOR,
    AuthorsMove,
    Legal,
    all_authors,
    sole_author,
    why_not_my_turn,
)
from matinee.games.bulletin.state import BREATHS, MOST_AWESOME, Novel
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# About what can be said without breathing in. The gauge shows it, and nothing enforces it.
EASY_BREATH = 160


def breathe(turn: Turn[Novel], text: str) -> None:
    novel = turn.state
    author, costs_awesome = novel.author(novel.up), novel.turn.spent >= BREATHS and not novel.permanent_awards
    turn.emit(Breathed(turn.entry, novel.turn.number, author.id, author.name, text, costs_awesome), EVERYONE)


class SpeakersMove(AuthorsMove, frozen=True):
    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return why_not_my_turn(view, "story", "speak")


class Speak(SpeakersMove, frozen=True):
    """Spend a breath on a line of the story."""

    text: Annotated[str, Arg(Prose())]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        reason = super().barred(view)
        return reason and f"{reason} Table talk starts with /ooc."

    def make(self, turn: Turn[Novel]) -> None:
        breathe(turn, self.text)


class SpeakAloud(SpeakersMove, frozen=True):
    """Spend a breath on a line that you say aloud."""

    word = "aloud"

    def make(self, turn: Turn[Novel]) -> None:
        breathe(turn, "")


class Pass(SpeakersMove, frozen=True):
    """End your turn, and keep any Awesome that you were awarded."""

    word = "pass"

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        owed = "An Event is played by narrating it, so each needs a breath before you pass."
        return super().barred(view) or (owed if view.game.turn.owes_a_breath else None)

    def make(self, turn: Turn[Novel]) -> None:
        novel = turn.state
        if novel.turn.spent < BREATHS and not novel.solo:
            turn.emit(Passed(novel.author(novel.up).name), EVERYONE)
        begin_turn(turn, novel.next_present(novel.up))


def _why_no_award(view: View[Novel], author_id: str) -> str | None:
    author = view.game.author(author_id)
    if all(line.author != author_id for line in view.game.spoken):
        return "Awesome goes to the speaker, or to whoever has just finished."
    if view.me.characters == {author_id}:
        return "Awesome is for other players to award: you cannot give it to yourself."
    return (
        f"{author.name} holds {MOST_AWESOME} Awesome, the limit." if author.awesome >= MOST_AWESOME else None
    )


def line_to_award(view: View[Novel]) -> int | None:
    """The entry of the newest breath that I may reward."""
    lines = reversed(view.game.spoken)
    return next((line.entry for line in lines if not _why_no_award(view, line.author)), None)


class Award(AuthorsMove, frozen=True):
    """Award a piece of the Awesome for the line just spoken. It buys an extra breath on a later turn."""

    word = "awesome"
    author: Annotated[
        str,
        Arg(
            Legal("author", all_authors, lambda at, author: _why_no_award(at.view, author)),
            "the speaker, or whoever has just finished",
        ),
    ] = ""
    # The entry of the line that the giver had just read, in case another lands as they press the key.
    line: int | None = None

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        if not view.me.characters:
            return NO_AUTHOR
        if not view.game.spoken:
            return "Nobody has spoken a line yet."
        return None if line_to_award(view) else _why_no_award(view, view.game.spoken[-1].author)

    def make(self, turn: Turn[Novel]) -> None:
        view = turn.view()
        wanted = [
            line
            for line in turn.state.spoken
            if self.author in ("", line.author) and self.line in (None, line.entry)
            if not _why_no_award(view, line.author)
        ]
        if not wanted:
            raise Illegal("Awesome goes to another speaker, for this turn or the one just finished.")
        giver = sole_author(turn.state, turn.me)
        turn.emit(AwesomeAwarded(wanted[-1].author, wanted[-1].entry, giver.name if giver else ""), EVERYONE)


MOVES = (Speak, SpeakAloud, Pass, Award)
