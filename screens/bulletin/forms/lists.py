"""Short lists that hold only what the rules allow."""

from collections.abc import Awaitable, Callable, Sequence

from rich.text import Text
from textual.app import ComposeResult

from matinee.games.bulletin.moves.characters import MarkAway, likeliest_away
from matinee.games.bulletin.moves.game_sheet import PlaceChapter
from matinee.games.bulletin.moves.plays import Play, Switch, legal_switches
from matinee.games.bulletin.moves.speaking import SpeakAloud
from matinee.games.bulletin.prompts import prompt_for
from matinee.games.bulletin.rules.cards import card_text
from matinee.games.bulletin.rules.setting import STOCK, proper_name
from matinee.games.bulletin.state import State
from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Move, params_of
from matinee.games.core.prompts import Choice
from matinee.text import fold
from screens.controller import Controller, Given
from screens.dialogs.picker import Picker
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, filled, wrap


class Ideas(Picker[str]):
    """Anything typed, or one of the ideas that match it. A refusal leaves the box open with its text."""

    def __init__(
        self, heading: str, ideas: Sequence[Option[str]], chosen: Callable[[str], Awaitable[object]]
    ) -> None:
        super().__init__(heading, ideas, chosen)
        self._use = chosen
        self.editor.placeholder = "Type your own, or choose"

    def matching(self, typed: str) -> Sequence[Option[str]]:
        found, own = super().matching(typed), typed.strip()
        known = not own or any(fold(each.label) == fold(own) for each in found)
        return found if known else [Option(own, own, "as typed"), *found]

    async def take(self, value: str) -> None:
        await self._use(value)
        self.close()


class Casting(Ideas):
    """The notes on whichever stock character is highlighted stand under the list."""

    def compose_body(self) -> ComposeResult:
        self._notes = Drawing(self._draw_notes, fitted=True)
        yield from super().compose_body()
        yield self._notes

    def on_resize(self) -> None:
        self._notes.redraw()
        self.list.styles.max_height = max(2, self.room - 1 - self._note_rows)

    def on_option_list_option_highlighted(self) -> None:
        self._notes.redraw()

    @property
    def _note_rows(self) -> int:
        """A fixed number of rows, so that the box does not resize as the cursor moves."""
        return min(5 if self.app.size.width >= 70 else 8, self.room // 2 + 1)

    def _draw_notes(self, width: int, height: int) -> Lines:
        lit = self.shown[self.list.highlighted or 0].value if self.shown else ""
        stock = STOCK.get(proper_name(lit))
        notes = wrap(stock.notes if stock else Text("Yours to invent.", "dim"), width)
        return filled([Text("─" * width, "border"), *notes], width, self._note_rows)


def one_of(move: type[Move], heading: str, table: Controller[State], given: Given) -> Picker[str]:
    """A move whose one field is picked from a list."""
    return Picker(heading or _card(table, move), _options(table, move), lambda each: _send(table, move, each))


def own_or_idea(move: type[Move], heading: str, table: Controller[State], given: Given) -> Ideas:
    return Ideas(heading, _options(table, move), lambda text: _send(table, move, text))


def newcomer(move: type[Move], heading: str, table: Controller[State], given: Given) -> Ideas:
    """Someone to add to the cast, and then their column if they have a choice."""

    async def named(typed: str) -> None:
        who, where = (param.kind for param in params_of(move))
        name = who.check(typed, Context(table.view, {}))
        columns = where.options(Context(table.view, {"character": name}))
        if len(columns) == 1:
            await _send(table, move, name, columns[0].value)
        else:
            table.open(Picker(f"{name} enters as", columns, lambda column: _send(table, move, name, column)))

    return Casting(heading or _card(table, move), _options(table, move), named)


def switches(table: Controller[State], given: Given) -> Picker[Switch]:
    return Picker(_card(table, Switch), legal_switches(table.view.game), table.send)


def chapter_locations(table: Controller[State], given: Given) -> Picker[str]:
    view = table.view
    heading = f"Chapter {len(view.game.sheet) + 1}: for {view.name_of(view.me.acting)}'s eyes only"
    return one_of(PlaceChapter, heading, table, given)


def who_is_away(table: Controller[State], given: Given) -> Picker[str]:
    return Picker("Who is away?", likeliest_away(table.view), lambda author: table.send(MarkAway(author)))


def choices_list(table: Controller[State]) -> Picker[Choice]:
    """The choices on offer, for when the command line holds a draft and its digits would be text."""
    choices = sorted(prompt_for(table.view).choices, key=lambda choice: choice.answer == SpeakAloud())
    return Picker("Your move", [Option(choice, choice.label) for choice in choices], table.choose)


def _options(table: Controller[State], move: type[Move]) -> Sequence[Option[str]]:
    options = params_of(move)[0].kind.options(Context(table.view, {}))
    return [Option(str(value), label, note) for value, label, note in options]


def _card(table: Controller[State], move: type[Move]) -> str:
    assert issubclass(move, Play)
    return f"{move.card}: {card_text(move.card, table.view.game.act)}"


async def _send(table: Controller[State], move: type[Move], *values: object) -> None:
    await table.send(move(*values))
