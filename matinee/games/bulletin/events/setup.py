"""What happens before Chapter 1, and to the authors at any time."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bulletin.state import Author, Chapter, Column, Proposal, State, Themes, a_role
from matinee.games.bulletin.text.terms import sentence, themes_text
from matinee.games.core.adventure import Goal
from matinee.games.core.events import Event, NoteEvent
from matinee.games.core.story import Line


class AuthorJoined(Event, frozen=True, tag="bulletin.author-joined"):
    author: str
    name: str
    initials: str

    def apply(self, state: State) -> State:
        return replace(state, authors=(*state.authors, Author(self.author, self.name, self.initials)))

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.name} ({self.initials}) takes up a pen.")]


class AuthorRenamed(Event, frozen=True, tag="bulletin.author-renamed"):
    author: str
    was: str
    name: str
    initials: str

    def apply(self, state: State) -> State:
        return state.with_author(self.author, name=self.name, initials=self.initials)

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.was} now writes as {self.name} ({self.initials}).")]


class FirstChosen(Event, frozen=True, tag="bulletin.first-chosen"):
    author: str
    name: str
    by_lot: bool

    def apply(self, state: State) -> State:
        *others, first = state.right_of(self.author)
        return replace(state, authors=(first, *others))

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.name} goes first{', by lot' if self.by_lot else ''}.")]


class AwaySet(Event, frozen=True, tag="bulletin.away-set"):
    author: str
    name: str
    away: bool

    def apply(self, state: State) -> State:
        return state.with_author(self.author, away=self.away)

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.name} is {'away' if self.away else 'back'}.", rule="away")]


class ThemesProposed(Event, frozen=True, tag="bulletin.themes-proposed"):
    number: int
    by: str
    themes: Themes

    def apply(self, state: State) -> State:
        return replace(state, proposal=Proposal(self.number, self.themes), proposals_made=self.number)

    def lines(self) -> Sequence[Line]:
        return [Line("note", sentence(f"{self.by} proposes {themes_text(self.themes)}"), rule="themes")]


class ThemesAgreed(Event, frozen=True, tag="bulletin.themes-agreed"):
    authors: tuple[str, ...]
    # Empty for the proposer, who agrees automatically.
    by: str = ""

    def apply(self, state: State) -> State:
        proposal = state.proposal
        return replace(
            state, proposal=proposal and replace(proposal, agreed=proposal.agreed | {*self.authors})
        )

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.by} agrees.")] if self.by else ()


class ThemesVetoed(Event, frozen=True, tag="bulletin.themes-vetoed"):
    by: str

    def apply(self, state: State) -> State:
        return replace(state, proposal=None)

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.by} vetoes those Themes.", rule="themes")]


class ThemesSettled(Event, frozen=True, tag="bulletin.themes-settled"):
    themes: Themes
    cast: dict[str, Column]

    def apply(self, state: State) -> State:
        return replace(state, themes=self.themes, proposal=None, in_play=self.cast)

    def lines(self) -> Sequence[Line]:
        return [Line("result", sentence(f"The table agrees on {themes_text(self.themes)}"), rule="themes")]


class Starred(Event, frozen=True, tag="bulletin.starred"):
    character: str
    column: Column

    def apply(self, state: State) -> State:
        return replace(state, in_play=state.in_play | {self.character: self.column})

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.character} starts the book as {a_role(self.column)}.", rule="cast")]


class AwardsSet(Event, frozen=True, tag="bulletin.awards-set"):
    permanent: bool

    def apply(self, state: State) -> State:
        return replace(state, permanent_awards=self.permanent)

    def lines(self) -> Sequence[Line]:
        fate = "comes back every turn" if self.permanent else "is spent once"
        return [Line("note", f"Awarded Awesome {fate}.", rule="awesome")]


class Titled(Event, frozen=True, tag="bulletin.titled"):
    title: str

    def apply(self, state: State) -> State:
        return replace(state, title=self.title, former_title=state.title, titled_in=state.chapter)

    def lines(self) -> Sequence[Line]:
        return [Line("result", f"The book is called “{self.title}”.", rule="setup")]


class TitleVetoed(NoteEvent, frozen=True, tag="bulletin.title-vetoed"):
    # The title that stands again, if there is one.
    title: str

    def apply(self, state: State) -> State:
        return replace(state, title=self.title, former_title="", title_vetoed=True)


class PremiseSet(Event, frozen=True, tag="bulletin.premise-set"):
    premise: Goal
    cast: dict[str, Column]

    def apply(self, state: State) -> State:
        return replace(state, stage="roll", themes=Themes(), premise=self.premise, in_play=self.cast)


class LocationWritten(Event, frozen=True, tag="bulletin.location-written"):
    """A secret Location.

    It adds no line to the story, even for its author, since others may share the keyboard.
    """

    author: str
    location: str

    def apply(self, state: State) -> State:
        author = state.author(self.author)
        unused = (*author.unused_locations, self.location)
        return state.with_author(self.author, unused_locations=unused, written=author.written + 1)


class LocationStruck(Event, frozen=True, tag="bulletin.location-struck"):
    author: str
    location: str

    def apply(self, state: State) -> State:
        written = state.author(self.author).written - 1
        return _without(state, self.author, self.location).with_author(self.author, written=written)


class LocationUsed(Event, frozen=True, tag="bulletin.location-used"):
    """A Location leaves its author's list, but still counts as one of their four."""

    author: str
    location: str

    def apply(self, state: State) -> State:
        return _without(state, self.author, self.location)


class ChapterPlaced(Event, frozen=True, tag="bulletin.chapter-placed"):
    number: int
    location: str
    author: str
    initials: str

    def apply(self, state: State) -> State:
        return replace(state, sheet=(*state.sheet, Chapter(self.location, self.author)))

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"Chapter {self.number}: {self.location} ({self.initials})", rule="locations")]


def _without(state: State, author: str, location: str) -> State:
    unused = tuple(each for each in state.author(author).unused_locations if each != location)
    return state.with_author(author, unused_locations=unused)


EVENTS = (
    AuthorJoined,
    AuthorRenamed,
    FirstChosen,
    AwaySet,
    ThemesProposed,
    ThemesAgreed,
    ThemesVetoed,
    ThemesSettled,
    Starred,
    AwardsSet,
    Titled,
    TitleVetoed,
    PremiseSet,
    LocationWritten,
    LocationStruck,
    LocationUsed,
    ChapterPlaced,
)
