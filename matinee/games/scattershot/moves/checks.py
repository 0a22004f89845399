"""Checks and contests, and the answers of whoever is engaged."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE
from matinee.games.core.events import PendingClosed
from matinee.games.core.kinds import Context, Flag, Name, Number, Words
from matinee.games.core.moves import Arg, Move, Who, secretly_flag
from matinee.games.core.pending import awaited_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.moves.attempts import announce, engage, resolve, take_turn
from matinee.games.scattershot.moves.fields import CharacterMove, Uses
from matinee.games.scattershot.moves.rounds import begin_fight, join_fight, reveal, spend_action
from matinee.games.scattershot.rules.checks import Use, attempt_of, side_of
from matinee.games.scattershot.rules.mib import with_outcome
from matinee.games.scattershot.rules.waiting import settle_offer_first
from matinee.games.scattershot.state import ENGAGEMENT, OUTCOMES, Attempt, Character, Result, Side, State

ONE_OFF = Arg(Uses(mine=True), "such as Mara Fencing -2 range; or Swimming 8 for a default Rating")
TARGET = Arg(Uses(target=True), "who is engaged; name their ability too if you run them", key="vs")
PURPOSE = Arg(Name("PURPOSE", 200), "what it is for", key="for")
UNRESISTED = Arg(Flag(), "the target does not resist", key="unresisted")
FREE = Arg(Flag(), "a free action, which costs nothing in Mechanical play", key="free")
STANDING = Arg(Number(-999, 999, "A MIB"), "a Residual MIB that resists, in place of a roll", key="standing")


def _audience(turn: Turn[State], attempt: Attempt, *, secretly: bool) -> Audience:
    hidden = any(
        character.hidden and attempt.involves(character.id) for character in turn.state.characters.values()
    )
    if not (secretly or hidden):
        return EVERYONE
    return GM_ONLY if turn.me.gm else Audience(gm=True, characters=(attempt.actor.character,))


def _placed(turn: Turn[State], attempt: Attempt, *, free: bool, secretly: bool) -> Attempt:
    """With its audience, and as an action if it is one. A secret roll is free, or its cost would show."""
    attempt = replace(attempt, audience=_audience(turn, attempt, secretly=secretly))
    fighting = turn.state.is_fighting(attempt.actor.character) or turn.state.is_fighting(attempt.target)
    return take_turn(turn, attempt) if fighting and attempt.audience.everyone and not free else attempt


def open_hostilities(turn: Turn[State], attacker: str, target: str) -> None:
    """An attack comes out of hiding, and starts Mechanical play if nothing has yet."""
    for character in (attacker, target):
        reveal(turn, character)
    if turn.state.fight is None:
        begin_fight(turn, attacker)
    join_fight(turn, attacker)


class Rolling(CharacterMove, frozen=True):
    draws = True


class Check(Rolling, frozen=True):
    """Roll 2d10 against a Rating. With vs, it is a contest."""

    word = "check"
    example = "/check Isaude Acrobatics -1 wet deck for reaching the rail"
    roller: Annotated[Use, ONE_OFF]
    target: Annotated[Use | None, TARGET] = None
    standing: Annotated[int | None, STANDING] = None
    purpose: Annotated[str, PURPOSE] = ""
    unresisted: Annotated[bool, UNRESISTED] = False
    free: Annotated[bool, FREE] = False
    secretly: Annotated[bool, secretly_flag("only you and the GM see it")] = False

    def decide(self, turn: Turn[State]) -> None:
        attempt = attempt_of(turn.state, self.roller, self.target, turn.new_id())
        attempt = replace(attempt, purpose=self.purpose, standing=self.standing)
        attempt = _placed(turn, attempt, free=self.free, secretly=self.secretly)
        engage(turn, attempt, self.target, unresisted=self.unresisted)


class Attack(Rolling, frozen=True):
    """Engage someone in melee. It starts Mechanical play, and you go first."""

    word = "attack"
    example = "/attack Isaude Fencing vs Sorrel Sabre"
    roller: Annotated[Use, ONE_OFF]
    target: Annotated[Use, TARGET]
    purpose: Annotated[str, PURPOSE] = ""
    unresisted: Annotated[bool, UNRESISTED] = False

    def decide(self, turn: Turn[State]) -> None:
        attempt = replace(
            attempt_of(turn.state, self.roller, self.target, turn.new_id()), purpose=self.purpose
        )
        open_hostilities(turn, self.roller.character, self.target.character)
        engage(turn, take_turn(turn, attempt), self.target, unresisted=self.unresisted)


class _Resistances(Uses):
    """The Ratings of whoever is engaged."""

    def __init__(self) -> None:
        super().__init__()
        self.placeholder = "ABILITY [±N WHY…]"

    def candidates(self, context: Context) -> list[Character]:
        state = context.game(State)
        return [state.characters[state.engagement.target]] if state.engagement else []


class _Answer(Move, frozen=True, kw_only=True):
    draws = True
    # The engagement that a form was opened for.
    answering: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        attempt = view.game.engagement
        if attempt is None:
            return "Nobody is engaged just now. /attack starts an engagement."
        if not view.me.runs(attempt.target):
            return f"That is for {awaited_name(view, attempt.target)} to answer."
        return None

    def engagement(self, state: State) -> Attempt:
        assert state.engagement is not None
        if self.answering not in ("", state.engagement.id):
            raise Illegal("That engagement is over, and another has taken its place. Look again.")
        return state.engagement


class Resist(_Answer, frozen=True):
    """Resist when engaged. In Mechanical play this Forfeits an action."""

    word = "resist"
    example = "/resist Fencing"
    rating: Annotated[Use, Arg(_Resistances(), "such as Fencing +1 opportunity")]

    def decide(self, turn: Turn[State]) -> None:
        attempt = self.engagement(turn.state)
        resolve(turn, attempt, side_of(turn.state, self.rating, attempt.actor.character))


class Allow(_Answer, frozen=True):
    """Do not resist when engaged, and keep your actions."""

    word = "allow"

    def decide(self, turn: Turn[State]) -> None:
        resolve(turn, self.engagement(turn.state), None)


class Cancel(Move, frozen=True):
    """Call off an engagement that has not been answered. It costs nothing."""

    word = "cancel"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        attempt = view.game.engagement
        if attempt is None:
            return "Nobody is engaged just now. /attack starts an engagement."
        return None if view.me.runs(attempt.actor.character) else f"{attempt.actor.name} is not yours."

    def decide(self, turn: Turn[State]) -> None:
        assert turn.state.engagement is not None
        note = f"{turn.state.engagement.actor.name} thinks better of it."
        turn.emit(PendingClosed(ENGAGEMENT, note=note), EVERYONE)


class RecordOutcome(CharacterMove, frozen=True):
    """Record how an action came out, with no dice."""

    word = "outcome"
    example = "/outcome Isaude success for calming the crew"
    who = Who.GM
    character: Annotated[str, Arg(ANYONE)]
    outcome: Annotated[str, Arg(Words("outcome", OUTCOMES))]
    target: Annotated[str, Arg(ANYONE, "whom it goes against", key="vs")] = ""
    purpose: Annotated[str, PURPOSE] = ""
    free: Annotated[bool, FREE] = False
    secretly: Annotated[bool, secretly_flag("only you see it")] = False

    def decide(self, turn: Turn[State]) -> None:
        target = Use(self.target) if self.target else None
        attempt = attempt_of(turn.state, Use(self.character, rating=0), target, turn.new_id())
        actor = Side(self.character, attempt.actor.name, "", 0)
        attempt = replace(attempt, actor=actor, purpose=self.purpose)
        attempt = _placed(turn, attempt, free=self.free, secretly=self.secretly)
        settle_offer_first(turn.view(), attempt)
        if attempt.in_turn:
            spend_action(turn, self.character)
        result = Result(attempt, None, turn.state.house.threshold, "", None)
        announce(turn, with_outcome(result, turn.verdict(actor.name, self.outcome)))


MOVES = (Check, Attack, Resist, Allow, Cancel, RecordOutcome)
