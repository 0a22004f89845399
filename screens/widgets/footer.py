"""Textual's Footer, with only the keys that fit."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

# The cells that each key takes besides its words.
_SPACING = 3
_PLACES = {"enter": -1, "escape": 1, "f1": 2}


class _Hint(NamedTuple):
    """Its fields are named as a footer key's attributes are."""

    key: str
    key_display: str
    description: str


class KeyFooter(Footer):
    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._hints: list[_Hint] = []
        self._due = False

    def compose(self) -> ComposeResult:
        for key, hint in zip(super().compose(), self._hints, strict=False):
            vars(key).update(hint._asdict())
            yield key

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Textual makes every key anew at each change of focus, which takes longer than a frame."""
        if not self._due:
            # The key's own effect is painted first, since new hints take a layout.
            self._due = self.call_after_refresh(self._follow_bindings)

    def _follow_bindings(self) -> None:
        self._due = False
        if not self.is_attached or (hints := self._fitting_hints()) == self._hints:
            return
        self._hints = hints
        if len(hints) > len(self.children):
            super().bindings_changed(self.screen)
            return
        for place, key in enumerate(self.children):
            if key.display != (place < len(hints)):
                key.display = place < len(hints)
            if key.display and any(
                getattr(key, name) != value for name, value in hints[place]._asdict().items()
            ):
                vars(key).update(hints[place]._asdict())
                key.refresh(layout=True)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _fitting_hints(self) -> list[_Hint]:
        """The last is always kept, since it is the way to help or the way out."""
        shown = [active.binding for active in self.screen.active_bindings.values() if active.binding.show]
        first_keys: dict[str, _Hint] = {}
        for binding in shown:
            first_keys.setdefault(
                binding.action, _Hint(binding.key, self.app.get_key_display(binding), binding.description)
            )
        # The first page is left by quitting, and any other by Esc.
        places = _PLACES | ({} if self.screen in self.app.screen_stack[:2] else {"escape": 3})
        hints = sorted(first_keys.values(), key=lambda hint: places.get(hint.key, 0))
        room = self.app.size.width + 1
        while (
            len(hints) > 1
            and sum(cell_len(each.key_display + each.description) + _SPACING for each in hints) > room
        ):
            del hints[-2]
        return hints
