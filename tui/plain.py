"""Plain mode: the same table, line by line, for scripts, screen readers and links with no terminal."""

from collections.abc import AsyncIterator, Callable, Sequence

from matinee.commands.grammar import line_of
from matinee.commands.moves.looks import LookAround, Quit, Recap, plain_line
from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.files.commands import ShowToml
from matinee.games.core.cards import in_words
from matinee.games.core.chance import Supply
from matinee.games.core.moves import Move, Request, given_fields
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.refusals import Lapsed, NeedsChance, Unconfirmed
from matinee.games.core.story import Shown
from matinee.hosting.notices import Missed, session_offer
from matinee.session import Session
from matinee.storage.faults import explain
from matinee.storage.store import Change

Write = Callable[[str], None]


def _worded(shown: Shown) -> str:
    """Cards are said in words, and what people wrote is left as it is."""
    return plain_line(shown) if shown.line.kind in ("speech", "aside") else in_words(plain_line(shown))


class PlainMode:
    """`say` and `complain` each take one message, with no line ending, and send it at once."""

    def __init__(self, session: Session, say: Write, complain: Write, *, interactive: bool) -> None:
        self._session, self._say, self._complain, self._interactive = session, say, complain, interactive
        self._told = session.view.story.end
        self._prompt: Prompt | None = None
        # A move that is waiting for real cards or dice.
        self._waiting: Request | None = None
        # A move that has just been told to add “anyway”.
        self._unconfirmed: Request | None = None

    async def run(
        self, lines: AsyncIterator[str], missed: Missed | None = None, greeting: Sequence[str] = ()
    ) -> bool:
        """Play until the lines end or one says /quit. Returns whether every line was accepted.

        For a guest, `missed` takes the place of the story's last lines, and `greeting` follows the table.
        """
        unsubscribe = self._session.table.subscribe(self._tell_news)
        all_accepted, number = True, 0
        try:
            if self._interactive:
                self._welcome(missed, greeting)
            async for line in lines:
                number += 1
                try:
                    if not await self._take(line.strip()):
                        break
                except Exception as error:
                    all_accepted = False
                    reason = explain(error)
                    self._complain(reason if self._interactive else f"line {number}: {reason}")
        finally:
            unsubscribe()
        return all_accepted

    def _welcome(self, missed: Missed | None, greeting: Sequence[str]) -> None:
        view = self._session.view
        self._say(f"{view.table_name}, a table of {view.rules.listing.title}.")
        prompt = prompt_of(view)
        if missed:
            self._say(
                "\n".join((f"{missed.title}:", *map(in_words, missed.recap), *map(_worded, missed.lines)))
            )
        for line in (*(() if missed else Recap().answer(view)), "", *LookAround().answer(view)):
            if not prompt or line != prompt.text:
                self._say(in_words(line))
        self._say("Type to narrate. /help says how to start, and /quit leaves.")
        for line in filter(None, (*greeting, session_offer(self._session))):
            self._say(line)
        self._tell_prompt()

    def _choices(self) -> dict[str, Choice]:
        """What a number stands for. A choice that only opens a form has no place here."""
        choices = (
            [each for each in self._prompt.choices if not each.form]
            if self._prompt and self._interactive
            else []
        )
        numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
        has_default = self._prompt and self._prompt.has_default and self._session.view.desk.adventure
        return numbered | ({"": choices[0]} if choices and has_default else {})

    async def _take(self, line: str) -> bool:
        waiting, self._waiting = self._waiting, None
        if waiting and not line.startswith("/"):
            supply = Supply(f"{waiting.supply.typed} {line}", "default" if line else "draw")
            request, self._waiting = waiting._replace(supply=supply), waiting
        elif (choice := self._choices().get(line)) and isinstance(choice.answer, Move):
            request = Request(choice.answer, self._session.commands.acting)
        elif not line or (line.startswith("#") and not self._interactive):
            return True
        else:
            request = self._as_agreed(self._session.commands.read(line))
        try:
            answer = await self._session.send(request)
        except NeedsChance as need:
            if not self._interactive:
                raise NeedsChance(f"{need} Put all that was drawn after an equals sign.") from None
            self._waiting = request if request.asked_at else self._session.asked(request)
            self._say(f"{in_words(str(need))} Type what fell, or nothing to let Matinee draw.")
            return True
        except Unconfirmed:
            self._waiting, self._unconfirmed = None, self._session.asked(request)
            raise
        except Lapsed:
            self._waiting = None
            raise
        self._waiting = None
        for text in answer:
            self._say(text if isinstance(request.move, ShowToml) else in_words(text))
        return not isinstance(request.move, Quit)

    def _as_agreed(self, request: Request) -> Request:
        """The same line with “anyway” answers the question that it met, and no later one."""
        asked, self._unconfirmed = self._unconfirmed, None
        if asked is None or type(asked.move) is not type(request.move):
            return request
        agrees = given_fields(request.move) == given_fields(asked.move) | {"anyway": True}
        return request._replace(seen=asked.seen, asked_at=asked.asked_at) if agrees else request

    def _tell_news(self, change: Change) -> None:
        if change == "trouble" and self._session.view.me.host:
            self._complain(self._session.table.trouble)
        if change != "entry":
            return
        view, ledger = self._session.view, self._session.table.ledger
        for shown in view.story.forward(self._told):
            self._say(_worded(shown))
        for shown in ledger.log.amended_by(ledger.entries, view.me):
            self._say(f"(changed) {plain_line(shown)}")
        self._told = view.story.end
        self._tell_prompt()

    def _tell_prompt(self) -> None:
        view = self._session.view
        told, self._prompt = self._prompt, prompt_of(view)
        if self._interactive and self._prompt and self._prompt != told:
            numbered = [
                f"  {number}: {each.label} ({line_of(each.answer, view)})"
                for number, each in self._choices().items()
                if number and isinstance(each.answer, Move)
            ]
            typed = [
                f"  {each.label}: /help {each.answer.move.word}"
                for each in self._prompt.choices
                if isinstance(each.answer, Draft)
            ]
            self._say("\n".join(filter(None, (hint_of(view), self._prompt.text, *numbered, *typed))))
