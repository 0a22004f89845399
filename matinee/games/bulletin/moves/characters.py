"""The authors: joining, renaming, going first, and going to make tea."""

import re
from typing import Annotated

from matinee.games.bulletin.events.setup import AuthorJoined, AuthorRenamed, AwaySet, FirstChosen
from matinee.games.bulletin.moves.base import AuthorsMove, welcome_back
from matinee.games.bulletin.moves.fields import Legal, all_authors
from matinee.games.bulletin.moves.flow import carry_on, write_location
from matinee.games.bulletin.rules.creation import checked, initials_for
from matinee.games.bulletin.sheet import LONGEST_INITIALS, Sheet
from matinee.games.bulletin.state import MOST_AUTHORS, Author, State
from matinee.games.core.characters import MY_CHARACTER, remove_character
from matinee.games.core.kinds import Context, Many, Name, Option, Pick
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

_INITIALS = Arg(
    Name("INITIALS", LONGEST_INITIALS),
    "for the game sheet; left out, they come from the name",
    key="initials",
)
_MY_AUTHOR = Pick("author of yours", MY_CHARACTER.options, "AUTHOR")


def add_author(turn: Turn[State], name: str, initials: str = "") -> str:
    turn.check_name(name)
    author = turn.new_id()
    turn.emit(AuthorJoined(author, name, initials_for(turn.state, name, initials)), EVERYONE)
    return author


class AddAuthor(AuthorsMove, frozen=True):
    """Add an author: one for each player, three to six in all. A latecomer may join at any time."""

    word = "author"
    example = "/author Ben"
    name: Annotated[str, Arg(Name(), "the player's name, or a pen name")]
    initials: Annotated[str, _INITIALS] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.stage == "end":
            return "The book is finished. /read shows it."
        return "The game is for three to six authors." if len(view.game.authors) == MOST_AUTHORS else None

    def make(self, turn: Turn[State]) -> None:
        turn.claim(add_author(turn, self.name, self.initials))


class AddAuthorFromSheet(AuthorsMove, frozen=True):
    """Add an author who brings their own Locations."""

    secret = True
    sheet: Sheet

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return AddAuthor.barred(view)

    def make(self, turn: Turn[State]) -> None:
        sheet = checked(self.sheet)
        taken = fold(sheet.initials) in (fold(each.initials) for each in turn.state.authors)
        author_id = add_author(turn, sheet.name, "" if taken else sheet.initials)
        author = turn.state.author(author_id)
        if taken:
            turn.warnings.append(
                f"Another author signs with {sheet.initials}, so these are {author.initials}."
            )
        turn.claim(author.id)
        for location in sheet.locations:
            write_location(turn, author, location)


def restore(turn: Turn[State], member: Author, note: str) -> None:
    """Bring an author back, last in the order, with the Locations that they had written."""
    if reason := AddAuthor.barred(turn.view()):
        raise Illegal(reason)
    taken = fold(member.initials) in (fold(each.initials) for each in turn.state.authors)
    initials = initials_for(turn.state, member.name, "" if taken else member.initials)
    turn.emit(AuthorJoined(member.id, member.name, initials), EVERYONE)
    for location in member.unused_locations:
        write_location(turn, member, location)
    carry_on(turn)


def names_in(text: str) -> tuple[str, ...]:
    """The names in a list such as "Ana, Ben and Cy"."""
    return tuple(name for name in re.split(r",|\s(?:and|&)\s", text) if name.strip())


class AddAuthors(Move, frozen=True):
    """Add several authors, as one line of names does at a new table."""

    names: Annotated[tuple[str, ...], Arg(Many(Name(), MOST_AUTHORS))]

    def decide(self, turn: Turn[State]) -> None:
        for name in self.names:
            turn.play(AddAuthor(name))


