"""What Enter does in the command line: answer the table, or send the line as what it said it would be."""

import re
from collections.abc import Callable

from matinee.games.core.prompts import Choice
from matinee.games.core.refusals import Illegal, Malformed
from screens.controller import Controller
from screens.table.awaiting import Awaiting, identity
from screens.table.command_line import CommandLine


class Sender:
    """Other seats move while one types, so it remembers what a line meant when it was begun."""

    def __init__(
        self, table: Controller, line: CommandLine, awaiting: Awaiting, becomes: Callable[[str], str]
    ) -> None:
        self._table, self._line, self._awaiting, self._becomes = table, line, awaiting, becomes
        self._meant = ""
        # The newest entry as the line was begun.
        self._seen = 0
        self._numbered: dict[int, Choice] = {}

    def note_edit(self) -> None:
        text = self._line.text.strip()
        entries = self._table.session.table.ledger.entries
        self._seen = (self._seen or entries) if text else 0
        if not text or text.startswith("/"):
            self._meant = ""
        elif not self._meant or entries == self._seen:
            # While the table stands still, only the typing can change what the line means.
            self._meant = self._becomes(text)
        self._numbered = self._awaiting.numbered

    async def send(self) -> bool:
        """Returns whether it took one of the table's choices."""
        line, table = self._line.text, self._table
        if choice := self._choice(line.strip()):
            await table.choose(choice)
            self._line.set("")
            return True
        if not line.strip():
            return False
        if await table.app.swallows_line(line):
            self._line.set("")
            return False
        if self._meant and (now := self._becomes(line.strip())) != self._meant:
            was, self._meant = self._meant, now
            raise Illegal(
                f"The table has moved on, and this would now be {now}, not {was}. Enter sends it anyway."
            )
        # Asked first, since the move may change what such a line would be.
        secret = table.session.commands.is_secret(line)
        seen, self._seen = self._seen, 0
        await table.type(line, lambda: self._line.put_away(line, secret=secret), seen=seen)
        return False

    def _choice(self, typed: str) -> Choice | None:
        numbered = self._awaiting.numbered
        if not typed:
            return self._awaiting.default
        if not re.fullmatch("[0-9]{1,2}", typed):
            return None
        choice, seen = numbered.get(int(typed)), self._numbered.get(int(typed))
        if seen and (choice is None or identity(seen) != identity(choice)):
            self._numbered = numbered
            raise Illegal(f"“{seen.label}” is no longer offered. Look at the choices again.")
        if choice is None and numbered and len(typed) == 1:
            raise Malformed(f"There is no choice {typed}. The choices are just above the prompt.")
        return choice
