"""The moves around a roll: asking for one, agreeing to one, calling it off, or doing without dice."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANY_CHARACTER, ANYONE, cast_pick
from matinee.games.core.events import PendingClosed
from matinee.games.core.kinds import Context, Many, Option, Pick, Words
from matinee.games.core.moves import Arg, Move, Who, secretly_flag
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, CastEntry
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.events import Ruled
from matinee.games.leftovers.moves.attempts import between_us, close, make_way, wait
from matinee.games.leftovers.moves.fields import PoolKind
from matinee.games.leftovers.moves.rolls import (
    MakeRoll,
    PurposeField,
    RivalField,
    RivalPoolField,
    TargetField,
    opposed,
)
from matinee.games.leftovers.rules.pools import merged, planned
from matinee.games.leftovers.rules.waiting import made_by, owed_by, proposals
from matinee.games.leftovers.state import OUTCOMES, Attempt, Character, Part, Side, State, Terms


def _proposer(context: Context) -> Character | None:
    view = context.view.of(State)
    oldest = (attempt.terms.roller.who for attempt in proposals(view))
    return view.game.characters.get(context.value("character", "") or next(oldest, ""))


def _has_offered(view: View, character: CastEntry) -> bool:
    return any(each.terms.roller.who == character.id for each in proposals(view.of(State)))


class ConfirmRoll(Move, frozen=True):
    """Agree to the pool that a player offers, with its Target and any changes, and roll it."""

    word = "confirm"
    example = "/confirm Wren target 11"
    who = Who.GM
    draws = True
    character: Annotated[
        str, Arg(cast_pick("character", _has_offered), "whose offer; with no name, the oldest")
    ] = ""
    pool: Annotated[
        tuple[Part, ...], Arg(PoolKind(_proposer), "another Trait or Nature, more dice, or steps")
    ] = ()
    target: TargetField = None
    rival: RivalField = None
    rival_pool: RivalPoolField = ()

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if proposals(view) else "Nobody has offered a roll. /roll makes one at once."

    def decide(self, turn: Turn[State]) -> None:
        offer = next(each for each in proposals(turn.view()) if self.character in ("", each.terms.roller.who))
        roller = offer.terms.roller
        pool = merged(roller.parts, self.pool)
        MakeRoll(roller.who, pool, self.target, self.rival, self.rival_pool, answers=offer.id).decide(turn)


EVERY_SURVIVOR = "everyone"
CALLED = Pick(
    "character", lambda context: [*ANY_CHARACTER.options(context), Option(EVERY_SURVIVOR, EVERY_SURVIVOR)]
)


def called(state: State, characters: Sequence[str]) -> list[Character]:
    return state.party if EVERY_SURVIVOR in characters else [state.characters[who] for who in characters]


def _first_called(context: Context) -> Character | None:
    return next(iter(called(context.game(State), context.value("characters", ()))), None)


class CallRoll(Move, frozen=True):
    """Ask one or more characters for a roll. Their players choose the rest of the pool, and roll."""

    word = "call"
    example = "/call Wren Driver target 9 for jump the ditch"
    who = Who.GM
    characters: Annotated[tuple[str, ...], Arg(Many(CALLED), "names, or everyone")]
    pool: Annotated[
        tuple[Part, ...], Arg(PoolKind(_first_called), "any Trait, Nature or steps that you require")
    ] = ()
    target: TargetField = None
    rival: RivalField = None
    rival_pool: RivalPoolField = ()
    purpose: PurposeField = ""
    secretly: Annotated[bool, secretly_flag("the other players do not see it")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.party else "There is nobody to ask yet. /character makes someone."

    def decide(self, turn: Turn[State]) -> None:
        if self.target is None and self.rival is None:
            raise Illegal("Against what? Add a Target, as in “target 9”, or a rival, as in “vs d8 d8”.")
        for who in [character.id for character in called(turn.state, self.characters)]:
            terms = Terms(Side(who, self.pool), purpose=self.purpose)
            terms = opposed(terms, self.target, self.rival, self.rival_pool)
            # Any Trait will do to check that the rest of the call can be rolled.
            planned(turn.state, replace(terms, roller=Side(who, merged([Part("trait", "any")], self.pool))))
            audience = between_us(who) if self.secretly else EVERYONE
            make_way(turn, who, audience)
            wait(turn, Attempt(turn.new_id(), turn.entry, terms, "roller", audience))


def _may_cancel(view: View[State], attempt: Attempt) -> bool:
    return view.me.gm or (attempt.awaits != "roller" and view.me.runs(attempt.terms.roller.who))


def _cancellable(view: View[State], who: str = "") -> list[Attempt]:
    return [each for each in view.game.pending if _may_cancel(view, each) and (not who or each.involves(who))]


class CancelRoll(Move, frozen=True):
    """Withdraw a roll that is waiting."""

    word = "cancel"
    example = "/cancel Wren"
    character: Annotated[
        str,
        Arg(
            cast_pick("character", lambda view, each: _cancellable(view.of(State), each.id)),
            "whose roll; with no name, the oldest",
        ),
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _cancellable(view) else "No roll of yours is waiting."

    def decide(self, turn: Turn[State]) -> None:
        attempt = _cancellable(turn.view(), self.character)[0]
        roller = turn.state.characters.get(attempt.terms.roller.who)
        turn.emit(
            PendingClosed(
                attempt.id, note=f"{roller.name if roller else 'The GM'}'s roll is off.", bookkeeping=True
            ),
            attempt.audience,
        )


class RecordOutcome(Move, frozen=True):
    """Record how something turned out, with no dice."""

    word = "outcome"
    example = "/outcome Wren success for the repair"
    who = Who.GM
    character: Annotated[str, Arg(ANYONE)]
    outcome: Annotated[str, Arg(Words("outcome", OUTCOMES), bare=True)]
    purpose: PurposeField = ""
    secretly: Annotated[bool, secretly_flag("only you see it")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.characters else "There is nobody on the table yet. /character makes someone."

    def decide(self, turn: Turn[State]) -> None:
        character, view = turn.state.characters[self.character], turn.view()
        audience, purpose = GM_ONLY if self.secretly else character.audience, self.purpose
        if not self.secretly and (waiting := owed_by(view, character.id) or made_by(view, character.id)):
            close(turn, [waiting])
            audience, purpose = waiting.audience, purpose or waiting.terms.purpose
        turn.emit(Ruled(character.name, self.outcome, purpose), audience)


MOVES = (CallRoll, ConfirmRoll, CancelRoll, RecordOutcome)
