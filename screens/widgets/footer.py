"""Textual's Footer, with only the keys that fit."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

# The cells that each key takes besides its words.
_SPACING = 3


class KeyFooter(Footer):
    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._shown: list[tuple[str, str]] | None = None

    def compose(self) -> ComposeResult:
        keys = {
            (getattr(key, "key_display", ""), getattr(key, "description", "")): key
            for key in super().compose()
        }
        yield from (keys[hint] for hint in self._shown or () if hint in keys)

    def bindings_changed(self, screen: Screen[object]) -> None:
        # Textual rebuilds the footer at every change of focus, which takes longer than a frame.
        if self.is_attached and (hints := self._hints()) != self._shown:
            self._shown = hints
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _hints(self) -> list[tuple[str, str]]:
        """The last is always kept, since it is the way to help or the way out."""
        shown = [active.binding for active in self.screen.active_bindings.values() if active.binding.show]
        shown = sorted(shown, key=lambda binding: (binding.key == "f1", binding.key == "escape"))
        first_keys: dict[str, tuple[str, str]] = {}
        for binding in shown:
            first_keys.setdefault(binding.action, (self.app.get_key_display(binding), binding.description))
        hints = list(dict.fromkeys(first_keys.values()))
        while (
            len(hints) > 1
            and sum(cell_len("".join(each)) + _SPACING for each in hints) > self.app.size.width + 1
        ):
            del hints[-2]
        return hints
