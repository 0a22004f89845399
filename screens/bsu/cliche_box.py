"""Playing a Cliche: pick one, mark dice by letter, and watch the odds follow."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.games.bsu import odds
from matinee.games.bsu.moves.cliches import move_for
from matinee.games.bsu.rules.cliches import Cliche, Use, unspent, why_not_use
from matinee.games.bsu.rules.karma import sheds_karma
from matinee.games.bsu.rules.waiting import next_to_play, within_reach
from matinee.games.bsu.state import DRAMA, Action, Character, State, Way
from matinee.games.bsu.text.advice import prospect_in_words, use_in_words
from matinee.games.bsu.text.rolls import hand_words
from matinee.games.core.refusals import Illegal
from screens.bsu.drawing import dice_of, width_of
from screens.table.chair import Chair
from screens.widgets.dialog import Dialog
from screens.widgets.dice import PipSize, draw_d6
from screens.widgets.lines import Hint, Lines, beside, centred, joined, window_on, wrap
from screens.widgets.picker import Item, item_lines

_LETTERS = "abcdefg"
# Each size of dice, with the Cliches that must stay in sight beside it.
_SIZES: Mapping[PipSize, int] = {"large": 7, "small": 3, "chip": 1}
_NUDGES: Mapping[str, Way] = {"+": "up", "=": "up", "-": "down"}
_MARKS: Mapping[Way, str] = {"up": "+1", "down": "-1"}


class ClicheBox(Dialog):
    def __init__(self, chair: Chair[State], given: Mapping[str, Any], *, hindering: bool = False) -> None:
        self._chair = chair
        self._chosen = self._top = 0
        self._use = Use("", "hinder" if hindering else "personal", ())
        # Whether the marks are still our guess, which the first letter replaces.
        self._guessed = True
        self._turn_to(next_to_play(chair.view, hindering=hindering), hindering=hindering)
        self._seen = self._action.revision if self._action else ""

    @property
    def _action(self) -> Action | None:
        action = self._chair.view.game.open_action
        if action is None or not action.roller(self._use.character):
            return None
        return action if all(at < len(action.pool(self._use.pool)) for at in self._use.dice) else None

    @property
    def _character(self) -> Character:
        return self._chair.view.game.characters[self._use.character]

    @property
    def _hindering(self) -> bool:
        return self._use.way == "hinder"

    def _cliches(self) -> list[Cliche]:
        return unspent(self._chair.view.game, self._character, hindering=self._hindering)

    def _dice(self, action: Action) -> list[tuple[str, int]]:
        """The dice that can be marked, in the order of their letters."""
        pools = (self._use.character,) if self._hindering else (DRAMA, self._use.character)
        return [(pool, at) for pool in pools for at in range(len(action.pool(pool)))]

    def _turn_to(self, character: Character | None, *, hindering: bool) -> None:
        action = self._chair.view.game.open_action
        if character and action and (use := odds.usual_use(action, character, hindering=hindering)):
            self._use, self._chosen, self._guessed = use, 0, True

    def draw(self, width: int, height: int) -> Lines:
        action = self._action
        if action is None:
            return wrap("That action is over.", width)
        character = self._character
        self.title = f"Hinder {character.name}" if self._hindering else f"{character.name} plays a Cliche"
        cliches = self._cliches()
        self._chosen = max(0, min(self._chosen, len(cliches) - 1))
        items = [Item(each, each.name, self._note(each)) for each in cliches]
        listing = item_lines(items, self._chosen, width) or [Text("  Every Cliche is spent.", "warn")]
        below = [Text("─" * width, "border"), *self._forecast(action, width)]
        sets = wrap(Text(" · ".join(hand_words(action, each) for each in action.rollers), "dim"), width)[:2]
        for size, least_listed in _SIZES.items():
            table = [*self._table(action, size), *sets]
            if width_of(table) <= width and len(table) + len(below) + len(listing[:least_listed]) <= height:
                break
        room = max(1, height - len(table) - len(below))
        shown, self._top = window_on(listing, self._chosen, self._chosen, room, self._top)
        self.foot = "↓ more Cliches" if self._top + len(shown) < len(listing) else ""
        return [*table, *shown, *below]

    def _note(self, cliche: Cliche) -> str:
        state, action = self._chair.view.game, self._action
        relief = action and self._hindering and sheds_karma(state, action, self._character, cliche)
        return ", ".join(
            [cliche.source] * (cliche.source not in ("own", cliche.name)) + ["sheds Karma"] * bool(relief)
        )

    def _table(self, action: Action, size: PipSize) -> Lines:
        letters = dict(zip(self._dice(action), _LETTERS, strict=False))
        blocks = []
        for pool in (DRAMA, self._use.character):
            columns = []
            for at, die in enumerate(dice_of(action, pool)):
                picture, letter = draw_d6(die, size), letters.get((pool, at), "")
                caption = Text(letter, "key")
                if pool == self._use.pool and at in self._use.dice:
                    mark = _MARKS.get(self._use.way, "roll")
                    caption = Text(f"[{letter}]" if size == "chip" else f"{letter} {mark}", "banner")
                columns.append([*picture, centred(caption, width_of(picture))])
                for line in columns[-1] if letter else ():
                    line.stylize(f"@press:{letter}")
            if columns:
                blocks.append([Text("Drama" if pool == DRAMA else "Personal", "dim"), *beside(columns, 1)])
        return beside(blocks, 3)

    def _forecast(self, action: Action, width: int) -> Lines:
        def chances(use: Use | None) -> str:
            return prospect_in_words(action, odds.prospect(action, self._use.character, use))

        if reason := why_not_use(action, self._character, self._use):
            return wrap(Text(reason if self._use.dice else "Press a die's letter to mark it.", "warn"), width)
        words = use_in_words(action, self._use)
        whose = f"{self._character.name} has " if self._hindering else ""
        return wrap(joined((f"{words[0].upper()}{words[1:]}: ", "bold"), whose, chances(self._use)), width)

    def hints(self) -> Sequence[Hint]:
        action = self._action
        if action is None:
            return super().hints()
        others = len(within_reach(self._chair.view, hindering=self._hindering)) > 1
        return [
            ("enter", "play"),
            (f"a-{_LETTERS[len(self._dice(action)) - 1]}", "dice"),
            *([("+-", "nudge")] if action.drama and not self._hindering else []),
            ("s", "best"),
            *([("tab", "who")] if others else []),
            ("h", "help" if self._hindering else "hinder"),
            ("↑↓", "Cliche"),
            ("escape", "back"),
        ]

    async def press(self, key: str) -> None:
        action, view = self._action, self._chair.view
        if action is None or key == "escape":
            if key in ("escape", "enter"):
                self.close()
            return
        seen, self._seen = self._seen, action.revision
        dice = dict(zip(_LETTERS, self._dice(action), strict=False))
        if key == "enter":
            await self._play(replace(action, revision=seen))
        elif key in ("up", "k", "down", "j"):
            self._chosen = (self._chosen + (1 if key in ("down", "j") else -1)) % max(1, len(self._cliches()))
        elif key in dice:
            self._mark(*dice[key])
        elif key in _NUDGES:
            self._nudge(_NUDGES[key])
        elif key == "s":
            self._suggest(action)
        elif key == "h":
            self._turn_to(next_to_play(view, hindering=not self._hindering), hindering=not self._hindering)
        elif key in ("tab", "shift+tab") and self._character in (
            reach := within_reach(view, hindering=self._hindering)
        ):
            at = reach.index(self._character) + (1 if key == "tab" else -1)
            self._turn_to(reach[at % len(reach)], hindering=self._hindering)

    async def click(self, tag: str, value: str) -> None:
        if tag == "item":
            self._chosen = int(value)
        else:
            await super().click(tag, value)

    def _mark(self, pool: str, at: int) -> None:
        use = self._use
        kept = use.dice if pool == use.pool and not (self._guessed or use.step) else ()
        way: Way = "hinder" if self._hindering else "drama" if pool == DRAMA else "personal"
        self._use, self._guessed = Use(use.character, way, tuple(sorted({*kept} ^ {at}))), False

    def _nudge(self, way: Way) -> None:
        use = self._use
        if use.pool != DRAMA or len(use.dice) != 1:
            raise Illegal("Mark one Drama Die by its letter, and then nudge it.")
        self._use = use._replace(way="drama" if use.way == way else way)

    def _suggest(self, action: Action) -> None:
        character, self._guessed = self._character, True
        if self._hindering:
            self._use = odds.best_hindrance(
                action, character, own=character.id in self._chair.view.me.characters
            )
            return
        self._use = odds.best_help(action, character)
        if not odds.improves(action, character.id, self._use):
            raise Illegal("No Cliche improves on the dice as they lie. This use does the least harm.")

    async def _play(self, action: Action) -> None:
        cliches = self._cliches()
        if not cliches:
            raise Illegal(f"{self._character.name} has no Cliche left in this action.")
        if reason := why_not_use(action, self._character, self._use):
            raise Illegal(reason)
        cliche = cliches[min(self._chosen, len(cliches) - 1)]
        await self._chair.send(move_for(action, cliche, self._use), self.close)


def hindering_box(chair: Chair[State], given: Mapping[str, Any]) -> ClicheBox:
    return ClicheBox(chair, given, hindering=True)
