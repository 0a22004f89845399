"""A bordered drawing of one view of the table."""

from typing import ClassVar, Generic, NamedTuple

from textual.content import Content
from typing_extensions import TypeVar

from matinee.games.core.game_state import GameState
from matinee.games.core.view import View
from screens.controller import Controller
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, hand_out_voices

S = TypeVar("S", bound=GameState, default=GameState)


class PaneContent(NamedTuple):
    title: str
    lines: Lines
    foot: str = ""


class Pane(Drawing, Generic[S]):
    """It draws only from `view`, which may be the past, the players' view, or held back during a deal."""

    # The key that chooses it.
    number: ClassVar[int]

    def __init__(self, table: Controller[S]) -> None:
        super().__init__()
        self.table, self.view = table, table.view
        # Added to the foot while this is the only pane in sight.
        self.lone_foot = ""
        self._title = self._foot = ""

    def content(self, view: View[S], width: int, height: int) -> PaneContent:
        raise NotImplementedError

    def show(self, view: View[S]) -> None:
        self.view = view
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        self.hand_out_voices()
        self._title, lines, self._foot = self.content(self.view, width, height)
        return lines

    def hand_out_voices(self) -> None:
        players = (each.name for each in self.view.cast if each.playable and not each.hidden)
        hand_out_voices((self.view.rules.gm_title, *players))

    def drawn(self) -> None:
        own = self.more or self._foot
        both = " · ".join(filter(None, (own, self.lone_foot)))
        title = Content.assemble((f"{self.number} ", "not bold $dim"), self._title)
        foot = Content(both if len(both) <= self.size.width - 2 else self.more or self.lone_foot or own)
        # Setting either repaints the whole pane.
        if title.markup != self.border_title:
            self.border_title = title
        if foot.markup != (self.border_subtitle or ""):
            self.border_subtitle = foot
