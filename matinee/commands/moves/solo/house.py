"""Matinee in the GM's seat, which the code calls the house, and the pages that it keeps."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from matinee.commands.moves.pages.shelving import record
from matinee.commands.moves.people import Seated
from matinee.games.core.adventure import capitalised
from matinee.games.core.adventure_events import AdventureSet, HeroMeasured, StandingSet
from matinee.games.core.career import Standing
from matinee.games.core.game import game_of
from matinee.games.core.pages.changes import LineAdded, Marked, Stored
from matinee.games.core.pages.page import LONGEST_PAGE, Page, PageKind
from matinee.games.core.seats import GM_ONLY
from matinee.games.core.solo import adventure_in
from matinee.games.core.state import viewer_of
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn

NOT_SOLO = "This is not a solo game."


class HouseSeated(Seated, frozen=True, tag="house-seated"):
    def lines(self) -> Sequence[Line]:
        return ()


@contextmanager
def as_house(turn: Turn) -> Iterator[None]:
    player = turn.me
    gm = next(seat.person for seat in turn.table.roster.seats.values() if seat.role == "gm")
    turn.me = viewer_of(turn.rules, turn.table, gm)
    try:
        yield
    finally:
        turn.me = player


def change_adventure(turn: Turn, **fields: object) -> None:
    turn.emit(AdventureSet(replace(adventure_in(turn), **fields)), GM_ONLY)


def keep_page(turn: Turn, title: str, text: str, kind: PageKind) -> Page:
    """An open page of this kind with the text added. One of another kind keeps its title to itself."""
    shelf = turn.table.desk.pages
    old = shelf.titled(title)
    if old and old.kind == kind and len(old.text) + len(text) < LONGEST_PAGE:
        page = replace(old, text=f"{old.text}\n{text}".strip(), closed=False)
    else:
        page = Page(turn.new_id(), shelf.unused_title(capitalised(title)), text, kind)
    record(turn, None, Stored((page,)))
    return page


def add_line(turn: Turn, page: Page, line: str) -> None:
    if len(page.text) + len(line) < LONGEST_PAGE:
        record(turn, page, LineAdded(page.id, line))


def close_page(turn: Turn, thread: Page, *, won: bool) -> None:
    add_line(turn, thread, f"{'Settled' if won else 'Ended badly'} in scene {turn.table.desk.scene_number}.")
    record(turn, thread, Marked(thread.id, "thread", closed=True))


def set_standing(turn: Turn, page: Page, standing: Standing) -> None:
    turn.emit(StandingSet(page.id, standing), GM_ONLY)


def name_on(page: Page) -> str:
    """As it reads in the middle of a sentence."""
    return f"“{page.title}”" if page.kind == "thread" else re.sub("^The ", "the ", page.title)


def measure_hero(turn: Turn) -> None:
    view = turn.view()
    turn.emit(
        HeroMeasured(msgspec.to_builtins(game_of(view).sheet_of(view, adventure_in(turn).hero))), GM_ONLY
    )
