"""What the authors' moves share: each brings its maker back, and then the game carries on."""

from matinee.games.bulletin.events.by_post import MissedSet
from matinee.games.bulletin.events.setup import AwaySet
from matinee.games.bulletin.moves.flow import carry_on
from matinee.games.bulletin.rules.authors import own_author, sole_author
from matinee.games.bulletin.state import Author, State
from matinee.games.core.events import Assigned
from matinee.games.core.moves import Move
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


class AuthorsMove(Move, frozen=True):
    """A move after which the game carries on by itself as far as it can."""

    def decide(self, turn: Turn[State]) -> None:
        if author := own_author(turn.state, turn.table.roster, turn.me):
            welcome_back(turn, author)
        if turn.me.acting:
            _clear_misses(turn, turn.me.acting)
        self.make(turn)
        if turn.me.host and len(turn.table.roster.seats) > 1:
            _keep_for_host(turn)
        carry_on(turn)

    def make(self, turn: Turn[State]) -> None:
        raise NotImplementedError


def _keep_for_host(turn: Turn[State]) -> None:
    """Once guests join, assign the host's only author to the host.

    Otherwise a latecomer could take it and read its Locations.
    """
    view = turn.view()
    author = sole_author(turn.state, view.me)
    if author and not author.away and author.id not in view.roster.control:
        turn.emit(Assigned(author.id, view.roster.seats_of(view.me.person)[0].id), EVERYONE)


def welcome_back(turn: Turn[State], author: Author) -> None:
    if author.away:
        turn.emit(AwaySet(author.id, author.name, away=False), EVERYONE)
        _clear_misses(turn, author.id)


def _clear_misses(turn: Turn[State], author_id: str) -> None:
    if turn.state.author(author_id).missed:
        turn.emit(MissedSet(author_id, 0), EVERYONE)


def signature(turn: Turn[State]) -> str:
    """The name to credit when several authors share one keyboard."""
    author = sole_author(turn.state, turn.me)
    return author.name if author else turn.me.name
