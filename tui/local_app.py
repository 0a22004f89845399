"""The App in this machine's own terminal: it has a home screen, opens tables, and can host them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events, on
from textual.binding import Binding, BindingType

from matinee.games.core.refusals import Illegal
from matinee.text import counted
from screens.base_app import GoHome, SitDown
from screens.page import Page
from tui.app import MatineeApp
from tui.hosting import HostingOnDemand

if TYPE_CHECKING:
    from matinee.storage.store import Table
    from screens.dialogs.dialog import Confirm
    from screens.table.screen import TableScreen

_WARNING_SECONDS = 60


class LocalApp(MatineeApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend", "suspend", show=False, priority=True, id="app.suspend")
    ]
    local = True

    def __init__(
        self,
        preferences: dict[str, Any],
        table: "Table | None" = None,
        also_served: Sequence["Table"] = (),
        after_sitting: Callable[["TableScreen"], Awaitable[None]] | None = None,
    ) -> None:
        """`also_served` are open tables that are hosted along with whichever the person opens to friends."""
        super().__init__(preferences, table.about.game if table else "dark")
        self.hosting = self._hosting = HostingOnDemand(also_served, self._warn)
        self._table, self._after_sitting = table, after_sitting
        self._leaving: Confirm | None = None
        # Backups that failed as the app closed, to be printed once it has.
        self.last_troubles: list[str] = []
        for served in also_served:
            served.on_trouble(lambda trouble: self.call_later(self.tell, trouble, error=True))
        # Told once, on the first screen.

    async def on_event(self, event: events.Event) -> None:
        if self.quits_out_of_turn and isinstance(event, events.Key) and event.key in ("ctrl+q", "ctrl+c"):
            self.exit()
        else:
            await super().on_event(event)

    async def on_mount(self) -> None:
        if self._table is None:
            # Textual throws away whatever is painted before this handler ends.
            self.post_message(GoHome())
            return
        screen = await self._sit_at(self._table)
        self._tell_opening_warnings()
        if self._after_sitting:
            await self._after_sitting(screen)

    async def on_sit_down(self, event: SitDown) -> None:
        await self._sit_at(event.table)
        self._tell_opening_warnings()

    async def on_go_home(self) -> None:
        from screens.home.screen import HomeScreen

        # The last frame stays until there is another, in place of Textual's blank screen.
        with self.batch_update():
            await self._clear_screens()
            trouble = await self._close_table()
            self.usual_theme = "dark"
            self.apply_look()
            shown = self.push_screen(HomeScreen())
        await shown
        if trouble:
            self.tell(trouble, error=True)
        self._tell_opening_warnings()

    @on(events.Unmount)
    async def close_tables(self) -> None:
        self.last_troubles += filter(None, [await self._close_table(), *await self._hosting.close()])

    def ask_to_quit(self) -> None:
        from screens.dialogs.dialog import Confirm

        async def leave() -> None:
            self.exit()

        if not self._hosting.guests or self._leaving in self.screen_stack:
            self.exit()
            return
        friends = counted(self._hosting.guests, "friend")
        self._leaving = Confirm(f"Quitting closes the table for {friends} too. Quit?", leave)
        self.push_screen(self._leaving)

    def copy_to_clipboard(self, text: str) -> None:
        from tui.ssh.clipboard import copy_with_a_tool

        super().copy_to_clipboard(text)
        if not self.is_headless:
            copy_with_a_tool(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "suspend" or not (isinstance(self.screen, Page) and self.screen.uses_ctrl_z)

    def action_suspend(self) -> None:
        if self._hosting.guests:
            raise Illegal("Suspending would freeze the table for your friends too.")
        self.action_suspend_process()

    def _warn(self, text: str) -> None:
        self.notify(text, severity="warning", timeout=_WARNING_SECONDS, markup=False)

    async def _sit_at(self, table: "Table") -> "TableScreen":
        from matinee.session import Session
        from screens.table.opening import adventure_opening
        from screens.table.screen import table_screen

        self._table = table
        with self.batch_update():
            await self._clear_screens()
            screen = table_screen(Session(table), self)
            shown = self.push_screen(screen)
        await shown
        if opening := adventure_opening(screen.table.view):
            await self.push_screen(opening)
        return screen

    def _tell_opening_warnings(self) -> None:
        warnings, self.opening_warnings = self.opening_warnings, ()
        if warnings and self.page and not self.page.message_line.is_error:
            self.tell(" ".join(warnings))

    async def _clear_screens(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    async def _close_table(self) -> str:
        table, self._table = self._table, None
        if table is None:
            return ""
        await self._hosting.release(table)
        return await table.close()
