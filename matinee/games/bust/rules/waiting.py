"""The challenges that wait: whose they are, and what each still needs."""

from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.terms import rival_of
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.core.pending import mine_first
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View


def my_queue(view: View[State]) -> list[Challenge]:
    return [each for each in view.game.pending if view.me.runs(each.character)]


def awaited(view: View[State], id: str, revision: int = 0) -> Challenge:
    character = character_for(view, id)
    challenge = view.game.challenge_of(character.id)
    if challenge is None:
        raise Illegal(f"No challenge is waiting for {character.name}.")
    if revision not in (0, challenge.revision):
        raise Illegal(f"{character.name}'s challenge has changed since you saw it. Look again.")
    return challenge


def unbegun(challenge: Challenge) -> Challenge:
    if challenge.faced:
        raise Illegal("That play has begun. /deal goes on with it, and /defend breaks it off.")
    return challenge


def needs_confirming(agreed: Challenge, wanted: Challenge) -> bool:
    """Whether the plan claims more than the Buster allowed. Aces and the approach never need confirming."""
    allowed, plan = agreed.plan, wanted.plan
    within = (
        set(plan.traits) <= set(allowed.traits)
        and set(plan.halves) <= {*allowed.traits, *allowed.halves}
        and set(plan.flaws) >= set(allowed.flaws)
        and plan.shots <= allowed.shots
        and plan.cast in ("", allowed.cast)
        and plan.strength <= allowed.strength
    )
    return not agreed.waived and not (agreed.step == "agreed" and within)


def undeclared_rival(view: View[State], challenge: Challenge) -> Character | None:
    return rival_of(view.game, challenge) if challenge.opposition is None and not challenge.faced else None


def foremost_challenge(view: View[State]) -> Challenge | None:
    """The waiting challenge that matters most to this seat."""
    return mine_first(
        view.game.pending,
        lambda each: each.step == "proposed" if view.me.gm else view.me.runs(each.character),
    )


def odds_bar(view: View[State]) -> str | None:
    return (
        None
        if view.me.gm or view.game.house.player_odds
        else "The Buster has turned the odds off. They can type /house odds on."
    )
