"""The home screen. Whatever its first frame does not need is imported when it is first used."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.command import DiscoveryHit
from textual.content import Content

from matinee.games.core.refusals import Illegal
from matinee.games.listing import Listing
from matinee.storage.table_list import ListedTable
from screens.home.banner import marquee, scenery, small_sign
from screens.home.menu import ALONE, PITCHES_FROM, SHOWING, HomeMenu
from screens.page import Page
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, filled, wrap

if TYPE_CHECKING:
    from screens.home.manage import TableManager

_WIDEST = 76
_ROWS_FOR_THE_REST = 30
_HELP = (
    "New here? Choose a game and press Enter twice, for a ready-made cast and scene. To play alone, press a.",
    "",
    "A table is one saved game. Every move is saved as it is made, and your tables are listed here.",
    "",
    "Arrows or j and k move, and Enter opens. A game's number starts it, and a plays alone.",
    "",
    "On a table, r renames, c copies, f copies to a file and x deletes.",
    "u brings back a deleted table or a backup.",
    "",
    "t changes the theme, ctrl+p finds anything by name, and q quits.",
    "",
    "To play with friends, open a table and type /host.",
    "",
    "Here, g explains Matinee's own words.",
)
_ON_A_TABLE = (
    Binding("r", "rename", "rename", id="home.rename"),
    Binding("c", "copy", "copy", id="home.copy"),
    Binding("f", "copy_to_file", "copy to a file", show=False, id="home.copy_to_file"),
    Binding("x", "delete", "delete", id="home.delete"),
)
_ANYWHERE = (
    Binding("t", "theme", "theme", id="home.theme"),
    Binding("q", "app.quit", "quit", id="home.quit"),
    Binding("u", "recover", "bring back a deleted table or a backup", show=False, id="home.recover"),
    Binding("question_mark", "app.help", "help", show=False, id="home.help"),
)


class HomeScreen(Page):
    CSS_PATH = "home.tcss"
    AUTO_FOCUS = "HomeMenu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", f"start({len(SHOWING)})", "alone", id="home.alone"),
        *_ON_A_TABLE,
        *_ANYWHERE,
        Binding("r,c,f,x", "need_table", "needs a table", show=False, id="home.need_table"),
        *(
            Binding(str(number), f"start({number})", each.title, show=False, id=f"home.start.{number}")
            for number, each in enumerate(SHOWING, 1)
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        # Its stylesheet uses no size classes, and setting their classes would style the whole screen again.
        self.HORIZONTAL_BREAKPOINTS = self.VERTICAL_BREAKPOINTS = []
        self.menu = HomeMenu()
        self._scenery = Drawing(self._draw_scenery, id="scenery")
        self._marquee = Drawing(self._draw_marquee, fitted=True, id="marquee")
        self._pitch = Drawing(self._draw_pitch, fitted=True, id="pitch")
        # The width and height that the scenery keeps clear.
        self._middle = (0, 0)

    def compose(self) -> ComposeResult:
        self._fit()
        yield from (self._scenery, self._marquee, self.menu, self._pitch, self.message_line, KeyFooter())

    def on_resize(self) -> None:
        self._fit()

    def on_screen_resume(self) -> None:
        # The look may have changed to ASCII only.
        self._fit()

    def on_option_list_option_highlighted(self) -> None:
        self._pitch.redraw()
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        with self.app.refusals_shown():
            if isinstance(chosen := self.menu.chosen, ListedTable):
                self.open_table(chosen.path)
            elif isinstance(chosen, Listing):
                self.action_start(SHOWING.index(chosen) + 1)
            else:
                self.menu.show_all()
                self._fit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs_table = any(action == each.action for each in _ON_A_TABLE)
        return not needs_table or isinstance(self.menu.chosen, ListedTable)

    def open_table(self, path: Path) -> None:
        from screens.home.opening import Opening

        Opening(self, path, self._manager().offer_salvage).start()

    def show_help(self) -> None:
        from screens.dialogs.dialog import Reader
        from screens.dialogs.help import Help

        if not isinstance(self.app.screen, Reader):
            self.app.push_screen(Help(_HELP))

    def palette_entries(self) -> Sequence[DiscoveryHit]:
        if any(isinstance(each, Page) and each is not self for each in self.app.screen_stack):
            return ()
        acts = [*(_ON_A_TABLE if isinstance(self.menu.chosen, ListedTable) else ()), *_ANYWHERE]
        entries: list[tuple[str, str, str, Callable[[], object]]] = [
            *(
                (str(number), each.title, each.pitch, partial(self.action_start, number))
                for number, each in enumerate(SHOWING, 1)
            ),
            *(
                (self.app.get_key_display(each), each.description, "", partial(self.run_action, each.action))
                for each in acts
            ),
            *(
                (
                    "",
                    each.name,
                    f"Carry on with {each.game_title or 'it'}.",
                    partial(self.open_table, each.path),
                )
                for each in self.menu.tables
            ),
        ]
        return [
            DiscoveryHit(Content.assemble((f"{key:<2}", "$accent"), f"{name:<17} ", (note, "dim")), run, name)
            for key, name, note, run in entries
        ]

    def action_start(self, number: int) -> None:
        from screens.home.new_table import NewTableForm
        from screens.home.solo_form import SoloForm

        listing = SHOWING[number - 1]
        self.menu.go_to(listing)
        self.app.push_screen(
            SoloForm(self.open_table) if listing is ALONE else NewTableForm(listing, self.open_table)
        )

    def action_rename(self) -> None:
        self._manager().rename(self._chosen_table())

    def action_copy(self) -> None:
        self._manager().copy(self._chosen_table())

    def action_copy_to_file(self) -> None:
        self._manager().copy_to_file(self._chosen_table())

    def action_delete(self) -> None:
        self._manager().delete(self._chosen_table())

    def action_need_table(self) -> None:
        self._chosen_table()

    def action_recover(self) -> None:
        self._manager().recover()

    def action_theme(self) -> None:
        from screens.dialogs.look import LookForm

        self.app.push_screen(LookForm(self.app))

    def _chosen_table(self) -> ListedTable:
        if not isinstance(chosen := self.menu.chosen, ListedTable):
            raise Illegal("Use the arrows to choose one of your tables first.")
        return chosen

    def _manager(self) -> "TableManager":
        from screens.home.manage import TableManager

        return TableManager(self.app, self._reload)

    def _reload(self, wanted: Path | None) -> None:
        self.menu.reload(wanted)
        self._fit()

    def _fit(self) -> None:
        """The menu scrolls in the rows that the marquee, the pitch and the footer leave."""
        width, height = min(self.app.size.width - 4, _WIDEST), self.app.size.height
        self.menu.fit(width, height - _ROWS_FOR_THE_REST)
        others = len(self._draw_marquee(width, height)) + len(self._draw_pitch(width, height))
        self.menu.styles.max_height = room = max(1, height - 1 - others)
        if (middle := (width, others + min(room, self.menu.option_count))) != self._middle:
            self._middle = middle
            self._scenery.redraw()
        self._marquee.redraw()

    def _draw_scenery(self, width: int, height: int) -> Lines:
        return scenery(self._middle, width, height)

    def _draw_marquee(self, width: int, height: int) -> Lines:
        roomy = height >= 18 + min(len(self.menu.tables), 3)
        return [*(marquee(width, plain=self.app.ascii_only) if roomy else small_sign(width)), Text()]

    def _draw_pitch(self, width: int, height: int) -> Lines:
        """A narrow window has no room for each game's pitch beside its title."""
        pitch = chosen.pitch if isinstance(chosen := self.menu.chosen, Listing) else ""
        return filled(wrap(Text(pitch, "dim italic"), width), width, 2) if width < PITCHES_FROM else []
