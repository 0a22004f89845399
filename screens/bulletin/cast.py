"""The authors with their hands, and the game sheet."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bulletin.state import LOCATIONS_EACH, Author, State
from matinee.games.bulletin.text.terms import themes_text
from matinee.games.core.view import View
from matinee.text import listed
from screens.bulletin import drawing
from screens.panes.cast import CastPane, CastRow, SheetPane
from screens.panes.pane import PaneContent
from screens.widgets.lines import Lines, joined, spread, voice, wrap, wrap_all


class Authors(CastPane[State]):
    heading = "Authors"

    def rows(self, view: View[State], width: int) -> Sequence[CastRow]:
        rows = [CastRow(_author_lines(view.game, author, width), author.id) for author in view.game.authors]
        return rows or [CastRow(wrap(Text("Nobody yet. Each player is an author.", "dim"), width))]


class GameSheet(SheetPane[State]):
    def sheet(self, view: View[State], character: str | None, width: int) -> PaneContent:
        state = view.game
        heading = [Text(state.title or "Untitled", "title")]
        heading += [Text(f"With {themes_text(state.themes)}", "dim")] if state.themes else []
        lines = [*wrap_all(heading, width), *drawing.game_sheet(state, width)]
        if state.eliminated:
            lines += [Text(), *wrap(joined(("Eliminated ", "dim"), listed(state.eliminated)), width)]
        if character:
            author = state.author(character)
            player = view.player_name(character)
            name = joined((author.name, voice(author.name)), (f" ({author.initials})", "dim"))
            lines += [Text(), spread(name, Text(player if player != author.name else "", "dim"), width)]
            lines += [Text(f"{author.awesome} Awesome saved", "warn")] * bool(author.awesome)
            lines += drawing.draw_cards(state, state.hand(character).values(), width)
        return PaneContent("Game sheet", [*lines, Text(), *drawing.event_table(state, width)])


def _author_lines(state: State, author: Author, width: int) -> Lines:
    """A name, and whatever the author has on the table: a line for each card."""
    up = state.step != "locations" and author in state.awaited
    style = "dim" if author.away else voice(author.name)
    name = joined((author.name, "selected" if up else style))
    if author.awesome:
        name.append(f" ★ {author.awesome}", "warn")
    marks = [Text("away", "dim italic")] * author.away
    marks += [drawing.chip(state, card) for card in state.hand(author.id).values()]
    if state.step == "locations":
        marks.append(Text(f"{author.written}/{LOCATIONS_EACH}", "dim"))
    inline = marks and name.cell_len + marks[0].cell_len < width
    first = spread(name, marks.pop(0) if inline else "", width)
    return [first, *(spread("", mark, width) for mark in marks)]
