"""Stepping back through the moves, to see the table as it stood after each."""

from contextlib import suppress
from typing import ClassVar, Generic, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.storage.journal import TableError
from screens.console.banner import banner
from screens.console.overrule import OverruleForm
from screens.controller import Controller
from screens.page import Page, TableChanged
from screens.panes.pane import S
from screens.panes.panes import Panes
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, joined


class HistoryScreen(Page, Generic[S]):
    CSS_PATH = "console.tcss"
    AUTO_FOCUS = "Panes"
    # Some keys have priority, since the panes would otherwise take them.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1)", "earlier", key_display="←", id="history.earlier"),
        Binding("right,l", "step(1)", "later", key_display="→", id="history.later"),
        Binding("home", "first", "first", id="history.first"),
        Binding("end", "last", "last", show=False, priority=True, id="history.last"),
        Binding("pageup", "step(-10)", "ten earlier", show=False, priority=True, id="history.page_up"),
        Binding("pagedown", "step(10)", "ten later", show=False, priority=True, id="history.page_down"),
        Binding("o", "overrule", "overrule", id="history.overrule"),
        Binding("escape,enter,q", "dismiss", "now", id="history.close"),
    ]

    def __init__(self, table: Controller, panes: Panes[S]) -> None:
        super().__init__()
        self.table, self.panes = table, panes
        if not self._moves:
            raise Illegal("No move has been made yet.")
        self._banner = Drawing(self._draw_banner, id="banner")
        self._mended = False
        self.panes.story.follow_end()
        self._show(self._moves - 2)

    def compose(self) -> ComposeResult:
        yield from (self._banner, self.panes, self.message_line, KeyFooter())

    async def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            await self._follow_table()

    async def on_screen_resume(self) -> None:
        # Return to the table, which shows the result of the change. The history still shows the old move.
        if self._mended and self.app.screen is self:
            self.dismiss()
        else:
            await self._follow_table()

    async def action_step(self, moves: int) -> None:
        await self._go_to(self._index + moves)

    async def action_first(self) -> None:
        await self._go_to(0)

    async def action_last(self) -> None:
        await self._go_to(self._moves)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.table.view.me.gm if action == "overrule" else super().check_action(action, parameters)

    def action_overrule(self) -> None:
        def note_mended() -> None:
            self._mended = True

        number = self.table.session.table.ledger.move_at(self._index)
        self.table.open(OverruleForm(self.table, number, note_mended))

    @property
    def _moves(self) -> int:
        return self.table.session.table.ledger.live_moves

    async def _follow_table(self) -> None:
        table = self.table.session.table
        if not table.ledger.remembers(self._index):
            # The table may be closing.
            with suppress(TableError):
                await table.between_moves(lambda: table.ledger.recall_from(self._index))
        if self._moves:
            self._show(self._index)
        elif self.app.screen is self:
            self.dismiss()
            self.app.tell("Every move has been undone.")

    async def _go_to(self, index: int) -> None:
        self.panes.story.follow_end()
        self._index = max(0, index)
        await self._follow_table()

    def _show(self, index: int) -> None:
        self._index = max(0, min(index, self._moves - 1))
        view, self._summary = self.table.session.view_after(self._index)
        self.panes.show(cast("View[S]", view))
        self._banner.redraw()

    def _draw_banner(self, width: int, height: int) -> Lines:
        place = Text(f" HISTORY {self._index + 1} of {self._moves} ", "banner")
        summary = Text(f" {self._summary}") if self._summary else Text(" A move out of sight", "dim")
        if height > 1:
            return [banner(self.table, place, width), summary]
        return [banner(self.table, joined(place, summary), width)]
