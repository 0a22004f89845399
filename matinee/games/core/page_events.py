"""The events of pages. The GM's change the desk, and a player's the papers, which undo leaves alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.desk import Desk
from matinee.games.core.events import Event, NoteEvent
from matinee.games.core.pages.changes import Change
from matinee.games.core.pages.library import Papers, with_copy
from matinee.games.core.pages.page import NO_PAGES, Page
from matinee.games.core.story import Line

_LONGEST_READ_OUT = 1500


class PageChanged(NoteEvent, frozen=True, tag="page-changed"):
    part = "desk"
    change: Change

    def apply(self, state: Desk) -> Desk:
        return replace(state, pages=self.change.apply(state.pages))


class OwnPageChanged(NoteEvent, frozen=True, tag="own-page-changed"):
    part = "papers"
    writer: str
    change: Change

    def apply(self, state: Papers) -> Papers:
        shelf = self.change.apply(state.by_writer.get(self.writer, NO_PAGES))
        return replace(state, by_writer=state.by_writer | {self.writer: shelf})


class _Shown(Event, frozen=True):
    copy: Page
    # With none, everyone.
    readers: tuple[str, ...]
    names: str

    def apply(self, state: Desk | Papers) -> Desk | Papers:
        return replace(state, shown=with_copy(state.shown, self.copy, self.readers))

    def lines(self) -> Sequence[Line]:
        copy = self.copy
        text = copy.text
        if len(text) > _LONGEST_READ_OUT:
            text = f"{text[:_LONGEST_READ_OUT].rsplit(' ', 1)[0]}… (/page {copy.title} has the rest.)"
        ended = " It is closed." * copy.closed
        return [Line("note", f"{copy.shown_by} shows {self.names} “{copy.title}”.{ended}\n{text}".strip())]


class PageShown(_Shown, frozen=True, tag="page-shown"):
    part = "desk"


class OwnPageShown(_Shown, frozen=True, tag="own-page-shown"):
    part = "papers"


class NpcEntered(NoteEvent, frozen=True, tag="npc-entered"):
    """Someone with no numbers comes into the story."""

    name: str

    @property
    def npc(self) -> str:
        return self.name


class LineDrawn(Event, frozen=True, tag="line-drawn"):
    """It holds nothing that could not be disclosed: no title, secret line or link."""

    by: str
    text: str
    working: str

    def lines(self) -> Sequence[Line]:
        return [Line("result", f"{self.by} draws: {self.text}", detail=self.working)]


EVENTS = (PageChanged, OwnPageChanged, PageShown, OwnPageShown, NpcEntered, LineDrawn)
