"""The console: every number, note and prepared scene on one screen, each changed in place."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from matinee.commands.moves.console import LARGEST_COUNT, Erase, MakeCounter, SetNumber, WriteNote
from matinee.commands.moves.scenes import NextScene
from matinee.games.core.desk import Counter, PreparedScene, scene_heading
from matinee.games.core.pages.page import Page as Note
from matinee.games.core.refusals import Illegal
from screens.console.banner import banner
from screens.console.board import Board
from screens.console.rows import rows_of
from screens.controller import Controller
from screens.page import Page, TableChanged
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, joined, spread, wrap

_MAKERS = {"n": "note", "c": "counter", "p": "prep", "l": "load"}
_EMPTY = "Nothing here yet. n writes a note, c makes a counter or a clock, and p prepares a scene."


class ConsoleScreen(Page):
    CSS_PATH = "console.tcss"
    AUTO_FOCUS = "Board"
    # The keys of the highlighted row are named above the footer, which is too slow to change as the cursor
    # moves.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "change('+1')", "more", show=False, id="console.more"),
        Binding("minus", "change('-1')", "less", show=False, id="console.less"),
        Binding("x,delete", "erase", "erase", show=False, id="console.erase"),
        Binding("N", "reveal", "reveal", show=False, id="console.reveal"),
        Binding("slash", "command", "command", show=False, id="console.command"),
        *(Binding(key, f"make('{word}')", word, id=f"console.{word}") for key, word in _MAKERS.items()),
        Binding("escape", "back", "close", id="console.close"),
    ]

    def __init__(self, table: Controller) -> None:
        super().__init__()
        self.table = table
        self.board = Board(table.app.size.width - 2)
        self._banner = Drawing(self._draw_banner, id="banner")
        self._row_keys = Drawing(self._draw_row_keys, id="row-keys")
        self._nothing = Drawing(lambda width, _: wrap(Text(_EMPTY, "dim"), width), fitted=True, id="nothing")
        # The rows that there were when a form was opened to make another.
        self._ids_before: set[str] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._banner, self._nothing, self.board, self.message_line, self._row_keys, KeyFooter())

    def on_mount(self) -> None:
        self._show_rows()
        self.board.go_to(self.table.selected)

    def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            self._show_rows()

    def on_screen_resume(self) -> None:
        self._show_rows()
        if (before := self._ids_before) is not None:
            self._ids_before = None
            self.board.go_to(
                next((row.id for row in self.board.rows if row.item and row.id not in before), None)
            )

    def on_board_moved(self) -> None:
        self._row_keys.redraw()

    async def on_option_list_option_selected(self) -> None:
        with self.app.refusals_shown():
            if self.board.digits:
                await self.action_change(self.board.digits)
            elif self.board.row:
                self._edit(self.board.row.item)

    async def on_key(self, event: events.Key) -> None:
        """The table's own keys work here too, on whoever is under the cursor."""
        key = event.character if event.is_printable and event.character else event.key
        if event.key in self.active_bindings or not (label := self.table.label_on(key)):
            return
        event.stop()
        self.board.type_digits("")
        if label == "console":
            self.dismiss()
            return
        if (row := self.board.row) and not row.item:
            self.table.selected = row.id
        with self.app.refusals_shown():
            await self.table.press(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        row = self.board.row
        return action != "reveal" or bool(row and isinstance(row.item, PreparedScene))

    async def action_change(self, amount: str) -> None:
        if (number := self.board.number) is None:
            raise Illegal("There is no number under the cursor. The arrows move it.")
        await self.table.send(SetNumber((number.owner, number.label), amount))
        self.board.type_digits("")

    async def action_erase(self) -> None:
        if not (row := self.board.row) or not row.item:
            raise Illegal("Only a note, a counter or a prepared scene can be erased here.")
        await self.table.send(Erase(row.id))
        self.app.tell(f"Erased. {self.table.key_for('undo')} brings it back.")

    async def action_reveal(self) -> None:
        if row := self.board.row:
            await self.table.send(NextScene(row.id), self._close)

    def action_make(self, word: str) -> None:
        self.board.type_digits("")
        self.table.open_form(self.table.session.commands.named(word))
        self._ids_before = {row.id for row in self.board.rows}

    def action_command(self) -> None:
        self.dismiss()
        self.table.start_command()

    def action_back(self) -> None:
        if self.board.digits:
            self.board.type_digits("")
        else:
            self.dismiss()

    def _close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def _show_rows(self) -> None:
        self.board.show(rows_of(self.table.view))
        self._nothing.display = not self.board.rows
        self._banner.redraw()
        self._row_keys.redraw()

    def _edit(self, item: Counter | Note | PreparedScene | None) -> None:
        if isinstance(item, Note):
            self.table.open_form(WriteNote, {"text": item.text, "target": item.id})
        elif isinstance(item, Counter):
            sight = "public" if item.public else "private"
            given = {"name": item.name, "value": item.value, "size": item.size, "sight": sight}
            self.table.open_form(MakeCounter, given | {"target": item.id})
        elif item:
            from screens.console.prep import SceneForm

            self.table.open(SceneForm(self.table, item))

    def _draw_banner(self, width: int, height: int) -> Lines:
        desk = self.table.view.desk
        scene = f" · {scene_heading(desk.scene_number, desk.scene_title)}" if desk.scene_number else ""
        undo = joined((self.table.key_for("undo"), "key"), (" undo", "dim"))
        return [banner(self.table, joined((" Console", "title"), scene), width, undo)]

    def _draw_row_keys(self, width: int, height: int) -> Lines:
        row, number, digits = self.board.row, self.board.number, self.board.digits
        keys = [("+", "more"), ("-", "less"), ("0-9", "set")] if number else []
        keys += [("N", "reveal")] if row and isinstance(row.item, PreparedScene) else []
        keys += [("enter", "edit"), ("x", "erase")] if row and row.item else []
        if digits:
            keys = [("enter", f"set to {digits}"), ("esc", "cancel")]
        hints = [joined((key, "key"), (f" {words}  ", "dim")) for key, words in keys]
        if sum(map(len, hints)) > width + 2:
            hints[:2] = [joined(("+-", "key"), "  ")]
        bounds = f"{number.low} to {number.high}" if number and number.high < LARGEST_COUNT else ""
        line = joined(*hints)
        line.rstrip()
        return [spread(line, Text(bounds, "dim"), width) if len(line) + len(bounds) < width else line]
