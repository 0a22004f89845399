"""Rolling on a page's list."""

from typing import Annotated

from matinee.commands.moves.pages.fields import PagePick, page_in
from matinee.commands.moves.pages.shelving import on_desk, writer_of
from matinee.commands.moves.pages.showing import text_for
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Words
from matinee.games.core.moves import Arg, Move
from matinee.games.core.page_events import LineDrawn
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


class DrawLine(Move, frozen=True):
    """Roll for one of a page's bulleted or numbered lines. Ranges such as 1-3 weight them."""

    word = "draw"
    example = "/draw Rumours"
    draws = True
    page: Annotated[str, Arg(PagePick("page", lambda library: library.own + library.copies))]
    sight: Annotated[
        str,
        Arg(Words("sight", ("private", "public")), "who sees it; private unless you play alone", bare=True),
    ] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        has_any = view.pages.has_own or view.pages.shown
        return None if has_any else "You have no page to draw from. /page TITLE: - LINE starts a list."

    def decide(self, turn: Turn) -> None:
        from matinee.games.core.pages.roll_table import roll_table_of

        page = page_in(turn.view().pages, self.page)
        table = roll_table_of(page.text)
        if table is None:
            raise Illegal(f"“{page.title}” has no list. Start its lines with - or 1. or a range such as 1-3.")
        # The GM can see each die's label, so it must not give away the title of a private page.
        faces = turn.chance.dice(table.dice, "the draw")
        dice, line = f"{len(faces) if faces[1:] else ''}d{table.dice[0]}", table.text_at(sum(faces))
        told = text_for(turn, page, line, ())
        public = self.sight == "public" if self.sight else turn.table.desk.adventure is not None
        drawer = writer_of(turn, None if page.shown_by else page)
        # A player's private draw is saved as talk, so that it does not block anyone's undo.
        turn.undoable = public or on_desk(turn, None if page.shown_by else page)
        source = f"From “{page.title}”" + ("." if told == line else f": {line}")
        turn.emit(Announced(note=source, bookkeeping=True), drawer)
        drawn = LineDrawn(turn.me.name, told or "a secret line", f"{dice} [{' '.join(map(str, faces))}]")
        turn.emit(drawn, EVERYONE if public else drawer)
        if table.renumbered:
            turn.warnings.append(
                f"Its numbers do not start at 1 or have gaps, so its lines were numbered afresh for a {dice}."
            )


MOVES = (DrawLine,)
