"""What must be answered before play goes on: an engagement, or an offer to buy a roll."""

from matinee.games.core.pending import awaited_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.games.scattershot.state import Attempt, Result, State


def engagement_bar(view: View[State]) -> str | None:
    attempt = view.game.engagement
    if attempt is None:
        return None
    return (
        f"{attempt.target_name} is engaged, and {awaited_name(view, attempt.target)} must first /resist or "
        "/allow it. The actor can /cancel."
    )


def settle_engagement_first(view: View[State]) -> None:
    if reason := engagement_bar(view):
        raise Illegal(reason)


def settle_offer_first(view: View[State], attempt: Attempt) -> None:
    """Refuse a new roll by anyone in an earlier one that has an unanswered offer to buy it."""
    for result in view.game.results:
        shared = any(result.attempt.involves(each) for each in attempt.parties)
        if result.offered and shared and attempt.audience.everyone and not result.secret:
            raise Illegal(
                f"{result.offered.name} has offered to buy the last roll. First the {view.rules.gm_title} "
                "must /accept or /decline, or the buyer let it /stand."
            )


def on_offer(view: View[State]) -> Result | None:
    return next((result for result in view.game.results if result.offered), None)
