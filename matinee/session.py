"""One person's connection to an open table. Screens and plain mode reach the table only through this."""

import time
from collections.abc import Sequence
from dataclasses import replace

from matinee.commands.moves.people import HOST
from matinee.commands.parser import Parser
from matinee.games.core.moves import Move, Request, vetted
from matinee.games.core.view import View
from matinee.storage.store import Table

# Another person's undo takes about this long to reach a screen and be noticed.
UNNOTICED_SECONDS = 1


class SessionCommand(Move, frozen=True):
    """A command with work to do outside the rules, such as reading a file. It may go on to make moves."""

    async def run(self, session: "Session") -> Sequence[str]:
        """Returns what to tell the person."""
        raise NotImplementedError


class Session:
    def __init__(self, table: Table, person: str = HOST) -> None:
        self.table, self.person = table, person
        self.drafts = table.presence.drafts(person)
        # The players' view, for a shared screen: the person can make all their moves, but sees only what is
        # public.
        self.screened = False
        self._view: tuple[tuple[int, str | None, bool], View] | None = None
        self.commands = Parser(table.ledger.rules, self.view_as)
        table.presence.arrive(person)
        self._here = True

    def leave(self) -> None:
        if self._here:
            self._here = False
            self.table.presence.leave(self.person)

    @property
    def view(self) -> View:
        return self.view_as(self.commands.acting)

    def view_as(self, acting: str | None) -> View:
        ledger = self.table.ledger
        moment = (ledger.entries, acting, self.screened)
        if self._view is None or self._view[0] != moment:
            view = ledger.view(self.person, acting)
            self._view = moment, self._screened(view) if self.screened else view
        return self._view[1]

    def _screened(self, own: View) -> View:
        public = self.table.ledger.view("")
        last = own.last_move if own.last_move and own.last_move.public else public.last_move
        return replace(public, me=own.me, last_move=last)

    def view_after(self, live_index: int) -> tuple[View, str]:
        return self.table.ledger.view_after("" if self.screened else self.person, live_index)

    def asked(self, request: Request) -> Request:
        """The request, tied to the table as it is now. Call it as soon as the request meets a question."""
        ledger = self.table.ledger
        return request._replace(seen=ledger.entries, asked_at=ledger.state)

    async def send(self, request: Request) -> Sequence[str]:
        """Carry a request out, or raise a Refusal. Returns an answer or warnings, for this person alone."""
        if isinstance(request.move, SessionCommand):
            return await vetted(request.move, self.view).run(self)
        if self.commands.look_in(request):
            answer = await self.table.between_moves(lambda: self.commands.answer(request))
            if answer is not None:
                return answer
        told = self.view.story.end
        warnings = await self.table.submit(self.person, self._with_seen(request))
        story = self.view.story
        unseen = self.screened and story.end > told and next(story.forward(told), None) is None
        return ["That is hidden in the players’ view."] if unseen else warnings

    def _with_seen(self, request: Request) -> Request:
        seen, last = request.seen or self.table.ledger.entries, self.table.taken_back
        if last and last.person != self.person and time.monotonic() - last.at < UNNOTICED_SECONDS:
            seen = min(seen, last.entry - 1)
        return request._replace(seen=seen)
