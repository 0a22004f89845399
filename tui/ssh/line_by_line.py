"""A guest with no terminal, or a dumb one: plain mode over their channel."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from functools import partial

from matinee.commands.moves.looks import Recap
from matinee.commands.moves.people import free_characters
from matinee.commands.parser import LONGEST_LINE
from matinee.files.commands import Paste
from matinee.games.core.prompts import Draft
from matinee.games.core.refusals import Illegal
from matinee.hosting.commands import add_session_commands
from matinee.hosting.notices import BellRinger, Missed, what_was_missed
from matinee.hosting.prompts import people_prompt
from matinee.session import Session
from matinee.storage.store import Change
from matinee.text import listed
from tui.plain import PlainMode
from tui.ssh.door import STRAY_CODES, stray_code
from tui.ssh.limits import Allowance
from tui.ssh.link import Link


class LineByLine:
    def __init__(self, link: Link, session: Session) -> None:
        self._link, self._session = link, session
        self._presence = session.table.presence
        self._here = self._presence.here
        self._bell = BellRinger(session)
        add_session_commands(session, local=False)

    async def run(self) -> bool:
        """Play, then leave the session. Returns whether every line was accepted."""
        link, session = self._link, self._session
        unsubscribe = session.table.subscribe(self._table_changed)
        try:
            plain = PlainMode(session, link.say, partial(link.say, error=True), interactive=True)
            all_accepted = await plain.run(self._lines(), self._missed(), list(self._greeting()))
            # A guest who quits has seen all the output. One whose connection died may not have.
            if link.is_open:
                self._note_progress()
            return all_accepted
        finally:
            unsubscribe()
            session.leave()

    async def _lines(self) -> AsyncIterator[str]:
        allowance = Allowance()
        with suppress(EOFError):
            while True:
                self._note_progress()
                # One too many, so that an overlong line is refused and not cut short.
                line = await self._link.read_line(LONGEST_LINE + 1)
                started = time.thread_time()
                whose = await stray_code(line, self._session)
                if whose == "other":
                    # The lines that follow were not meant for this seat.
                    raise Illegal(STRAY_CODES[whose])
                if whose:
                    self._link.say(STRAY_CODES[whose], error=True)
                else:
                    yield line
                spent = time.thread_time() - started
                await allowance.spend(characters=len(line), lines=1, processor_seconds=spent)

    def _missed(self) -> Missed | None:
        session = self._session
        missed = what_was_missed(session)
        if missed or self._presence.place(session.person).seen != session.table.ledger.entries:
            return missed
        return Missed(
            "Nothing has happened since you left. The last lines were", [], Recap().answer(session.view)
        )

    def _note_progress(self) -> None:
        self._presence.caught_up(self._session.person, self._session.table.ledger.entries)

    def _greeting(self) -> Iterator[str]:
        view = self._session.view
        if others := self._names(self._here):
            yield f"Here with you: {listed(others)}."
        if prompt := people_prompt(view):
            yield prompt.text
            # A sheet has many lines, which plain mode would take one at a time.
            for label, answer in prompt.choices:
                if isinstance(answer, Draft) and answer.move.word != Paste.word:
                    yield f"  {label}: /{answer.move.word} NAME"
            if prompt.choices and (free := free_characters(view)):
                yield f"  Free to play: {listed(each.name for each in free)}."

    def _table_changed(self, change: Change) -> None:
        if change == "entry" and self._bell.is_due():
            self._link.write("\a")
        before, self._here = self._here, self._presence.here
        for name in self._names(self._here - before):
            self._link.say(f"* {name} is here.")
        for name in self._names(before - self._here):
            self._link.say(f"* {name} has gone.")

    def _names(self, people: set[str]) -> list[str]:
        roster = self._session.view.roster
        return sorted(roster.people[each].name for each in people - {self._session.person})
