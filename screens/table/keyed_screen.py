"""The part of a table's screen that turns its list of actions into bindings, hints and a palette."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, Generic

from textual.command import DiscoveryHit
from textual.content import Content

from matinee.games.core.moves import help_of, why_not
from matinee.games.core.refusals import Illegal
from matinee.text import shortened
from screens.actions import Action, S, bindings_for, textual_keymap
from screens.base_app import key_name
from screens.controller import Controller
from screens.fields.editor import Editor
from screens.page import Page
from screens.preferences import keymap_for
from screens.table.keys import TABLE_ACTIONS


class KeyedScreen(Page, Generic[S]):
    # A game's own keys. They come before the table's, in the footer and when two share a key.
    ACTIONS: ClassVar[Sequence[Action[Any]]] = ()
    all_actions: ClassVar[Sequence[Action[Any]]]
    table: Controller[S]

    def __init_subclass__(cls, **options: Any) -> None:
        if "ACTIONS" in vars(cls):
            cls.all_actions = [*cls.ACTIONS, *TABLE_ACTIONS]
            cls.BINDINGS = [*bindings_for(cls.all_actions), *vars(cls).get("BINDINGS", ())]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self._moved_keys: dict[int, str] = {}

    def rebind_keys(self) -> None:
        """Move keys as the settings file says, or raise a Refusal that names its line."""
        self.app.set_keymap({})
        self._moved_keys = keymap_for(self.all_actions, self.table.view.rules.key)
        self.app.set_keymap(textual_keymap(self.all_actions, self._moved_keys))

    def live_keys(self) -> list[tuple[str, Action[S]]]:
        """Each action that has a key now, with that key as it is shown."""
        keys = (
            (self._moved_keys.get(number, each.key), each) for number, each in enumerate(self.all_actions)
        )
        return [(key_name(key), each) for key, each in keys if key]

    def key_for(self, label: str, *, typing: bool = False) -> str:
        keys = [key for key, each in self.live_keys() if each.label == label]
        return min(keys, key=lambda key: (len(key) > 1) != typing, default="ctrl+p")

    def label_on(self, key: str) -> str:
        return action.label if (action := self._action_on(key)) else ""

    async def press(self, key: str) -> None:
        if action := self._action_on(key):
            if action.move and (reason := why_not(action.move, self.table.view)):
                raise Illegal(reason)
            await self.perform(action)

    def _action_on(self, key: str) -> Action[S] | None:
        bound = [each for on, each in self.live_keys() if on == key_name(key) and each.when(self.table)]
        return next((each for each in bound if each.offered(self.table)), bound[0] if bound else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action, parameters:
            case "act", (int(number),):
                each = self.all_actions[number]
                # In the command line, a one-character key is text and not a shortcut.
                typed = isinstance(self.focused, Editor) and len(self._moved_keys.get(number, each.key)) == 1
                return not typed and each.offered(self.table)
            case "refuse", (int(number),):
                return bool(self.all_actions[number].when(self.table))
        return True

    async def action_act(self, number: int) -> None:
        await self.perform(self.all_actions[number])

    def action_refuse(self, number: int) -> None:
        move = self.all_actions[number].move
        raise Illegal(move and why_not(move, self.table.view))

    async def perform(self, action: Action[S]) -> None:
        if isinstance(action.run, str):
            await self.run_action(action.run)
        elif action.run is None:
            assert action.move is not None, "an action has a move or something to run"
            self.table.open_form(action.move)
        elif (pending := action.run(self.table)) is not None:
            await pending

    def palette_entries(self) -> Sequence[DiscoveryHit]:
        offered = [(key, action) for key, action in self.live_keys() if action.offered(self.table)]
        keys = {action.move: key for key, action in reversed(offered)}
        entries = [
            *(
                (move.word, keys.get(move, ""), help_of(move), partial(self.table.start, move))
                for move in self.table.session.commands.offers()
            ),
            *(
                (f"do {name}", "", shortened(line, 60), partial(self.table.run_macro, name))
                for name, line in self.table.view.macros.items()
            ),
            *(
                (label, key, "", partial(self.perform, action))
                for label, (key, action) in {
                    each.label: (key, each) for key, each in offered if not each.move
                }.items()
            ),
        ]
        # A key that only opens a command's own box is listed once, as the command.
        entries = list({entry[0]: entry for entry in reversed(entries)}.values())[::-1]
        column = max(len(word) for word, *_ in entries)
        return [
            DiscoveryHit(
                Content.assemble(f"{word:<{column}} ", (f"{key:<6}", "$accent"), (f" {help}", "dim")),
                run,
                word,
            )
            for word, key, help, run in entries
        ]
