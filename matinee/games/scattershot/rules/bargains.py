"""Buying and selling: which rolls are open to it, and at what price."""

from collections.abc import Iterator

from msgspec.structs import replace

from matinee.games.core.kinds import Option
from matinee.games.core.view import View
from matinee.games.scattershot.rules.junctures import resistor_blundered
from matinee.games.scattershot.rules.mib import with_outcome
from matinee.games.scattershot.state import (
    CATASTROPHE,
    FAILURE,
    SUCCESS,
    TELLING_BLOW,
    Character,
    House,
    Purchase,
    Result,
    State,
)

A_POINT_OR_TWO = 2
PLACES_A_SHIFT = 5
MOST_CONCESSIONS = 24
YIELD_ADVANTAGE = "yield Advantage"
_ANY_TIME = ("more time", "more parts", "something breaks", "someone notices")
_IN_MELEE = ("give ground", YIELD_ADVANTAGE, "dive for cover", "down on one knee")


def _open_results(view: View[State]) -> Iterator[Result]:
    """My rolls that can still be bought or sold, newest first.

    One closes when someone in it rolls again, unless that is in secret.
    """
    engagement = view.game.engagement
    busy = {(each, False) for each in engagement.parties} if engagement else set()
    for result in reversed(view.game.results):
        parties = result.attempt.parties
        if not any((each, False) in busy or (each, result.secret) in busy for each in parties):
            yield result
        busy |= {(each, result.secret) for each in parties}


def _mine(view: View[State], character: str) -> bool:
    return view.me.runs(character) and (not view.me.gm or view.me.acting in (None, character))


def for_purchase(view: View[State]) -> Result | None:
    lost = (each for each in _open_results(view) if each.loser and _mine(view, each.loser.character))
    return next(lost, None)


def for_sale(view: View[State]) -> Result | None:
    return next((each for each in _open_results(view) if _mine(view, each.actor.character)), None)


def why_not_buy(result: Result | None) -> str | None:
    if result is None or result.margin is None:
        return "You have no missed roll to buy."
    if result.settled:
        return "That roll stands, and can no longer be bought."
    if result.bought or result.sold:
        return "That roll has been bargained over already."
    if result.outcome == CATASTROPHE or (result.succeeded and resistor_blundered(result)):
        return "A Catastrophic Failure cannot be bought off."
    if result.has_telling_blow:
        return "A Telling Blow cannot be bought off."
    if result.price > MOST_CONCESSIONS:
        return f"That missed by {result.price}, and the limit is {MOST_CONCESSIONS} concessions."
    return None


def near_miss(view: View[State]) -> Result | None:
    """The newest roll, if it is mine to buy for a point or two."""
    result = for_purchase(view)
    if result is None or result is not view.game.results[-1] or why_not_buy(result):
        return None
    return result if result.price <= A_POINT_OR_TWO else None


def concessions_for(view: View[State]) -> list[Option]:
    result = for_purchase(view)
    melee = result is not None and result.attempt.in_turn and result.attempt.target
    return [Option(each, each) for each in (_IN_MELEE if melee else _ANY_TIME)]


def usual_concessions(view: View[State], price: int) -> list[str]:
    usual = concessions_for(view)
    return [usual[at % len(usual)].label for at in range(price)]


def price_of(result: Result, house: House) -> int:
    """The concessions that would buy a roll for whoever lost it."""
    assert result.margin is not None
    own_miss = -result.actor.mib if house.own_mib else 0
    # A tie goes to the actor, so the resistor has one more point to make up.
    return max(1, result.margin + 1 if result.succeeded else max(-result.margin, own_miss))


def bought_off(result: Result, purchase: Purchase) -> Result:
    """The roll with its outcome reversed, by the smallest margin."""
    outcome, margin = (FAILURE, -1) if result.succeeded else (SUCCESS, 0)
    return replace(with_outcome(result, outcome), margin=margin, offered=None, bought=purchase)


def spare_points(result: Result) -> int:
    """The points that can be sold. A Telling Blow that has been described must stay one."""
    if not result.succeeded or result.margin is None:
        return 0
    undescribed = result.secret or any(each.outcome == TELLING_BLOW for each in result.owed)
    kept = result.threshold if result.outcome == TELLING_BLOW and not undescribed else 0
    return max(0, result.margin - kept)


def loses_telling_blow(result: Result, cost: int) -> bool:
    return result.outcome == TELLING_BLOW and (result.margin or 0) - cost < result.threshold


def can_gain_advantage(state: State, result: Result) -> bool:
    return state.is_fighting(result.actor.character) and not result.secret


def can_erode_advantage(state: State, result: Result, opponent: str) -> bool:
    held = state.fight.advantage(opponent, result.actor.character) if state.fight else 0
    return can_gain_advantage(state, result) and held > 0


def open_to_penalty(state: State, result: Result) -> list[Character]:
    """Whom a sale could go against, extras first."""
    others = (*state.npcs, *state.party)
    return [each for each in others if each.id != result.actor.character and not each.hidden]
