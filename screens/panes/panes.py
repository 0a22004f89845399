"""The four panes together: which has the cursor, and which are in sight. themes/table.tcss lays them out."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.widget import Widget

from matinee.games.core.adventure import CLOCK_SIZE
from matinee.games.core.story import LineKind
from matinee.games.core.view import View
from screens.base_app import NORMAL_WIDTH, ROOMY_HEIGHT, BaseApp
from screens.panes.cast import CastPane, SheetPane
from screens.panes.pane import Pane, S
from screens.panes.stage import Stage
from screens.panes.story import StoryPane
from screens.widgets.drawing import Drawing

CAST, STAGE, STORY, SHEET = 1, 2, 3, 4
_NAMES = {CAST: "Cast", STAGE: "Stage", STORY: "Story", SHEET: "Sheet"}
_LEAST_STORY_ROWS = 3


class Panes(Widget, Generic[S], can_focus=True):
    app = getters.app(BaseApp)
    # Clicking a pane must not take the keys from the prompt, or typed words would run as commands.
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(str(n), f"choose({n})", name, show=False, id=f"panes.{name.lower()}")
            for n, name in _NAMES.items()
        ),
        Binding("up,k", "scroll(-1)", "up", show=False, id="panes.up"),
        Binding("down,j", "scroll(1)", "down", show=False, id="panes.down"),
        Binding("pageup", "scroll(-5)", "page up", show=False, id="panes.page_up"),
        Binding("pagedown", "scroll(5)", "page down", show=False, id="panes.page_down"),
        Binding("tab", "turn(1)", "next pane", show=False, id="panes.next"),
        Binding("shift+tab", "turn(-1)", "previous pane", show=False, id="panes.previous"),
        Binding("end", "to_newest", "newest lines", show=False, id="panes.newest"),
    ]

    current = var(STAGE, init=False)
    enlarged = var(False, init=False)

    def __init__(self, cast: CastPane[S], stage: Stage[S], sheet: SheetPane[S]) -> None:
        super().__init__()
        self.cast, self.stage, self.sheet, self.story = cast, stage, sheet, StoryPane(cast.table)
        sheet.cast = cast
        self.by_number: dict[int, Pane[S] | StoryPane] = {
            CAST: cast,
            STAGE: stage,
            STORY: self.story,
            SHEET: sheet,
        }

    @property
    def cramped(self) -> bool:
        """Whether there is room for one pane only."""
        return self.app.size.width < NORMAL_WIDTH or self.app.size.height < ROOMY_HEIGHT

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self.cast, self.stage, self.sheet, self.story)

    def show(self, view: View[S]) -> None:
        for pane in self.by_number.values():
            pane.show(view)
        self._arrange()

    def show_stage(self, view: View[S]) -> None:
        self.stage.show(view)
        self._arrange()

    def follow_news(self, news: Sequence[LineKind]) -> None:
        if "result" in news:
            self.stage.scroll_home(animate=False, immediate=True)
        if news and self.story.marked is not None:
            self.story.follow_end()
        # With room for one pane, it shows whichever has the news, unless the person went elsewhere.
        if news and self.cramped and self.current in (STAGE, STORY) and not self.story.place:
            self.current = STAGE if "result" in news and "heading" not in news else STORY

    def watch_current(self) -> None:
        self._arrange()

    def watch_enlarged(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Pane):
            self.current = event.widget.number

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        if event.tag == "cast":
            self.cast.table.selected = event.value
            self.show(self.cast.view)
            self.cast.table.refresh()

    def action_choose(self, number: int) -> None:
        self.current = number

    def action_scroll(self, rows: int) -> None:
        self.by_number[self.current].scroll_by(rows)
        if self.current == CAST:
            self.sheet.redraw()
            self.sheet.scroll_home(animate=False, immediate=True)

    def action_turn(self, step: int) -> None:
        self.current = (self.current + step - 1) % len(_NAMES) + 1

    def action_to_newest(self) -> None:
        self.story.follow_end()

    def _arrange(self) -> None:
        self.set_class(self.cramped or self.enlarged, "-single")
        self.set_class(self.current == SHEET, "-on-sheet")
        for number, pane in self.by_number.items():
            pane.set_class(number == self.current, "-current")
            if (foot := self._lone_foot(number) if self.cramped else "") != pane.lone_foot:
                pane.lone_foot = foot
                pane.drawn()
        # Before the first layout, the header, the prompt and the footer are known to take a row each.
        height = self.size.height or self.app.size.height - 3
        width = self.stage.size.width or self.app.size.width * 7 // 10 - 4
        rows = None if self.has_class("-single") else self.stage.rows_for(width, height)
        wanted = None if rows is None else f"{min(rows, height - _LEAST_STORY_ROWS)} 1fr"
        if wanted != self._rows_set:
            self.styles.grid_rows = self._rows_set = wanted

    _rows_set: str | None = None

    def _lone_foot(self, number: int) -> str:
        """The way to the next pane or, on a solo game's stage, the clocks that the cast would show."""
        adventure = self.cast.view.desk.adventure
        if number == STAGE and adventure and adventure.clocked and adventure.now:
            return f"Progress {adventure.progress}/{CLOCK_SIZE} · Trouble {adventure.trouble}/{CLOCK_SIZE}"
        return f"tab: {_NAMES[number % len(_NAMES) + 1]}"
