"""Moving between the story's threads: ending a flashback or monologue, and intercutting Meanwhiles."""

from typing import Annotated

from matinee.games.bulletin.events.chapters import BackstoryEnded, Intercut
from matinee.games.bulletin.moves.base import AuthorsMove
from matinee.games.bulletin.moves.fields import Legal
from matinee.games.bulletin.moves.speaking import SpeakersMove
from matinee.games.bulletin.rules.authors import NO_AUTHOR
from matinee.games.bulletin.rules.threads import MAIN_STORY, endable, other_threads
from matinee.games.bulletin.rules.waiting import why_not_during
from matinee.games.bulletin.state import State
from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_TOO_SOON = "You began it this turn. Let another author end it, or wait for a later turn."


def _open_backstories(context: Context) -> list[Option]:
    backstories = reversed(context.game(State).backstories)
    return list(dict.fromkeys(Option(each.character, each.character, each.form) for each in backstories))


def _why_not_ended(context: Context, character: str) -> str | None:
    mine_to_end = endable(context.view.of(State))
    return None if any(each.character == character for each in mine_to_end) else _TOO_SOON


class Return(AuthorsMove, frozen=True):
    """End a flashback or a monologue, in your turn or out of it."""

    word = "return"
    character: Annotated[
        str,
        Arg(
            Legal("character", _open_backstories, _why_not_ended),
            "whose flashback or monologue; left out, the newest",
        ),
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if reason := why_not_during(view, "story"):
            return reason
        if not view.me.acting:
            return NO_AUTHOR
        if not view.game.backstories:
            return "There is no flashback or monologue to end."
        return None if endable(view) else _TOO_SOON

    def make(self, turn: Turn[State]) -> None:
        view = turn.view()
        backstory = next(each for each in endable(view) if self.character in ("", each.character))
        by = "" if view.me.acting == view.game.up else view.name_of(view.me.acting)
        turn.emit(BackstoryEnded(view.game.turn.number, backstory, by), EVERYONE)


def _threads(context: Context) -> list[Option]:
    return [Option(thread, thread or MAIN_STORY) for thread in ("", *context.game(State).meanwhiles)]


def _why_not_cut_to(context: Context, thread: str) -> str | None:
    return "The story is already there." if thread == context.game(State).thread else None


class Cut(SpeakersMove, frozen=True):
    """Cut between the main story and this Chapter's Meanwhile threads."""

    word = "cut"
    thread: Annotated[
        str | None, Arg(Legal("thread", _threads, _why_not_cut_to), "left out, the only other one")
    ] = None

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        none = "There is nothing to cut to until a MEANWHILE is played in this Chapter."
        return super().barred(view) or (None if view.game.meanwhiles else none)

    def make(self, turn: Turn[State]) -> None:
        threads = other_threads(turn.state) if self.thread is None else [self.thread]
        if len(threads) > 1:
            raise Malformed(f"Name the thread: {' or '.join(thread or MAIN_STORY for thread in threads)}.")
        turn.emit(Intercut(turn.state.turn.number, threads[0]), EVERYONE)


MOVES = (Return, Cut)
