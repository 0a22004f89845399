"""Admiral Bulletin, as the frame sees it. The authors are its playable characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bulletin import (
    authors,
    card_events,
    chapter_events,
    drafting,
    looks,
    plays,
    plotting,
    setup_events,
    shortcuts,
    speaking,
    themes,
    threads,
)
from matinee.games.bulletin.cues import cue_for
from matinee.games.bulletin.manuscript import book_of
from matinee.games.bulletin.moves import alone
from matinee.games.bulletin.state import Novel
from matinee.games.core.aside import Aside
from matinee.games.core.book import Book
from matinee.games.core.game import Game
from matinee.games.core.moves import Move
from matinee.games.core.prompts import Prompt
from matinee.games.core.seats import EVERYONE, CastEntry, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_FAMILIES = (speaking, plays, threads, drafting, authors, themes, plotting, shortcuts, looks)


class Bulletin(Game[Novel, Novel]):
    key = "bulletin"
    gm_title = ""
    character_noun = "author"
    start = Novel()
    moves = tuple(move for family in _FAMILIES for move in family.MOVES)
    events = (*setup_events.EVENTS, *chapter_events.EVENTS, *card_events.EVENTS)
    character_move = authors.AddAuthor

    def view(self, state: Novel, viewer: Viewer) -> Novel:
        covered = (
            each if viewer.runs(each.id) else replace(each, unused_locations=()) for each in state.authors
        )
        return replace(state, authors=tuple(covered))

    def cast(self, state: Novel) -> Sequence[CastEntry]:
        return [CastEntry(author.id, author.name, EVERYONE) for author in state.authors]

    def default_actor(self, state: Novel, viewer: Viewer) -> str | None:
        in_order = (*state.awaited, *state.authors)
        return next((author.id for author in in_order if author.id in viewer.characters), None)

    def ready(self, turn: Turn[Novel]) -> None:
        shortcuts.open_ready_made(turn)

    def look(self, view: View[Novel]) -> Sequence[str]:
        return looks.stage_lines(view.game)

    def cue(self, view: View[Novel]) -> Prompt:
        return cue_for(view)

    def narration(self, view: View[Novel], text: str) -> Move:
        novel = view.game
        if novel.step == "story":
            return speaking.Speak(text)
        if plotting.writing_locations(view):
            return plotting.WriteLocation(text)
        if novel.step == "authors" and alone(view):
            return authors.AddAuthors(authors.names_in(text))
        if novel.step == "title" and alone(view):
            return plotting.SetTitle(text)
        return Aside(text)

    def book(self, view: View[Novel]) -> Book:
        return book_of(view)


GAME = Bulletin()
