"""Critical Junctures: which rolls make one, and who must describe it."""

from matinee.games.core.pending import answers_for
from matinee.games.core.view import View
from matinee.games.scattershot.state import CATASTROPHE, TELLING_BLOW, Juncture, Result, State


def juncture_in_hand(view: View[State]) -> tuple[Result, Juncture] | None:
    """The one that this seat would describe: its speaker's, then its own, then for a GM anyone's."""
    owed = [pair for pair in view.game.junctures if view.me.runs(pair[1].character)]
    owed.sort(
        key=lambda pair: (pair[1].character != view.me.acting, not answers_for(view, pair[1].character))
    )
    return owed[0] if owed else None


def actor_blundered(result: Result) -> bool:
    """Whether the actor failed catastrophically. They may still have won, if the resistor did worse."""
    outdone = result.succeeded and result.resisted <= result.actor.mib <= -result.threshold
    return outdone or result.outcome == CATASTROPHE


def resistor_blundered(result: Result) -> bool:
    return result.resistor is not None and result.resistor.mib <= -result.threshold


def telling_blow_of(result: Result) -> Juncture | None:
    """Any Telling Blow, with whom it goes against."""
    if result.defender_blow:
        return Juncture(TELLING_BLOW, result.actor.character, result.actor.name)
    if result.outcome == TELLING_BLOW:
        return Juncture(TELLING_BLOW, result.attempt.target, result.attempt.target_name)
    return None


def junctures_of(result: Result) -> tuple[Juncture, ...]:
    """The descriptions that the outcome calls for."""
    called = []
    if blow := telling_blow_of(result):
        called.append(blow)
    if actor_blundered(result):
        called.append(Juncture(CATASTROPHE, result.actor.character, result.actor.name))
    if result.resistor and resistor_blundered(result):
        called.append(Juncture(CATASTROPHE, result.resistor.character, result.resistor.name))
    return () if result.secret else tuple(called)


def wounds(juncture: Juncture) -> bool:
    """Whether it has a victim, who may take a Disadvantage in place of a wound."""
    return juncture.outcome == TELLING_BLOW and bool(juncture.character)
