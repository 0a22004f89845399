"""What all of the game's moves share: whose turn it is, and choosing among legal targets."""

from collections.abc import Callable, Iterable
from typing import Any

from matinee.games.bulletin.flow import carry_on
from matinee.games.bulletin.setup_events import AwaySet
from matinee.games.bulletin.state import COLUMNS, Author, Novel, Step
from matinee.games.bulletin.wording import ROLES
from matinee.games.core.events import Assigned
from matinee.games.core.kinds import Context, Option, Pick
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.games.core.seats import EVERYONE, Roster, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

NO_AUTHOR = "You have no author. /take a free one, or add yours with /author NAME."
_NOT_NOW: dict[Step, str] = {
    "authors": "The book first needs three to six authors (/author) and its Themes (/themes).",
    "themes": "Themes must be unanimous, and not everyone has said /agree.",
    "starring": "A Spinoff Adventure first needs a Protagonist: /starring NAME.",
    "title": "The book first needs a /title.",
    "locations": "Every author first writes four secret Locations: /location NAME.",
    "sheet": "All nine Chapters first need a Location: /chapter LOCATION.",
    "roll": "The next Chapter's Events must first be rolled: /roll.",
    "draft": "The Events are being drafted, and the story starts when all six are taken.",
    "story": "A Chapter is being told, and only its Hook can end it.",
    "end": "The book is finished. /read shows it.",
}


class AuthorsMove(Move, frozen=True):
    """A move after which the game carries on by itself as far as it can."""

    def decide(self, turn: Turn[Novel]) -> None:
        if author := own_author(turn.state, turn.table.roster, turn.me):
            welcome_back(turn, author)
        self.make(turn)
        if turn.me.host and len(turn.table.roster.seats) > 1:
            _keep_for_host(turn)
        carry_on(turn)

    def make(self, turn: Turn[Novel]) -> None:
        raise NotImplementedError


def alone(view: View[Novel]) -> bool:
    """Whether this keyboard is the whole table, so that a plain line cannot be meant as table talk."""
    return len({seat.person for seat in view.roster.seats.values()}) == 1


def _keep_for_host(turn: Turn[Novel]) -> None:
    """In company, a host's one author is their own. Left free, a latecomer could take it, list and all."""
    view = turn.view()
    author = sole_author(turn.state, view.me)
    if author and not author.away and author.id not in view.roster.control:
        turn.emit(Assigned(author.id, view.roster.seats_of(view.me.person)[0].id), EVERYONE)


def welcome_back(turn: Turn[Novel], author: Author) -> None:
    if author.away:
        turn.emit(AwaySet(author.id, author.name, away=False), EVERYONE)


def sole_author(novel: Novel, me: Viewer) -> Author | None:
    """My author, unless I have none or several share my keyboard."""
    return novel.author(next(iter(me.characters))) if len(me.characters) == 1 else None


def own_author(novel: Novel, roster: Roster, me: Viewer) -> Author | None:
    """The one author who is mine, apart from any that I only run as host because they are free."""
    own = me.characters & roster.control.keys()
    return novel.author(next(iter(own))) if len(own) == 1 else None


def acting_author(novel: Novel, me: Viewer) -> Author | None:
    return novel.author(me.acting) if me.acting else None


def signature(turn: Turn[Novel]) -> str:
    """The name to put to something that a whole keyboard does."""
    author = sole_author(turn.state, turn.me)
    return author.name if author else turn.me.name


def why_not_during(view: View[Novel], step: Step) -> str | None:
    now = view.game.step
    return None if now == step else _NOT_NOW[now]


def why_not_my_turn(view: View[Novel], step: Step, doing: str) -> str | None:
    if reason := why_not_during(view, step):
        return reason
    author = view.game.awaited[0]
    if author.id == view.me.acting:
        return None
    hint = " Type /as alone to follow the turn again." if view.me.runs(author.id) else ""
    return f"It is {author.name}'s turn to {doing}: play goes to the right.{hint}"


class Legal(Pick):
    """Offers only the candidates that the rules allow, and refuses the others with the rule's reason."""

    def __init__(
        self,
        noun: str,
        candidates: Callable[[Context], Iterable[Option]],
        why_not: Callable[[Context, Any], str | None],
    ) -> None:
        super().__init__(noun, lambda at: (each for each in candidates(at) if not why_not(at, each.value)))
        self._any, self._why_not = Pick(noun, candidates), why_not

    def read(self, text: str, context: Context) -> Any:
        try:
            value = self._any.read(text, context)
        except (Ambiguous, Malformed):
            return super().read(text, context)
        return self.check(value, context)

    def check(self, value: Any, context: Context) -> Any:
        if reason := self._why_not(context, self._any.check(value, context)):
            raise Illegal(reason)
        return value


def all_authors(context: Context) -> list[Option]:
    view = context.view
    players = ((each, view.player_name(each.id)) for each in view.game.authors)
    return [Option(each.id, each.name, "" if player == each.name else player) for each, player in players]


def all_columns(context: Context) -> list[Option]:
    return [Option(column, ROLES[column]) for column in COLUMNS]
