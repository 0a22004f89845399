"""Critical Junctures: the descriptions that they compel, and the Disadvantages that may come of them."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE_I_RUN
from matinee.games.core.events import Said
from matinee.games.core.kinds import Name, Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.pending import answers_for, awaited_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import Amended
from matinee.games.scattershot.moves.characters import rewrite
from matinee.games.scattershot.moves.fields import CharacterMove, in_hand
from matinee.games.scattershot.rules.junctures import juncture_in_hand, telling_blow_of, wounds
from matinee.games.scattershot.rules.solo_scenes import blow_to_pay
from matinee.games.scattershot.sheet import LONGEST_LINE
from matinee.games.scattershot.state import Character, Juncture, State


class _Describing(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if juncture_in_hand(view):
            return None
        if owed := view.game.junctures:
            return f"That Critical Juncture is for {awaited_name(view, owed[0][1].character)} to describe."
        return "No Critical Juncture is waiting to be described."


def _settle(turn: Turn[State], answering: str = "") -> Juncture:
    owed = juncture_in_hand(turn.view())
    assert owed is not None
    result, juncture = owed
    if answering not in ("", result.id):
        raise Illegal("That Critical Juncture has been dealt with, and another is waiting. Look again.")
    turn.emit(
        Amended(replace(result, owed=tuple(each for each in result.owed if each != juncture))), EVERYONE
    )
    return juncture


def pay_for_blow(turn: Turn[State]) -> None:
    """A solo hero has taken what a Telling Blow costs, and need not describe it as well."""
    if result := blow_to_pay(turn.view()):
        turn.emit(Amended(replace(result, settled=True, owed=())), EVERYONE)


def _give_disadvantage(turn: Turn[State], character: Character, name: str, *, for_wound: bool) -> None:
    sheet = replace(character.sheet, disadvantages=(*character.sheet.disadvantages, name))
    note = f"{character.name} takes a Disadvantage{' in place of a wound' if for_wound else ''}: {name}"
    rewrite(turn, character, sheet, note)
    if for_wound:
        pay_for_blow(turn)


class Describe(_Describing, frozen=True):
    """Describe the Critical Juncture that falls to you. A plain line does so too."""

    word = "describe"
    example = "/describe His sabre spins over the side."
    text: Annotated[str, Arg(Prose())]
    disadvantage: str = ""
    # The result that a form was opened for.
    answering: str = ""

    def decide(self, turn: Turn[State]) -> None:
        juncture = _settle(turn, self.answering)
        character = turn.state.characters.get(juncture.character)
        if character is None or (turn.me.gm and turn.me.acting != character.id):
            turn.emit(Said(turn.rules.gm_title, self.text), EVERYONE)
        else:
            turn.emit(Said(character.name, self.text, character.id), EVERYONE)
        if self.disadvantage:
            if character is None or not wounds(juncture):
                raise Illegal("Only the victim of a Telling Blow takes a Disadvantage in place of a wound.")
            _give_disadvantage(turn, character, self.disadvantage, for_wound=True)


def description_from(view: View[State], text: str) -> Move | None:
    """Treat a plain line as the description that its writer owes, unless they speak as someone else."""
    owed = juncture_in_hand(view)
    if owed is None:
        return None
    character = owed[1].character
    mine = answers_for(view, character) and not (view.me.gm and view.me.acting)
    return Describe(text) if mine or character == view.me.acting else None


class Aloud(_Describing, frozen=True):
    """Say that a Critical Juncture has been described aloud."""

    word = "aloud"

    def decide(self, turn: Turn[State]) -> None:
        _settle(turn)


class TakeDisadvantage(CharacterMove, frozen=True):
    """Record a Disadvantage, as the victim of a Telling Blow may in place of a wound."""

    word = "disadvantage"
    example = "/disadvantage Sprained wrist for Isaude"
    name: Annotated[str, Arg(Name("DISADVANTAGE", LONGEST_LINE))]
    character: Annotated[str, Arg(ANYONE_I_RUN, "whose, if not the victim's or yours", key="for")] = ""

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        last = next((result for result in reversed(view.game.results) if not result.secret), None)
        victim = blow.character if last and (blow := telling_blow_of(last)) else ""
        character = in_hand(view, self.character or (victim if view.me.gm and not view.me.acting else ""))
        _give_disadvantage(turn, character, self.name, for_wound=character.id == victim)


MOVES = (Describe, Aloud, TakeDisadvantage)
