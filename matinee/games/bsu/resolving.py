"""Ending an action: reading the chart, calling it off, and the set piece that may follow."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu import harm
from matinee.games.bsu.events import CalledOff, FacesSet, Left, OutcomeRecorded, Resolved, SetPieceStaged
from matinee.games.bsu.kinds import LIVING_MEMBER, OUTCOME, DiceFaces, living
from matinee.games.bsu.matching import (
    DOUBLE,
    NO_MATCH,
    OUTCOMES,
    SIDES,
    Faces,
    Match,
    allows_set_piece,
    match_named,
)
from matinee.games.bsu.state import DRAMA, Action, Fate, Roller, SetPiece, State
from matinee.games.bsu.stock import stock_for
from matinee.games.bsu.wording import names
from matinee.games.core.kinds import Context, Flag, Option, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, listed

DAMAGE_OUTCOMES = ("unharmed", "hurt")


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
        action: Action | None = turn.view().game.open_action
        if action is None or self.seen not in ("", action.revision):
            raise Illegal("The dice have just changed. Look again, and then choose.")
        return action


def _verdict(turn: Turn[State], roller: Roller, worked_out: str, among: tuple[str, ...]) -> str:
    outcome = turn.verdict(roller.name, worked_out)
    if outcome not in among:
        raise Illegal(f"This roll can end in {listed(among, 'or')}, but not {outcome}.")
    return outcome


def _judged(turn: Turn[State], roller: Roller) -> Roller:
    size = match_named(_verdict(turn, roller, roller.match.outcome, OUTCOMES)).size
    if size == roller.match.size:
        return roller
    # An overruled set has no face. One that was raised wins ties, and one that was lowered loses them.
    ruled = Match(size, SIDES + 1 if size > roller.match.size else 0)
    return replace(roller, match=ruled if size >= DOUBLE else NO_MATCH)


def _fate(action: Action, roller: Roller, tie: str) -> Fate:
    if action.kind == "damage":
        return "unharmed" if roller.match.size >= DOUBLE else "hurt"
    if not action.opposed:
        return "chart"
    if roller not in action.leaders:
        return "beaten"
    match = action.standing(roller)
    level = match.size == DOUBLE or (match.succeeds and tie == "neither")
    return "stalemate" if action.tied and level else "chart"


def fated(action: Action, tie: str = "") -> Action:
    """The action settled as the dice lie."""
    rollers = tuple(replace(roller, fate=_fate(action, roller, tie)) for roller in action.rollers)
    return replace(action, rollers=rollers, settled=True)


def _settle_damage(turn: Turn[State], action: Action) -> None:
    rollers = tuple(
        replace(
            each, fate="hurt" if _verdict(turn, each, each.fate, DAMAGE_OUTCOMES) == "hurt" else "unharmed"
        )
        for each in action.rollers
    )
    turn.emit(Resolved(replace(action, rollers=rollers)), action.audience)
    for roller in rollers:
        member = turn.state.cast[roller.id]
        if roller.fate == "hurt" and not member.dead:
            harm.hurt(turn, member, action.leaves, out=action.knocks_out)


def settle(turn: Turn[State], action: Action, tie: str = "") -> None:
    if action.kind == "damage":
        _settle_damage(turn, fated(action))
        return
    action = fated(replace(action, rollers=tuple(_judged(turn, each) for each in action.rollers)), tie)
    winners = [each.id for each in action.rollers if each.fate == "chart" and action.standing(each).succeeds]
    offered = allows_set_piece(action.drama) and not action.secret
    turn.emit(Resolved(action, tuple(winners) if offered else ()), action.audience)
    tasks = tuple(each.id for each in turn.state.scenery.values() if each.kind == "task")
    if tasks and not action.secret:
        turn.emit(Left(tasks), EVERYONE)


def tie_question(action: Action) -> str:
    tied = f"{names(action.leaders)} tie on {action.standing(action.leaders[0])}"
    return f"{tied}. /resolve both lets each succeed, and /resolve neither changes nothing."


class Resolve(InAction, frozen=True):
    """End the action or the damage roll, and read the dice as they lie."""

    word = "resolve"
    who = Who.GM
    tie: Annotated[str, Arg(Words("tie", ("both", "neither")), "who succeeds on equal sets", bare=True)] = ""

    def decide(self, turn: Turn[State]) -> None:
        action = self.action_in(turn)
        if action.needs_tie_break and not self.tie:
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
    action = context.view.game.open_action
    return [tuple(face for owner in pools_of(action) for face in action.pool(owner))] if action else []


class SetFaces(InAction, frozen=True):
    """Say how all the dice lie now, after the table has rerolled real ones."""

    word = "faces"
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
            action = action.showing(owner, tuple(face for die, face in faces.items() if die[0] == owner))
        changed = tuple((owner, at) for owner, at in dice if before.pool(owner)[at] != faces[owner, at])
        if not changed:
            raise Illegal("The dice lie like that already.")
        action = replace(action, revision=turn.new_id(), changed=changed, narrator="")
        turn.emit(FacesSet(action), action.audience)


class RecordOutcome(harm.NeedsCast, frozen=True):
    """Record just the outcome of an action that was rolled at the table."""

    word = "outcome"
    character: Annotated[str, Arg(LIVING_MEMBER)]
    outcome: Annotated[str, Arg(OUTCOME, listed(OUTCOMES, "or"))]
    secretly: Annotated[bool, Arg(Flag(), "only you see it", key="secretly")] = False
    goal: Annotated[str, Arg(Prose("GOAL", 200), "what they tried; it comes last", key="to")] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        recorded = OutcomeRecorded(member.name, match_named(self.outcome), self.goal)
        turn.emit(recorded, GM_ONLY if self.secretly else member.audience)


def set_piece_winners(view: View[State]) -> list[Option]:
    """Those of my characters who may stage one now."""
    state = view.game
    winners = (state.cast[id] for id in state.set_piece_for if view.me.runs(id))
    return [Option(each.id, each.name) for each in winners if not each.dead]


class StageSetPiece(Move, frozen=True):
    """Blow something up: the winner's reward when the Drama Dice hold Trips."""

    word = "setpiece"
    what_happens: Annotated[str, Arg(Prose("TEXT", 2000), "what the audience paid to see")] = ""
    # By default the winner whom I act as, or else the first.
    character: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not set_piece_winners(view):
            return "A set piece goes to the winner of an action whose Drama Dice hold Trips or better."
        return "Let the Director resolve this roll first." if view.game.open_action else None

    def decide(self, turn: Turn[State]) -> None:
        winners = [each.value for each in set_piece_winners(turn.view())]
        chosen = self.character or (turn.me.acting if turn.me.acting in winners else winners[0])
        if chosen not in winners:
            raise Illegal("That character has no set piece to stage.")
        member = turn.state.cast[str(chosen)]
        text, adventure = self.what_happens, turn.table.desk.adventure
        if not text and adventure and adventure.now:
            text = turn.chance.rng.choice(stock_for(adventure.now.kind).set_pieces)
        turn.emit(SetPieceStaged(SetPiece(member.id, member.name, text)), member.audience)


MOVES = (Resolve, Cut, SetFaces, RecordOutcome, StageSetPiece)
