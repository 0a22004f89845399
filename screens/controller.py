"""How panes and forms read the table and make moves."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping, Sequence
from functools import partial
from typing import Any, Generic, Protocol, cast

from textual.screen import Screen
from typing_extensions import TypeVar

from matinee.commands.grammar import missing_from
from matinee.commands.moves.looks import Help, Quit
from matinee.commands.parser import Parsed
from matinee.games.core.chance import Supply
from matinee.games.core.game_state import GameState
from matinee.games.core.moves import Look, Move, Request, params_of, why_not
from matinee.games.core.prompts import Choice, Draft
from matinee.games.core.refusals import Illegal, Lapsed, NeedsChance, Unconfirmed
from matinee.games.core.view import View
from matinee.session import Session
from screens.base_app import BaseApp
from screens.dialogs.dialog import Confirm, Preview, Reader
from screens.dialogs.form import Ask
from screens.dialogs.help import answer_lines

S = TypeVar("S", bound=GameState, default=GameState, covariant=True)
Done = Callable[[], object]
# The fields that a form starts from, as read from a typed line or given by a choice.
Given = Mapping[str, Any]


class TableParts(Protocol):
    """What a controller needs of the table's screen."""

    def has_own_form(self, move: type[Move]) -> bool: ...

    def make_form(self, move: type[Move], given: Given) -> Screen[None]: ...

    def key_for(self, label: str, *, typing: bool = False) -> str: ...

    def refresh_panes(self) -> None: ...

    def label_on(self, key: str) -> str: ...

    async def press(self, key: str) -> None: ...

    def action_command(self) -> None: ...


class Controller(Generic[S]):
    """One for each person's table screen. Panes and forms call it `table`."""

    def __init__(self, session: Session, app: BaseApp, parts: TableParts) -> None:
        self.session, self.app, self._parts = session, app, parts
        # The key that an action is on now, by its label; with `typing`, one that works in the prompt.
        self.key_for = parts.key_for
        # Draws the panes again, after a change to something that only the screen holds.
        self.refresh = parts.refresh_panes
        # For a screen above the table that lets the table's keys work: what a key does there, and doing it.
        self.label_on, self.press, self.start_command = parts.label_on, parts.press, parts.action_command
        # Commands that a screen carries out in its own way, in place of the session.
        self.handlers: dict[type[Move], Callable[[Any], Awaitable[None]]] = {}
        # The id of the character under the cast's cursor.
        self.selected: str | None = None
        # Whether odds are shown as a chart, and not as one line.
        self.charting = False
        self._shared_drafts: dict[str, Any] = {}

    @property
    def view(self) -> View[S]:
        return cast("View[S]", self.session.view)

    @property
    def drafts(self) -> MutableMapping[str, Any]:
        """JSON values that outlive the connection. A shared screen has its own, as a draft may be secret."""
        return self._shared_drafts if self.session.screened else self.session.drafts

    def open(self, screen: Screen[None]) -> None:
        self.app.push_screen(screen)

    def open_form(self, move: type[Move], given: Given | None = None) -> None:
        """The move's hand-made form, or else one made from its definition."""
        if reason := why_not(move, self.view):
            raise Illegal(reason)
        self.open(self._parts.make_form(move, given or {}))

    async def start(self, move: type[Move]) -> None:
        """Open the move's form, or make the move if there is nothing to ask."""
        if params_of(move) or self._parts.has_own_form(move):
            self.open_form(move)
        else:
            await self.send(move())

    async def type(self, line: str, done: Done = lambda: None, *, seen: int = 0) -> None:
        """Carry out a line that was begun at entry `seen`. A bare command opens any form that it has."""
        parsed = self.session.commands.parse(line)
        if isinstance(parsed, Parsed):
            bare = (
                not parsed.fields
                and parsed.supply == Supply()
                and parsed.acting == self.session.commands.acting
            )
            if bare and (missing_from(parsed.move, {}) or self._parts.has_own_form(parsed.move)):
                self.open_form(parsed.move)
                done()
                return
            parsed = parsed.request()
        await self.request(parsed._replace(seen=seen), done)

    async def run_macro(self, name: str) -> None:
        await self.type(f'/do "{name}"')

    async def choose(self, choice: Choice) -> None:
        if isinstance(choice.answer, Draft):
            self.open_form(*choice.answer)
        elif isinstance(choice.answer, Look) and self._parts.has_own_form(type(choice.answer)):
            self.open_form(*Draft.of(choice.answer))
        else:
            await self.send(choice.answer)

    async def send(self, move: Move, done: Done = lambda: None, *, drawn: str = "") -> None:
        """Make a move, then call `done`; or raise a Refusal. `drawn` is real cards or dice, as typed.

        If the move needs a yes, or a real card, a box asks for it and `done` is called later or never.
        """
        await self.request(Request(move, self.session.commands.acting, Supply(drawn)), done)

    async def request(self, request: Request, done: Done) -> None:
        if handler := self.handlers.get(type(request.move)):
            await handler(request.move)
            done()
            return
        try:
            answer = await self.session.send(request)
        except Unconfirmed as unconfirmed:
            assert isinstance(unconfirmed.move, Move)
            agreed = self.session.asked(request)._replace(move=unconfirmed.move)
            box = Preview if "\n" in unconfirmed.question else Confirm
            self.open(box(unconfirmed.question, lambda: self.request(agreed, done)))
        except NeedsChance as need:
            self.open(_AskForChance(self, self.session.asked(request), str(need), done))
        else:
            done()
            self.report(request.move, answer)

    def report(self, move: Move, answer: Sequence[str]) -> None:
        if isinstance(move, Quit):
            self.app.ask_to_quit()
        elif isinstance(move, Help):
            self.open(Reader("Help", partial(answer_lines, answer)))
        elif (isinstance(move, Look) or move.as_look(self.view)) and len(answer) > 1:
            self.open(Reader(move.word.capitalize(), answer))
        else:
            self.app.tell(" ".join(answer))


class _AskForChance(Ask):
    """Asks for real cards or dice a hand or a pool at a time, until the move has all that it needs."""

    def __init__(self, table: Controller, request: Request, need: str, done: Done) -> None:
        self._table, self._request, self._done, self._need = table, request, done, need
        # Each finished hand or pool: what it was for, and what was typed.
        self._finished: list[tuple[str, str]] = []
        self._accepted = request.supply.typed.strip()
        super().__init__("Real cards and dice", need, self._take, f"{self._accepted} ".lstrip())
        self.line.help = "Enter alone: Matinee draws."

    async def _take(self, _: Ask, text: str) -> None:
        text = text.strip()
        typed = " ".join([*(each for _, each in self._finished), text]).strip()
        supply = Supply(typed, "draw" if text in ("", self._accepted) else "default")
        request = self._request._replace(supply=supply)
        try:
            answer = await self._table.session.send(request)
        except NeedsChance as need:
            was, now = (each.rpartition(": ")[0] for each in (self._need, str(need)))
            if was != now:
                self._finished.append((was, text))
                text = ""
            self._need, self._accepted, self.line.value = str(need), text, f"{text} ".lstrip()
            self.question = "\n".join([*(f"✓ {why}: {each}" for why, each in self._finished), self._need])
        except Lapsed as lapsed:
            self.close()
            self._table.app.tell(str(lapsed), error=True)
        except Unconfirmed:
            self.close()
            await self._table.request(request, self._done)
        else:
            self.close()
            self._done()
            self._table.report(request.move, answer)
