"""Playing a Cliche: pick one, mark dice by letter, and watch the odds follow."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from matinee.games.bsu import odds
from matinee.games.bsu.moves.cliches import move_for
from matinee.games.bsu.rules.cliches import Cliche, Use, unspent, why_not_use
from matinee.games.bsu.rules.karma import sheds_karma
from matinee.games.bsu.rules.waiting import next_to_play, within_reach
from matinee.games.bsu.state import Action, Character, State
from matinee.games.bsu.text.advice import prospect_in_words, use_in_words
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from screens.bsu.drawing import draw_set_odds, width_of
from screens.bsu.forms.dice_field import DiceField
from screens.bsu.forms.results import OVER, InActionForm
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.forms.roll_form import Forecast, RollForm
from screens.widgets.dice import PipSize
from screens.widgets.lines import Lines, joined, wrap
from screens.widgets.quiet_list import QuietList, option_rows

# Each size of dice, with the Cliches that must stay in sight beside it.
_SIZES: Mapping[PipSize, int] = {"large": 6, "small": 3, "chip": 1}
_BOX_WIDTH = 76
# The chart's five bars take the rows that the words leave spare, and these besides.
_WORDS_ROWS, _CHART_ROWS = 3, 4


class ClicheForm(InActionForm, RollForm[State]):
    """The dice have the focus throughout, and the arrows steer the list of Cliches."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "suggest", "best", show=False, id="bsu.cliche.best"),
        Binding("tab", "turn(1)", "who", id="bsu.cliche.next_character"),
        Binding(
            "shift+tab", "turn(-1)", "previous character", show=False, id="bsu.cliche.previous_character"
        ),
        Binding("h", "switch", "help or hinder", show=False, id="bsu.cliche.switch"),
        Binding("up,k", "choose(-1)", "previous Cliche", show=False, id="bsu.cliche.up"),
        Binding("down,j", "choose(1)", "next Cliche", show=False, id="bsu.cliche.down"),
    ]
    CSS_PATH = "../bsu.tcss"
    verb = "play"

    def __init__(self, table: Controller[State], given: Given, *, hindering: bool = False) -> None:
        super().__init__(table)
        self.dice = DiceField(self._action, Use("", "hinder" if hindering else "personal", ()))
        self.list = QuietList(markup=False)
        self._options: list[Option[Cliche]] = []
        self._turn_to(next_to_play(table.view, hindering=hindering), hindering=hindering)

    def _action(self) -> Action | None:
        """The open action, while it still holds the marked dice."""
        action, use = self.table.view.game.open_action, self.dice.value
        if action is None or not action.roller(use.character):
            return None
        return action if all(at < len(action.pool(use.pool)) for at in use.dice) else None

    def _playing(self) -> tuple[Action, Character]:
        if (action := self._action()) is None:
            raise Illegal(OVER)
        return action, self.table.view.game.characters[self.dice.value.character]

    def _turn_to(self, character: Character | None, *, hindering: bool) -> None:
        action = self.table.view.game.open_action
        if character and action and (use := odds.usual_use(action, character, hindering=hindering)):
            self.dice.value, self.list.highlighted = use, None

    def compose_body(self) -> ComposeResult:
        yield self.list
        yield from super().compose_body()

    def fields(self) -> Sequence[AnyField]:
        return [self.dice] if self._action() else []

    async def update(self) -> None:
        options: list[Option[Cliche]] = []
        keys = ""
        if self._action():
            action, character = self._playing()
            hindering = self.dice.hindering
            self.heading = f"Hinder {character.name}" if hindering else f"{character.name} plays a Cliche"
            cliches = unspent(self.table.view.game, character, hindering=hindering)
            options = [Option(each, each.name, self._note(action, character, each)) for each in cliches]
            # The footer has no room for these, least of all in a narrow window.
            keys = f"↑↓ Cliche · s best · h {'help' if hindering else 'hinder'}"
        self.box.border_subtitle = Content(keys)
        self._fill_list(options)
        self._share_rows()
        await super().update()

    def on_resize(self) -> None:
        self._share_rows()
        self.dice.refresh_options()

    def _note(self, action: Action, character: Character, cliche: Cliche) -> str:
        relief = self.dice.hindering and sheds_karma(self.table.view.game, action, character, cliche)
        if tool := cliche.tool_brought_into(action):
            return f"brings in {tool.name}"
        return ", ".join(
            [cliche.source] * (cliche.source not in ("own", cliche.name)) + ["sheds Karma"] * relief
        )

    @property
    def _cliche(self) -> Cliche | None:
        return None if self.list.highlighted is None else self._options[self.list.highlighted].value

    def _fill_list(self, options: list[Option[Cliche]]) -> None:
        """The cursor stays on its Cliche when someone else spends another."""
        chosen = self._cliche
        if options != self._options:
            self._options = options
            self.list.show(option_rows(options))
        self.list.display = bool(options)
        self.list.highlighted = next((at for at, each in enumerate(options) if each.value == chosen), 0)
        self._mark_chosen()

    def _mark_chosen(self) -> None:
        for at, row in enumerate(option_rows(self._options)):
            marked = Content.assemble("› " if at == self.list.highlighted else "  ", row)
            if self.list.get_option_at_index(at).prompt != marked:
                self.list.replace_option_prompt_at_index(at, marked)

    def on_option_list_option_highlighted(self) -> None:
        self._mark_chosen()

    @property
    def _odds_rows(self) -> int:
        """Rows reserved for the odds whichever dice are marked, so that the dice keep their size."""
        return _WORDS_ROWS + (min(_CHART_ROWS, self.room // 5 - 1) if self.table.charting else 0)

    def _share_rows(self) -> None:
        """The largest dice that leave room for some Cliches, which scroll in the rest."""
        width = min(self.app.size.width, _BOX_WIDTH) - self.box.styles.gutter.width
        # Less the rule over the odds, and a row for a message.
        room = self.room - self._odds_rows - 2
        for size, least_listed in _SIZES.items():
            dice = self.dice.lines(size, width)
            if width_of(dice) <= width and len(dice) + min(least_listed, len(self._options)) <= room:
                break
        self.dice.pip_size, self.list.styles.max_height = size, max(1, room - len(dice))

    def summary(self, width: int, height: int) -> Lines:
        return super().summary(width, min(height, self._odds_rows))

    def _prospect(self) -> odds.Prospect:
        (action, character), use = self._playing(), self.dice.value
        if not self._options:
            raise Illegal(f"{character.name} has no Cliche left in this action.")
        if reason := why_not_use(action, character, use):
            raise Illegal(reason if use.dice else "Press a die's letter to mark it.")
        return odds.prospect(action, character.id, use)

    def forecast(self, width: int) -> Forecast:
        (action, character), chances = self._playing(), self._prospect()
        words = use_in_words(action, self.dice.value)
        whose = f"{character.name} has " if self.dice.hindering else ""
        line = joined((f"{words[0].upper()}{words[1:]}: ", "bold"), whose, prospect_in_words(action, chances))
        return Forecast(wrap(line, width), [], [])

    def chart(self, width: int, height: int) -> Lines:
        return draw_set_odds(self._prospect().chart, width, height)

    def move(self) -> Move:
        self._prospect()
        assert self._cliche is not None
        return move_for(replace(self._playing()[0], revision=self.seen), self._cliche, self.dice.value)

    async def submit(self) -> None:
        if self._action():
            await super().submit()
        else:
            self.finish()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("suggest", "turn", "switch", "choose", "chart") and not self._action():
            return False
        if action == "turn":
            return len(within_reach(self.table.view, hindering=self.dice.hindering)) > 1
        return super().check_action(action, parameters)

    def action_choose(self, step: int) -> None:
        if self._options:
            self.list.highlighted = ((self.list.highlighted or 0) + step) % len(self._options)

    async def action_switch(self) -> None:
        hindering = not self.dice.hindering
        self._turn_to(next_to_play(self.table.view, hindering=hindering), hindering=hindering)
        await self.update()

    async def action_turn(self, step: int) -> None:
        character, hindering = self._playing()[1], self.dice.hindering
        reach = within_reach(self.table.view, hindering=hindering)
        at = reach.index(character) + step if character in reach else 0
        self._turn_to(reach[at % len(reach)], hindering=hindering)
        await self.update()

    async def action_suggest(self) -> None:
        action, character = self._playing()
        if self.dice.hindering:
            own = character.id in self.table.view.me.characters
            self.dice.value = odds.best_hindrance(action, character, own=own)
        else:
            self.dice.value = odds.best_help(action, character)
            if not odds.improves(action, character.id, self.dice.value):
                self.app.tell("No Cliche improves on the dice as they lie. This use does the least harm.")
        await self.update()
