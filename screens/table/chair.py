"""A sitting in a window: what forms and game screens use to read the table and to move."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from matinee.commands.grammar import missing_from
from matinee.commands.moves.looks import Quit
from matinee.commands.parser import Parsed
from matinee.games.core.chance import Supply
from matinee.games.core.game_state import GameState
from matinee.games.core.moves import Look, Move, Request, params_of, why_not
from matinee.games.core.prompts import Choice, Draft
from matinee.games.core.refusals import Illegal, NeedsChance, Unconfirmed
from matinee.games.core.view import View
from matinee.session import Session
from screens.widgets.dialog import Ask, Confirm, Dialog, Reader
from screens.window import Window

if TYPE_CHECKING:
    from screens.game import FormMaker

V = TypeVar("V", bound=GameState)
Done = Callable[[], object]


class Chair(Generic[V]):
    def __init__(self, session: Session, window: Window) -> None:
        self.session, self.window = session, window
        self.forms: dict[type[Move], FormMaker] = {}
        # Commands that a screen carries out in its own way, in place of the sitting.
        self.handlers: dict[type[Move], Callable[[Any], Awaitable[None]]] = {}
        # The id of the cast row under the cursor.
        self.selected: str | None = None
        # How far an animation has run, from 0 to 1. It rests at 1.
        self.progress = 1.0
        # For this person alone, shown above the prompt until the next key.
        self.notice = ""
        self.refreshes = 0
        self._shared_drafts: dict[str, Any] = {}

    @property
    def view(self) -> View[V]:
        return cast("View[V]", self.session.view)

    @property
    def drafts(self) -> dict[str, Any]:
        """JSON values that outlive the connection. A shared screen has its own, as a draft may be secret."""
        return self._shared_drafts if self.session.screened else self.session.drafts

    def refresh(self) -> None:
        """Draw the panes again, after a change to something that only the screen holds."""
        self.refreshes += 1
        self.window.redraw()

    def open(self, dialog: Dialog) -> None:
        self.window.open(dialog)

    def open_form(self, move: type[Move], fields: Mapping[str, Any] | None = None) -> None:
        """The move's hand-made form, or else one made from its definition."""
        from screens.table.move_form import AutoForm

        if reason := why_not(move, self.view):
            raise Illegal(reason)
        maker = self.forms.get(move)
        self.open(maker(self, fields or {}) if maker else AutoForm(self, move, fields or {}))

    async def start(self, move: type[Move]) -> None:
        """Open the move's form, or make the move if there is nothing to ask."""
        if move in self.forms or params_of(move):
            self.open_form(move)
        else:
            await self.send(move())

    async def type(self, line: str, done: Done = lambda: None) -> None:
        """Carry out a typed line. A bare command opens its form, if it has one or needs one."""
        parsed = self.session.commands.parse(line)
        if isinstance(parsed, Parsed):
            wanted = parsed.move in self.forms or missing_from(parsed.move, parsed.fields)
            bare = (
                not parsed.fields
                and parsed.supply == Supply()
                and parsed.acting == self.session.commands.acting
            )
            if wanted and bare:
                self.open_form(parsed.move, parsed.fields)
                done()
                return
            parsed = parsed.request()
        await self.request(parsed, done)

    async def choose(self, choice: Choice) -> None:
        if isinstance(choice.answer, Draft):
            self.open_form(*choice.answer)
        elif isinstance(choice.answer, Look) and type(choice.answer) in self.forms:
            self.open_form(type(choice.answer))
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
            agreed = request._replace(move=unconfirmed.move)
            self.open(Confirm(unconfirmed.question, lambda: self.request(agreed, done)))
        except NeedsChance as need:
            self.open(_ChanceAsk(self, request, str(need), done))
        else:
            done()
            self.tell(request.move, answer)

    def tell(self, move: Move, answer: Sequence[str]) -> None:
        if isinstance(move, Quit):
            self.window.quit()
        elif isinstance(move, Look) and len(answer) > 1:
            self.open(Reader(move.word.capitalize(), answer))
        else:
            self.notice = " ".join(answer)


class _ChanceAsk(Ask):
    """Asks for real cards or dice until the move has all that it needs. The whole line stays editable."""

    def __init__(self, chair: Chair[Any], request: Request, need: str, done: Done) -> None:
        self._chair, self._request, self._done = chair, request, done
        self._accepted = request.supply.typed.strip()
        super().__init__("Real cards and dice", need, self._take, f"{self._accepted} ".lstrip())
        self.foot = "Enter alone: Matinee draws"

    async def _take(self, _: Ask, text: str) -> None:
        text = text.strip()
        supply = Supply(text, "draw" if text in ("", self._accepted) else "default")
        request = self._request._replace(supply=supply)
        try:
            answer = await self._chair.session.send(request)
        except NeedsChance as need:
            self._accepted, self.question = text, str(need)
            self.editor.set(f"{text} ")
        except Unconfirmed:
            self.close()
            await self._chair.request(request, self._done)
        else:
            self.close()
            self._done()
            self._chair.tell(request.move, answer)
