"""The line that describes a roll, and the move that makes it."""

from typing import Annotated, NamedTuple

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE_I_RUN
from matinee.games.core.kinds import Context
from matinee.games.core.moves import Arg, Move, secretly_flag
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.moves.attempts import advance, between_us, close, make_way
from matinee.games.leftovers.moves.fields import (
    NO_CHARACTER,
    PURPOSE,
    RIVAL,
    RIVAL_POOL,
    TARGET,
    PoolKind,
    in_hand,
)
from matinee.games.leftovers.rules.pools import merged, named, pool_of
from matinee.games.leftovers.rules.solo_scenes import terms_of, trial_of
from matinee.games.leftovers.rules.waiting import departs, hidden_in, made_by, owed_by
from matinee.games.leftovers.state import Attempt, Character, Part, Side, State, Terms

TargetField = Annotated[int | None, Arg(TARGET, "the number to meet", key="target")]
RivalField = Annotated[Side | None, Arg(RIVAL, "a threat, a character, or dice such as d8 d8", key="vs")]
RivalPoolField = Annotated[tuple[Part, ...], Arg(RIVAL_POOL, "the rival's pool", key="using")]
PurposeField = Annotated[str, Arg(PURPOSE, "what is at stake", key="for")]
POOL_HELP = "a Trait, a Nature, any Bonds, Tools and Grafts; +1 or -1 after one steps it"


def usual_roller(view: View[State]) -> Character | None:
    """Who rolls when a line names nobody."""
    if trial := trial_of(view):
        return view.game.characters[trial.hero]
    awaited = [each.awaited or each.terms.roller.who for each in view.game.pending]
    mine = [who for who in awaited if view.me.runs(who)]
    if view.me.acting in mine or (view.me.gm and view.me.acting) or not mine:
        return in_hand(view)
    return view.game.characters.get(mine[0])


def _roller(context: Context) -> Character | None:
    view = context.view.of(State)
    return view.game.characters.get(context.value("character", "")) or usual_roller(view)


def opposed(terms: Terms, target: int | None, rival: Side | None, using: tuple[Part, ...]) -> Terms:
    """The terms with any new opposition in place of the old."""
    if target is not None and rival is not None:
        raise Illegal("A roll is against a Target or against a rival, and not both.")
    if using and rival is None:
        raise Illegal("Name the rival before their pool: “vs NAME using POOL”.")
    if rival is not None:
        return replace(terms, target=None, rival=Side(rival.who, rival.parts + using))
    return terms if target is None else replace(terms, target=target, rival=None)


class Reading(NamedTuple):
    terms: Terms
    # The waiting roll that the line carries on from.
    answered: Attempt | None
    # Whether it stays within what the GM asked for.
    as_asked: bool = False


class RollLine(Move, frozen=True):
    """The words that describe a roll, whether to make it or to ask its odds."""

    character: Annotated[str, Arg(ANYONE_I_RUN, "who rolls")] = ""
    pool: Annotated[tuple[Part, ...], Arg(PoolKind(_roller), POOL_HELP)] = ()
    target: TargetField = None
    rival: RivalField = None
    rival_pool: RivalPoolField = ()
    purpose: PurposeField = ""
    # From a form, the revision of the waiting roll that it showed. The pool given then replaces the old one.
    answers: str = ""

    def read(self, view: View[State], *, afresh: bool = False) -> Reading:
        if trial := trial_of(view):
            if self.character not in ("", trial.hero):
                raise Illegal(f"In this scene only {view.game.characters[trial.hero].name} rolls.")
            if self.target is not None or self.rival is not None:
                raise Illegal(f"This scene's Target is {trial.target}. /dice rolls anything else.")
            return Reading(terms_of(view.game, trial, self.pool, self.purpose), None, as_asked=True)
        who = self._who(view)
        waiting = None if afresh else self._waiting(view, who)
        before = waiting.terms if waiting else Terms(Side(who))
        as_rival = waiting is not None and before.rival is not None and before.rival.who == who
        asked = before.rival if as_rival and before.rival else before.roller
        side = Side(who, self.pool if self.answers else merged(asked.parts, self.pool))
        if as_rival:
            # The pool is spelt out, which marks the rival as having chosen.
            side = Side(
                who, pool_of(view.game, side, answering=pool_of(view.game, before.roller).trait).parts
            )
        terms = replace(before, rival=side) if as_rival else replace(before, roller=side)
        terms = replace(terms, purpose=self.purpose or terms.purpose)
        offered = opposed(terms, self.target, self.rival, self.rival_pool)
        called = waiting is not None and waiting.awaits != "gm"
        return Reading(offered, waiting, called and offered == terms and not departs(side, asked))

    def _who(self, view: View[State]) -> str:
        if self.character:
            return self.character
        if view.me.gm and self.pool and len(named(self.pool, "loose")) == len(self.pool):
            return ""
        if roller := usual_roller(view):
            return roller.id
        raise Illegal("Who rolls? Name them first, or give dice such as d8 d6.")

    def _waiting(self, view: View[State], who: str) -> Attempt | None:
        if self.answers:
            for attempt in view.game.pending:
                if attempt.id == self.answers and who == (attempt.awaited or attempt.terms.roller.who):
                    return attempt
            raise Illegal("That roll has changed or gone since you looked. Close this and look again.")
        if self.target is None and self.rival is None:
            return owed_by(view, who) or made_by(view, who)
        waiting = made_by(view, who)
        # A new Trait with new opposition is another roll altogether.
        return None if named(self.pool, "trait") else waiting


class MakeRoll(RollLine, frozen=True):
    """Roll a pool against a Target or a rival. A player's own idea goes to the GM first."""

    word = "roll"
    example = "/roll Wren Mechanical, Human, Socket set target 13"
    draws = True
    secretly: Annotated[bool, secretly_flag("the other players do not see it")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.me.gm or view.mine else NO_CHARACTER

    def decide(self, turn: Turn[State]) -> None:
        view, gm = turn.view(), turn.me.gm
        terms, answered, as_asked = self.read(view, afresh=gm and self.secretly and not self.answers)
        who = terms.roller.who
        audience = answered.audience if answered else EVERYONE
        if gm and not answered and (self.secretly or hidden_in(turn.state, terms)):
            audience = GM_ONLY
        elif self.secretly and audience == EVERYONE:
            if answered and answered.awaits == "rival":
                raise Illegal("That contest was begun in the open, and cannot be answered in secret.")
            audience = between_us(who)
        if answered:
            close(turn, [answered])
        else:
            make_way(turn, who, audience)
        advance(turn, terms, audience, approved=gm or as_asked or view.desk.adventure is not None)


MOVES = (MakeRoll,)
