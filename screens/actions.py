"""A table's keys. Each is listed once, and its Binding, footer hint, help line and setting come from that."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from textual.binding import Binding
from typing_extensions import TypeVar

from matinee.games.core.game_state import GameState
from matinee.games.core.moves import Move, why_not
from screens.controller import Controller

S = TypeVar("S", bound=GameState, default=GameState)

# Textual has no way to unbind one action, so it goes to a key that no terminal sends.
_NO_KEY = "unbound"


@dataclass(frozen=True)
class Action(Generic[S]):
    """A key. By default it opens its move's form. It is offered while the move is, and `when` holds.

    A letter works outside the prompt. Keys such as "f2" work mid-draft too. Several actions may share a key.
    """

    key: str
    # Also its name in the settings file, so a released one never changes.
    label: str
    move: type[Move] | None = None
    # A function, or the name of one of the screen's `action_` methods.
    run: Callable[[Controller[S]], Awaitable[object] | None] | str | None = None
    when: Callable[[Controller[S]], object] = lambda _: True
    in_footer: bool = True
    # For a key that was unused in an earlier release: if the settings file binds it to something else, that
    # wins.
    gives_way: bool = False

    @property
    def name(self) -> str:
        return "_".join(re.sub("['’]", "", self.label).lower().replace("-", " ").split())

    def offered(self, table: Controller[S]) -> bool:
        return bool(self.when(table)) and not (self.move and why_not(self.move, table.view))


def bindings_for(actions: Sequence[Action[Any]]) -> list[Binding]:
    """Each action's binding, then a hidden one for each, so that a key whose move is not allowed says why."""
    numbered = list(enumerate(actions))
    return [
        *(
            Binding(each.key, f"act({n})", each.label, each.in_footer, id=_id(n, each))
            for n, each in numbered
        ),
        *(
            Binding(each.key, f"refuse({n})", each.label, show=False, id=f"{_id(n, each)}.refuse")
            for n, each in numbered
            if each.move
        ),
    ]


def textual_keymap(actions: Sequence[Action[Any]], moved: Mapping[int, str]) -> dict[str, str]:
    """It names every action, since Textual drops any that shares a key with one that has moved."""
    keys = {
        _id(n, each): moved.get(n, each.key).replace(",", "comma") or _NO_KEY
        for n, each in enumerate(actions)
    }
    return keys | {f"{id}.refuse": key for id, key in keys.items()} if moved else {}


def _id(number: int, action: Action[Any]) -> str:
    return f"table.{action.name}.{number}"
