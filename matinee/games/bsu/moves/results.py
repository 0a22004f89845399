"""Ending an action: reading the chart, calling it off, and the set piece that may follow."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.events import (
    CalledOff,
    FacesSet,
    OutcomeRecorded,
    Resolved,
    SceneryLeft,
    SetPieceStaged,
)
from matinee.games.bsu.moves.fields import LIVING_CHARACTER, OUTCOME, DiceFaces
from matinee.games.bsu.moves.injury import NeedsCast, hurt
from matinee.games.bsu.rules.karma import living
from matinee.games.bsu.rules.matching import match_named, with_faces
from matinee.games.bsu.rules.results import fated, overruled_to, set_piece_earners
from matinee.games.bsu.rules.sides import needs_tie_break
from matinee.games.bsu.rules.solo_scenes import stock_for
from matinee.games.bsu.rules.waiting import set_piece_winners
from matinee.games.bsu.state import (
    DAMAGE_OUTCOMES,
    DRAMA,
    OUTCOMES,
    Action,
    Faces,
    Roller,
    SetPiece,
    State,
)
from matinee.games.bsu.text.results import chart_result, results_of, solo_result, tie_question
from matinee.games.core.kinds import Context, Prose, Words
from matinee.games.core.moves import Arg, Move, Who, secretly_flag
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.solo import fresh_text
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, listed


class InAction(Move, frozen=True, kw_only=True):
    """A move on the dice that are on the table."""

    # The action's revision when the move was chosen.
    seen: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.open_action:
            return None
        return f"No action is under way. {'/action starts one' if view.me.gm else 'The Director starts one'}."

    def action_in(self, turn: Turn[State]) -> Action:
        action = turn.view().game.open_action
        if action is None or self.seen not in ("", action.revision):
            raise Illegal("The dice have just changed. Look again, and then choose.")
        return action


def _verdict(turn: Turn[State], roller: Roller, worked_out: str, among: tuple[str, ...]) -> str:
    outcome = turn.verdict(roller.name, worked_out)
    if outcome not in among:
        raise Illegal(f"This roll can end in {listed(among, 'or')}, but not {outcome}.")
    return outcome


def _settle_damage(turn: Turn[State], action: Action) -> None:
    rollers = tuple(
        replace(
            each, fate="hurt" if _verdict(turn, each, each.fate, DAMAGE_OUTCOMES) == "hurt" else "unharmed"
        )
        for each in action.rollers
    )
    action = replace(action, rollers=rollers)
    turn.emit(Resolved(action, results_of(action), carries_over=False), action.audience)
    for roller in rollers:
        character = turn.state.characters[roller.id]
        if roller.fate == "hurt" and not character.dead:
            hurt(turn, character, action.leaves, out=action.knocks_out)


def settle(turn: Turn[State], action: Action, tie: str = "") -> None:
    if action.kind == "damage":
        _settle_damage(turn, fated(action))
        return
    rollers = (
        overruled_to(each, _verdict(turn, each, each.match.outcome, OUTCOMES)) for each in action.rollers
    )
    action = fated(replace(action, rollers=tuple(rollers)), tie)
    results = (solo_result(action),) if turn.table.desk.adventure and action.opposed else results_of(action)
    resolved = Resolved(action, results, not action.secret, set_piece_earners(action))
    turn.emit(resolved, action.audience)
    tasks = tuple(each.id for each in turn.state.scenery.values() if each.kind == "task")
    if tasks and not action.secret:
        turn.emit(SceneryLeft(tasks), EVERYONE)


class Resolve(InAction, frozen=True):
    """End the action or the damage roll, and read the dice as they lie."""

    word = "resolve"
    who = Who.GM
    tie: Annotated[str, Arg(Words("tie", ("both", "neither")), "who succeeds on equal sets", bare=True)] = ""

    def decide(self, turn: Turn[State]) -> None:
        action = self.action_in(turn)
        if needs_tie_break(action) and not self.tie:
            raise Illegal(tie_question(action))
        settle(turn, action, self.tie)


class Cut(InAction, frozen=True):
    """Call the action off, with no result."""

    word = "cut"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        action = self.action_in(turn)
        turn.emit(CalledOff(action.secret), action.audience)


def pools_of(action: Action) -> list[str]:
    return [owner for owner in (DRAMA, *(each.id for each in action.rollers)) if action.pool(owner)]


def _as_they_lie(context: Context) -> list[Faces]:
    action = context.game(State).open_action
    return [tuple(face for owner in pools_of(action) for face in action.pool(owner))] if action else []


class SetFaces(InAction, frozen=True):
    """Say how all the dice lie now, after the table has rerolled real ones."""

    word = "faces"
    example = "/faces 2 4 5 / 4 4 / 5 6"
    who = Who.GM
    faces: Annotated[Faces, Arg(DiceFaces(_as_they_lie), "the Drama Dice, then each character's in turn")]

    def decide(self, turn: Turn[State]) -> None:
        before = action = self.action_in(turn)
        dice = [(owner, at) for owner in pools_of(action) for at in range(len(action.pool(owner)))]
        if len(self.faces) != len(dice):
            raise Illegal(
                f"The table has {counted(len(dice), 'die', 'dice')}, and that is {len(self.faces)}."
            )
        faces = dict(zip(dice, self.faces, strict=True))
        for owner in pools_of(before):
            action = with_faces(action, owner, tuple(face for die, face in faces.items() if die[0] == owner))
        changed = tuple((owner, at) for owner, at in dice if before.pool(owner)[at] != faces[owner, at])
        if not changed:
            raise Illegal("The dice show those numbers already.")
        action = replace(action, revision=turn.new_id(), changed=changed, narrator="")
        turn.emit(FacesSet(action), action.audience)


class RecordOutcome(NeedsCast, frozen=True):
    """Record just the outcome of an action that was rolled at the table."""

    word = "outcome"
    example = "/outcome Dash success to stop the train"
    character: Annotated[str, Arg(LIVING_CHARACTER)]
    outcome: Annotated[str, Arg(OUTCOME, listed(OUTCOMES, "or"))]
    secretly: Annotated[bool, secretly_flag("only you see it")] = False
    goal: Annotated[str, Arg(Prose("GOAL", 200), "what they tried; it comes last", key="to")] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        match, who = (
            match_named(self.outcome),
            f"{character.name}, to {self.goal}" if self.goal else character.name,
        )
        recorded = OutcomeRecorded(character.name, match, self.goal, chart_result(who, match))
        turn.emit(recorded, GM_ONLY if self.secretly else character.audience)


class StageSetPiece(Move, frozen=True):
    """Blow something up: the winner's reward when the Drama Dice hold Trips."""

    word = "setpiece"
    example = "/setpiece The fuel car goes up."
    what_happens: Annotated[str, Arg(Prose("TEXT", 2000), "what blows up, and how")] = ""
    # By default the winner whom I act as, or else the first.
    character: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not set_piece_winners(view):
            return "A set piece goes to the winner of an action whose Drama Dice hold Trips or better."
        return "Let the Director resolve this roll first." if view.game.open_action else None

    def decide(self, turn: Turn[State]) -> None:
        winners = [each.id for each in set_piece_winners(turn.view())]
        chosen = self.character or (turn.me.acting if turn.me.acting in winners else winners[0])
        if chosen not in winners:
            raise Illegal("That character has no set piece to stage.")
        character = turn.state.characters[str(chosen)]
        text, adventure = self.what_happens, turn.table.desk.adventure
        if not text and adventure and adventure.now:
            text = fresh_text(turn, stock_for(adventure.now.kind).set_pieces)
        turn.emit(SetPieceStaged(SetPiece(character.id, character.name, text)), character.audience)


MOVES = (Resolve, Cut, SetFaces, RecordOutcome, StageSetPiece)
