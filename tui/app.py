"""The Textual App, as both the person at this machine and each guest have it."""

from collections.abc import Callable, Mapping
from functools import partial
from inspect import isawaitable
from typing import Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding, BindingType
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.dom import DOMNode
from textual.widgets import Input, LoadingIndicator

from matinee.text import fold, ranked
from screens.base_app import BaseApp
from screens.page import Page
from tui.input_gate import GatedApp


class _Commands(Provider):
    """The palette's entries: whatever the page under it offers."""

    async def discover(self) -> Hits:
        for entry in self._entries():
            yield entry

    async def search(self, query: str) -> Hits:
        entries = self._entries()
        named = ranked(query, entries, lambda entry: entry.text or "")
        found = [
            *named,
            *(each for each in entries if each not in named and fold(query) in fold(str(each.display))),
        ]
        for place, entry in enumerate(found):
            yield Hit(1 / (place + 1), entry.display, entry.command, entry.text)

    def _entries(self) -> list[DiscoveryHit]:
        app = self.app
        assert isinstance(app, MatineeApp)
        entries = app.page.palette_entries() if app.page else ()
        return [
            DiscoveryHit(each.display, partial(app.run_guarded, each.command), each.text) for each in entries
        ]


class _StillPalette(CommandPalette):
    """The palette with no blinking cursor, which would keep sending frames to an idle guest."""

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        # It would tick for as long as the palette is open, though it never shows.
        self.query_one(LoadingIndicator).auto_refresh = None


class MatineeApp(GatedApp, BaseApp, inherit_bindings=False):
    COMMANDS: ClassVar = {_Commands}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "menu", priority=True, id="app.menu"),
        Binding("f1", "help", "help", priority=True, id="app.help"),
        Binding("f3", "rules", "rules", show=False, priority=True, id="app.rules"),
        Binding("ctrl+c", "copy_or_clear", "copy", show=False, priority=True, id="app.copy"),
        Binding("ctrl+q", "quit", "quit", show=False, priority=True, id="app.quit"),
    ]

    def __init__(self, preferences: dict[str, Any], usual_theme: str = "dark") -> None:
        super().__init__()
        self.preferences, self.usual_theme = preferences, usual_theme
        # Whether the last key was a ctrl+c that had nothing to copy or clear.
        self._quit_offered = False
        self.apply_look()

    @property
    def page(self) -> Page | None:
        """The screen at the bottom: home, or a table."""
        return next((screen for screen in self.screen_stack if isinstance(screen, Page)), None)

    def tell(self, text: str, *, error: bool = False) -> None:
        if top := next((screen for screen in reversed(self.screen_stack) if isinstance(screen, Page)), None):
            top.message_line.say(text, error=error)

    def before_input(self, event: events.Event) -> None:
        self._quit_offered &= isinstance(event, events.Key) and event.key == "ctrl+c"
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                with self.refusals_shown():
                    screen.before_input(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.refusals_shown():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    async def run_guarded(self, command: Callable[[], object]) -> None:
        with self.refusals_shown():
            if isawaitable(pending := command()):
                await pending

    def action_command_palette(self) -> None:
        if self.page and self.page.palette_entries() and not isinstance(self.screen, CommandPalette):
            self.push_screen(_StillPalette(placeholder="Type to filter", id="--command-palette"))

    def action_help(self) -> None:
        if self.page:
            self.page.show_help()

    def action_rules(self) -> None:
        if self.page:
            self.page.show_rules()

    async def action_quit(self) -> None:
        self.ask_to_quit()

    def action_copy_or_clear(self) -> None:
        from screens.fields.editor import Editor

        editor = self.focused if isinstance(self.focused, Editor) else None
        if text := self.screen.get_selected_text() or (editor.selected_text if editor else ""):
            self.copy_text(text)
            self.screen.clear_selection()
        elif editor and editor.text:
            editor.rewrite("")
            self.tell("Cleared. ctrl+_ brings it back.")
        elif self._quit_offered:
            self.ask_to_quit()
        else:
            self._quit_offered = True
            self.tell("Press ctrl+c again, or ctrl+q, to quit. Everything is saved.")
