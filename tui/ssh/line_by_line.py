"""A guest with no terminal, or a dumb one: plain mode over their channel."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from functools import partial

from matinee.games.core.refusals import Illegal
from matinee.table import company
from matinee.table.commands import LONGEST_LINE
from matinee.table.errands import add_errands
from matinee.table.moves.looks import plain_line
from matinee.table.moves.people import free_characters
from matinee.table.sitting import Sitting
from matinee.table.store import Change
from matinee.text import listed
from tui.plain import PlainMode
from tui.ssh.door import STRAY_CODES, stray_code
from tui.ssh.limits import Allowance
from tui.ssh.link import Link


class LineByLine:
    def __init__(self, link: Link, sitting: Sitting) -> None:
        self._link, self._sitting = link, sitting
        self._presence = sitting.table.presence
        self._here = self._presence.here
        self._bell = company.BellRinger(sitting)
        add_errands(sitting, local=False)

    async def run(self) -> bool:
        """Play, then leave the sitting. Returns whether every line was accepted."""
        link, sitting = self._link, self._sitting
        unsubscribe = sitting.table.subscribe(self._table_changed)
        try:
            plain = PlainMode(sitting, link.say, partial(link.say, error=True), interactive=True)
            return await plain.run(self._lines())
        finally:
            unsubscribe()
            sitting.leave()

    async def _lines(self) -> AsyncIterator[str]:
        allowance = Allowance()
        for line in self._greeting():
            self._link.say(line)
        with suppress(EOFError):
            while True:
                self._presence.caught_up(self._sitting.person, self._sitting.table.ledger.entries)
                # One too many, so that an overlong line is refused and not cut short.
                line = await self._link.read_line(LONGEST_LINE + 1)
                started = time.thread_time()
                whose = await stray_code(line, self._sitting)
                if whose == "other":
                    # The lines that follow were not meant for this seat.
                    raise Illegal(STRAY_CODES[whose])
                if whose:
                    self._link.say(STRAY_CODES[whose], error=True)
                else:
                    yield line
                spent = time.thread_time() - started
                await allowance.spend(characters=len(line), lines=1, processor_seconds=spent)

    def _greeting(self) -> Iterator[str]:
        view = self._sitting.view
        if missed := company.catch_up(self._sitting):
            yield f"{missed.title}:"
            yield from map(plain_line, missed.lines)
        if others := self._names(self._here):
            yield f"Here with you: {listed(others)}."
        if cue := company.company_cue(view):
            yield cue.text
            # A sheet has many lines, which plain mode would take one at a time.
            yield from (f"  {each.label}: {each.line} NAME" for each in cue.choices if each.line != "/paste")
            if cue.choices and (free := free_characters(view)):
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
        roster = self._sitting.view.roster
        return sorted(roster.people[each].name for each in people - {self._sitting.person})
