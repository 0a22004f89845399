"""Critical Junctures: the descriptions that they compel, and the Disadvantages that may come of them."""

from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.core.events import Said
from matinee.games.core.kinds import Name, Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.creation import save_sheet
from matinee.games.scattershot.events import Amended
from matinee.games.scattershot.mib import TELLING_BLOW
from matinee.games.scattershot.result import Juncture, Result
from matinee.games.scattershot.sheet import LONGEST_LINE
from matinee.games.scattershot.state import Member, State, answers_for, voice_of
from matinee.games.scattershot.uses import MY_MEMBER, member_in_hand, nobody_to_run


def juncture_in_hand(view: View[State]) -> tuple[Result, Juncture] | None:
    """The one that this seat would describe: its speaker's, then its own, then for a GM anyone's."""
    owed = [pair for pair in view.game.junctures if view.me.runs(pair[1].character)]
    owed.sort(
        key=lambda pair: (pair[1].character != view.me.acting, not answers_for(view, pair[1].character))
    )
    return owed[0] if owed else None


class _Describing(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        if juncture_in_hand(view):
            return None
        if owed := view.game.junctures:
            return f"That Critical Juncture is for {voice_of(view, owed[0][1].character)} to describe."
        return "No Critical Juncture is waiting to be described."


def _settle(turn: Turn[State], answering: str = "") -> Juncture:
    in_hand = juncture_in_hand(turn.view())
    assert in_hand is not None
    result, juncture = in_hand
    if answering not in ("", result.id):
        raise Illegal("That Critical Juncture has been dealt with, and another is waiting. Look again.")
    turn.emit(
        Amended(replace(result, owed=tuple(each for each in result.owed if each != juncture))), EVERYONE
    )
    return juncture


def _give_disadvantage(turn: Turn[State], member: Member, name: str, *, for_wound: bool) -> None:
    sheet = replace(member.sheet, disadvantages=(*member.sheet.disadvantages, name))
    note = f"{member.name} takes a Disadvantage{' in place of a wound' if for_wound else ''}: {name}"
    save_sheet(turn, member.id, sheet, note)


class Describe(_Describing, frozen=True):
    """Describe the Critical Juncture that falls to you. A plain line does so too."""

    word = "describe"
    text: Annotated[str, Arg(Prose())]
    disadvantage: str = ""
    # The result that a form was opened for.
    answering: str = ""

    def decide(self, turn: Turn[State]) -> None:
        juncture = _settle(turn, self.answering)
        member = turn.state.members.get(juncture.character)
        if member is None or (turn.me.gm and turn.me.acting != member.id):
            turn.emit(Said(turn.rules.gm_title, self.text), EVERYONE)
        else:
            turn.emit(Said(member.name, self.text, member.id), EVERYONE)
        if self.disadvantage:
            if member is None or juncture.outcome != TELLING_BLOW:
                raise Illegal("Only the victim of a Telling Blow takes a Disadvantage in place of a wound.")
            _give_disadvantage(turn, member, self.disadvantage, for_wound=True)


class Aloud(_Describing, frozen=True):
    """Say that a Critical Juncture has been described aloud."""

    word = "aloud"

    def decide(self, turn: Turn[State]) -> None:
        _settle(turn)


class TakeDisadvantage(Move, frozen=True):
    """Record a Disadvantage, as the victim of a Telling Blow may in place of a wound."""

    word = "disadvantage"
    name: Annotated[str, Arg(Name("DISADVANTAGE", LONGEST_LINE))]
    character: Annotated[str, Arg(MY_MEMBER, "whose, if not the victim's or yours", key="for")] = ""

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return nobody_to_run(view)

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        last = next((result for result in reversed(view.game.results) if not result.secret), None)
        victim = last.attempt.target if last and last.outcome == TELLING_BLOW else ""
        member = member_in_hand(view, self.character or (victim if view.me.gm and not view.me.acting else ""))
        _give_disadvantage(turn, member, self.name, for_wound=member.id == victim)


MOVES = (Describe, Aloud, TakeDisadvantage)