class Rename(AuthorsMove, frozen=True):
    """Change the name that one of your authors writes under."""

    word = "rename"
    example = "/rename Agnes to Ada Thrale"
    author: Annotated[str, Arg(_MY_AUTHOR)]
    name: Annotated[str, Arg(Name(), key="to")]
    initials: Annotated[str, _INITIALS] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.me.characters else "You have no author to rename."

    def make(self, turn: Turn[State]) -> None:
        turn.check_name(self.name, keeping=self.author)
        initials = initials_for(turn.state, self.name, self.initials, self.author)
        was = turn.state.author(self.author).name
        turn.emit(AuthorRenamed(self.author, was, self.name, initials), EVERYONE)


def _why_not_dropped(context: Context, author: str) -> str | None:
    view = context.view.of(State)
    if not (view.me.host or view.me.runs(author)):
        return "Only the host can drop someone else's author."
    present = [each.id for each in view.game.present]
    alone = present == [author] and len(view.game.authors) > 1
    return "Everyone else is away. Bring someone /back first." if alone else None


class Drop(AuthorsMove, frozen=True):
    """Take an author off the book, before the game sheet is begun."""

    word = "drop"
    example = "/drop Ben"
    author: Annotated[str, Arg(Legal("author", all_authors, _why_not_dropped))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.sheet:
            return "The game sheet is begun. Mark the author /away, or hand them to another player."
        return None if view.game.authors else "There is no author yet. /author NAME adds one."

    def make(self, turn: Turn[State]) -> None:
        remove_character(turn, self.author, "{name} is no longer an author.")


class GoFirst(AuthorsMove, frozen=True):
    """Choose the first player, who initials Chapter 1. With no name, draw lots."""

    word = "first"
    example = "/first Ben"
    author: Annotated[str, Arg(Pick("author", all_authors))] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.sheet:
            return "The first player has already initialled Chapter 1."
        return None if view.game.authors else "There is no author yet. /author NAME adds one."

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        first = state.author(self.author) if self.author else turn.chance.rng.choice(state.present)
        turn.emit(FirstChosen(first.id, first.name, by_lot=not self.author), EVERYONE)


def _why_not_away(context: Context, author_id: str) -> str | None:
    state = context.game(State)
    author = state.author(author_id)
    if author.away:
        return f"{author.name} is already away."
    return (
        f"{author.name} is the last author here, and someone must write." if len(state.present) == 1 else None
    )


_CAN_LEAVE = Legal("author", all_authors, _why_not_away)


class MarkAway(Move, frozen=True):
    """Mark any author away. Their turns are skipped and their picks are made for them."""

    word = "away"
    example = "/away Basil"
    author: Annotated[str, Arg(_CAN_LEAVE)]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.stage == "end":
            return "The book is finished. /read shows it."
        return None if len(view.game.present) > 1 else "Someone must stay to write."

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(AwaySet(self.author, turn.state.author(self.author).name, away=True), EVERYONE)
        carry_on(turn)


def likeliest_away(view: View[State]) -> list[Option]:
    """The authors who can be marked away. Whoever the table is waiting for comes first."""
    awaited = {author.id for author in view.game.awaited}
    return sorted(_CAN_LEAVE.options(Context(view, {})), key=lambda option: option.value not in awaited)


def _why_not_back(context: Context, author_id: str) -> str | None:
    author = context.game(State).author(author_id)
    return None if author.away else f"{author.name} is not away."


class ComeBack(Move, frozen=True):
    """Bring an author back. With no name, bring back your own."""

    word = "back"
    example = "/back Basil"
    author: Annotated[str, Arg(Legal("author", all_authors, _why_not_back))] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if any(author.away for author in view.game.authors) else "Nobody is away."

    def decide(self, turn: Turn[State]) -> None:
        wanted = {self.author} if self.author else turn.me.characters
        returning = [author for author in turn.state.authors if author.away and author.id in wanted]
        if not returning:
            raise Illegal("You are not away. Name the author who is back.")
        for author in returning:
            welcome_back(turn, author)
        carry_on(turn)


MOVES = (AddAuthor, AddAuthorFromSheet, AddAuthors, Rename, Drop, GoFirst, MarkAway, ComeBack)
