"""A guest with a terminal: the same App as the host's, at their one table."""

from matinee.session import Session
from screens.table.screen import table_screen
from tui.app import MatineeApp
from tui.ssh.door import STRAY_CODES, stray_code
from tui.ssh.driver import run_guest_app
from tui.ssh.link import Link


class GuestApp(MatineeApp):
    def __init__(self, session: Session) -> None:
        super().__init__(session.table.presence.place(session.person).look, session.table.about.game)
        self._session = session

    async def on_mount(self) -> None:
        await self.push_screen(table_screen(self._session, self))

    async def swallows_line(self, line: str) -> bool:
        if whose := await stray_code(line, self._session):
            self.tell(STRAY_CODES[whose])
        return bool(whose)


async def play_full_screen(link: Link, session: Session) -> None:
    """Play until the guest quits or the link ends, then leave the session."""
    look = session.table.presence.place(session.person).look
    try:
        await run_guest_app(
            lambda: GuestApp(session),
            link,
            chosen_depth=lambda: look.get("colours"),
            moves_made=lambda: session.table.ledger.entries,
        )
    finally:
        session.leave()
