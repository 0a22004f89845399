"""What a game's screens give the table frame."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from rich.text import Text

from matinee.games.core.game_state import GameState
from matinee.games.core.moves import Move, why_not
from matinee.games.core.view import View
from screens.table.chair import Chair
from screens.widgets.dialog import Dialog
from screens.widgets.layout import Lines

V = TypeVar("V", bound=GameState)

# Opens a hand-made form, starting from any fields that were typed or given.
FormMaker = Callable[[Chair[Any], Mapping[str, Any]], Dialog]


class Action(NamedTuple):
    """A key. By default it opens its move's form; it is offered while the move is, and `when` holds.

    A letter works outside the prompt, and must not change the table by itself. Keys such as "f2" work
    mid-draft too. The frame has ? / 1-4 j k z Z n N d f g h m o q r v x, F1, F3 and ctrl+p.
    """

    key: str
    label: str
    move: type[Move] | None = None
    run: Callable[[Chair[Any]], Awaitable[object] | None] | None = None
    when: Callable[[Chair[Any]], object] = lambda _: True
    in_footer: bool = True

    def offered(self, chair: Chair[Any]) -> bool:
        return bool(self.when(chair)) and not (self.move and why_not(self.move, chair.view))


class CastRow(NamedTuple):
    """Lines of the cast pane. With an id the cursor can rest on them, and the sheet pane follows."""

    lines: Sequence[Text]
    id: str | None = None


class Pane(NamedTuple):
    title: str
    # Lines past the height can be scrolled to. Lines past the width are cut.
    lines: Lines
    foot: str = ""


class GameScreen(Generic[V]):
    """A game's `screens.KEY.screen.SCREEN` is a subclass of this, made once for each chair.

    The drawing methods use only the view that they are given, which may be from the past or the players'.
    They are called again when the table, the size, the cursor or `chair.progress` changes, or after
    `chair.refresh()`.
    """

    actions: Sequence[Action] = ()
    forms: Mapping[type[Move], FormMaker] = {}
    # A few sentences for a newcomer, at the top of the help.
    introduction = ""
    cast_title = "Cast"
    # The share of the height that the cast and the stage take. The story has the rest.
    stage_share = 0.62

    def __init__(self, chair: Chair[V]) -> None:
        self.chair = chair

    def cast(self, view: View[V], width: int) -> Sequence[CastRow]:
        raise NotImplementedError

    def stage(self, view: View[V], width: int, height: int) -> Pane:
        raise NotImplementedError

    def sheet(self, view: View[V], selected: str | None, width: int) -> Pane:
        """The fourth pane, beside the stage in a wide window: about the row under the cast's cursor."""
        raise NotImplementedError

    def stage_height(self, view: View[V], width: int, height: int) -> int:
        """The rows that the cast and the stage take, of `height`, given the width inside the stage."""
        return round(height * self.stage_share)

    def invitation(self, view: View[V]) -> str:
        """What the empty prompt asks for, where that is not narration."""
        return ""

    def prompt_note(self, view: View[V], draft: str) -> Text | None:
        """A few cells at the right of the prompt, such as a length gauge."""
        return None

    async def notice_key(self, key: str) -> None:
        """Hears of every key before it is handled."""

    def animates(self, before: View[V], after: View[V]) -> bool:
        """Whether `chair.progress` should run from 0 to 1 for this change. Any key ends it."""
        return False


def lazy_form(module: str, name: str) -> FormMaker:
    """A form that is imported when it is first opened, so that a table opens sooner."""

    def make(chair: Chair[Any], fields: Mapping[str, Any]) -> Dialog:
        dialog: Dialog = getattr(import_module(module), name)(chair, fields)
        return dialog

    return make


def load_screen(key: str) -> type[GameScreen[Any]]:
    screen: type[GameScreen[Any]] = import_module(f"screens.{key}.screen").SCREEN
    return screen
