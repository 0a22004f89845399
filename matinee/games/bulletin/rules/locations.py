"""An author's secret list of Locations."""

from matinee.games.bulletin.rules.authors import acting_author
from matinee.games.bulletin.state import EPPINGS, LOCATIONS_EACH, State
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.text import fold


def my_locations(view: View[State]) -> tuple[str, ...]:
    """One list at a time, even at a keyboard that runs several authors."""
    author = acting_author(view.game, view.me)
    return author.unused_locations if author else ()


def writing_locations(view: View[State]) -> bool:
    """Whether a plain line of mine is a secret. It still is if the table has begun the sheet without me."""
    author = acting_author(view.game, view.me)
    return view.game.step in ("locations", "sheet") and author is not None and author.written < LOCATIONS_EACH


def check_location(location: str, others: tuple[str, ...]) -> None:
    if fold(location) in map(fold, others):
        raise Illegal("That Location is already on your list.")
    if fold(location) == fold(EPPINGS):
        raise Illegal("Eppings is Chapter 1's, and anyone may return there from Chapter 3.")
