"""Proposing the book's Themes."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from matinee.games.bulletin.moves.themes import ProposeThemes, latest_themes, proposing
from matinee.games.bulletin.rules.setting import SETTING, let_in_by
from matinee.games.bulletin.state import State
from matinee.games.core.kinds import Option
from matinee.text import listed
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.pick import PickField
from screens.fields.text import TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, fit, wrap

_NARROWEST_WITH_NOTES = 58


class ThemesField(PickField[str]):
    """Its list stays open. Enter picks a Theme that was typed or just moved to, or else sends the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "browse_or_tick", "tick", priority=True, id="themes.tick")
    ]

    class Moved(Message):
        """Another Theme is highlighted."""

    def __init__(self, chosen: Sequence[str]) -> None:
        themes = [Option(name, name, about) for name, about in SETTING.themes.items()]
        self._moved = False
        super().__init__("Themes", themes, chosen, placeholder="type, or space to tick")

    def redraw(self) -> None:
        self.is_open = self.control.has_focus
        super().redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "pick":
                return self.typing or bool(self._moved and self.lit and self.lit.value not in self.value)
            case "browse_or_tick":
                return self.lit is not None
            case "close_list":
                return self.typing
        return super().check_action(action, parameters)

    def tick(self) -> None:
        self._moved = False
        if self.typing:
            self.action_pick()
        else:
            super().tick()

    def action_light(self, step: int) -> None:
        super().action_light(step)
        self._moved = True
        self.post_message(self.Moved())
        self.refresh_options()

    def on_descendant_focus(self) -> None:
        self._moved = False
        self.open_list()


class ThemesForm(MoveForm[State]):
    heading, verb = "Themes", "propose"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        start = latest_themes(table.view.game)
        self.themes = ThemesField(start.names)
        self.canon = TextField("With", start.canon, placeholder="which other canon?")

    def fields(self) -> Sequence[AnyField]:
        return [self.themes, self.canon] if "Crossover" in self.themes.value else [self.themes]

    def summary(self, width: int, height: int) -> Lines:
        guests = let_in_by(self.themes.value)
        note = f"These let in {listed(guests)}." if guests else "Tick any number, or none."
        lit = self.themes.lit
        # A narrow list cuts its notes short.
        about = [fit(lit.note, width)] if lit and width < _NARROWEST_WITH_NOTES else []
        return about + wrap(Text(note, "dim"), width)

    async def on_themes_field_moved(self) -> None:
        await self.update()

    def move(self) -> ProposeThemes:
        canon = self.canon.value.strip()
        if self.canon in self.fields() and not canon:
            self.current = self.canon
        return proposing(self.themes.value, canon)
