"""A roll on its way to the dice: who must still answer, and what happens once nobody must."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from matinee.games.core.events import PendingClosed, PendingSet
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience
from matinee.games.core.turn import Turn
from matinee.games.leftovers.events import Rolled
from matinee.games.leftovers.rules.pools import (
    cautions,
    outcome_of,
    planned,
    sources_of,
    thrown,
)
from matinee.games.leftovers.rules.waiting import hidden_in
from matinee.games.leftovers.state import Attempt, Roll, Side, Staged, State, Terms
from matinee.games.leftovers.text.rolls import plan_words, pool_words, purpose_words, terms_words
from matinee.text import fold

MOST_WAITING = 100


def between_us(who: str) -> Audience:
    return Audience(gm=True, characters=(who,))


def close(turn: Turn[State], attempts: Iterable[Attempt]) -> None:
    for attempt in list(attempts):
        turn.emit(PendingClosed(attempt.id), attempt.audience)


def make_way(turn: Turn[State], who: str, audience: Audience) -> None:
    """A character has one roll waiting at a time, so a new one with the same audience replaces it."""
    theirs = (each for each in turn.state.pending if each.terms.roller.who == who and each.awaits != "rival")
    close(turn, (each for each in theirs if each.audience == audience))


def follow_sheets(turn: Turn[State], renamed: Mapping[str, str]) -> None:
    """Keep the waiting pools rollable: follow each renamed Bond, and leave out what a sheet has lost."""

    def kept(side: Side) -> Side:
        if not side.who:
            return side
        owned = {(each.kind, fold(each.name)) for each in sources_of(turn.state.characters[side.who], ())}
        parts = []
        for part in side.parts:
            if part.kind in ("trait", "loose") or (part.kind, fold(part.name)) in owned:
                parts.append(part)
            elif (part.kind, fold(name := renamed.get(part.name, ""))) in owned:
                parts.append(replace(part, name=name))
        return replace(side, parts=tuple(parts))

    for attempt in turn.state.pending:
        was = attempt.terms
        terms = replace(was, roller=kept(was.roller), rival=kept(was.rival) if was.rival else None)
        if terms != was:
            close(turn, [attempt])
            turn.emit(PendingSet(replace(attempt, id=turn.new_id(), terms=terms)), attempt.audience)


def wait(turn: Turn[State], attempt: Attempt) -> None:
    state, terms = turn.state, attempt.terms
    if hidden := hidden_in(state, terms):
        raise Illegal(f"{hidden.name} is hidden, and this would show it. /reveal it, or give loose dice.")
    if len(state.pending) >= MOST_WAITING:
        raise Illegal(f"{MOST_WAITING} rolls are waiting, which is the limit. /cancel some.")
    if attempt.awaits == "roller":
        news = f"The GM asks {state.characters[terms.roller.who].name} to roll {terms_words(state, terms)}."
    else:
        roll = planned(state, terms)
        offer = f"offers {plan_words(roll)}"
        if attempt.awaits == "rival" and roll.rival:
            offer = f"takes on {roll.rival.name} with {pool_words(roll.pool)}"
        news = f"{roll.pool.name} {offer}{purpose_words(terms.purpose)}."
    turn.emit(PendingSet(attempt, note=news, rule="asking", bookkeeping=True), attempt.audience)


def advance(turn: Turn[State], terms: Terms, audience: Audience, *, approved: bool) -> None:
    """Roll, unless the GM has yet to approve or a rival's player has yet to choose their pool."""
    roll = planned(turn.state, terms)
    terms = replace(terms, roller=Side(terms.roller.who, roll.pool.parts))
    turn.warnings += cautions(turn.state.characters.get(terms.roller.who), roll.pool)
    rival = terms.rival
    if rival and rival.parts and roll.rival:
        turn.warnings += cautions(turn.state.characters.get(rival.who), roll.rival)
    if approved and roll.rival is None and roll.target is None:
        raise Illegal("Against what? Add a Target, as in “target 9”, or a rival, as in “vs d8 d8”.")
    player = turn.table.roster.player_of(rival.who) if rival and not rival.parts else None
    asks_rival = audience == EVERYONE and player is not None and player.id != turn.me.person
    if approved and not asks_rival:
        if audience != GM_ONLY and (hidden := hidden_in(turn.state, terms)):
            raise Illegal(f"{hidden.name} is hidden, and this would show it. /reveal it, or give loose dice.")
        turn.emit(Rolled(Staged(turn.entry, _rolled(turn, roll), audience)), audience)
    elif turn.chance.was_typed:
        whom = f"{player.name} has chosen a pool" if approved and player else "the GM has agreed"
        raise Illegal(f"No dice fall until {whom}. Leave out the faces for now.")
    else:
        wait(turn, Attempt(turn.new_id(), turn.entry, terms, "rival" if approved else "gm", audience))


def _rolled(turn: Turn[State], roll: Roll) -> Roll:
    name = roll.pool.name
    roll = replace(roll, pool=thrown(roll.pool, turn.chance, name))
    if rival := roll.rival:
        why = rival.name if rival.name != name else f"The other {name}"
        roll = replace(roll, rival=thrown(rival, turn.chance, why))
    worked_out = outcome_of(roll)
    outcome = turn.verdict(f"{name}'s roll", worked_out)
    return replace(roll, outcome=outcome, overruled=outcome != worked_out)
