"""Events that change pages.

The GM's pages are in `Desk`, and can be undone. Players' pages are in `Papers`, and cannot.
"""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from matinee.games.core.desk import Desk
from matinee.games.core.edits import Edit, edited, edits_between
from matinee.games.core.events import Event, NoteEvent
from matinee.games.core.pages.changes import Change
from matinee.games.core.pages.library import Copies, Papers, with_copy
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


class _Shown(Event, frozen=True, omit_defaults=True):
    copy: Page
    # With none, everyone.
    readers: tuple[str, ...]
    names: str
    # If it is given, the text is this reader's earlier copy with the edits, and `copy` has only its start.
    since: str | None = None
    edits: tuple[Edit, ...] = ()

    def abridged(self, shown: Copies) -> Self:
        """The same event, less what an earlier copy of a long page holds already."""
        copy = self.copy
        holders = (
            reader for reader in (*self.readers, *shown) if copy.id in shown.get(reader, NO_PAGES).by_id
        )
        if len(copy.text) <= _LONGEST_READ_OUT or (since := next(holders, None)) is None:
            return self
        edits = edits_between(shown[since].by_id[copy.id].text, copy.text)
        start = replace(copy, text=copy.text[: _LONGEST_READ_OUT + 1])
        return replace(self, copy=start, since=since, edits=edits)

    def apply(self, state: Desk | Papers) -> Desk | Papers:
        copy = self.copy
        if self.since is not None:
            copy = replace(copy, text=edited(state.shown[self.since].by_id[copy.id].text, self.edits))
        return replace(state, shown=with_copy(state.shown, copy, self.readers))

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
    """A line drawn from a page's list.

    /disclose may show it later, so it holds no title, secret line or link.
    """

    by: str
    text: str
    working: str

    def lines(self) -> Sequence[Line]:
        return [Line("result", f"{self.by} draws: {self.text}", detail=self.working)]


EVENTS = (PageChanged, OwnPageChanged, PageShown, OwnPageShown, NpcEntered, LineDrawn)
