"""Which authors a keyboard speaks for."""

from matinee.games.bulletin.state import MOST_AUTHORS, Author, State
from matinee.games.core.seats import Roster, Viewer
from matinee.games.core.view import View

NO_AUTHOR = "You have no author. /take a free one, or add yours with /author NAME."


def alone(view: View[State]) -> bool:
    """Whether this keyboard is the whole table, so that a plain line cannot be meant as table talk."""
    return len({seat.person for seat in view.roster.seats.values()}) == 1


def host_lacks_an_author(view: View[State]) -> bool:
    """Whether I am a host whose guests have come before I have a name to write under."""
    gathering = view.game.step == "authors" and len(view.game.authors) < MOST_AUTHORS
    return gathering and view.me.host and not view.me.characters and not alone(view)


def sole_author(state: State, me: Viewer) -> Author | None:
    """My author, unless I have none or several share my keyboard."""
    return state.author(next(iter(me.characters))) if len(me.characters) == 1 else None


def own_author(state: State, roster: Roster, me: Viewer) -> Author | None:
    """The one author who is mine, apart from any that I only run as host because they are free."""
    own = me.characters & roster.control.keys()
    return state.author(next(iter(own))) if len(own) == 1 else None


def acting_author(state: State, me: Viewer) -> Author | None:
    return state.author(me.acting) if me.acting else None


def is_awaited(view: View[State]) -> bool:
    return any(author.id == view.me.acting for author in view.game.awaited)


def default_author(state: State, viewer: Viewer) -> str | None:
    """At a keyboard with several authors, the one who is awaited."""
    in_order = (*state.awaited, *state.authors)
    return next((author.id for author in in_order if author.id in viewer.characters), None)
