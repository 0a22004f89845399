"""Plain mode: the same table, line by line, for scripts, screen readers and links with no terminal."""

from collections.abc import AsyncIterator, Callable

from matinee.files.faults import explain
from matinee.games.core.cards import in_words
from matinee.games.core.chance import Supply
from matinee.games.core.game import Choice, Cue
from matinee.games.core.refusals import NeedsChance
from matinee.table.errands import ShowToml
from matinee.table.ledger import Request
from matinee.table.moves.looks import LookAround, Quit, Recap, plain_line
from matinee.table.moves.solo import cue_of, hint_of
from matinee.table.sitting import Sitting
from matinee.table.store import Change

Write = Callable[[str], None]


class PlainMode:
    """`say` and `complain` each take one message, with no line ending, and send it at once."""

    def __init__(self, sitting: Sitting, say: Write, complain: Write, *, interactive: bool) -> None:
        self._sitting, self._say, self._complain, self._interactive = sitting, say, complain, interactive
        self._told = sitting.view.story.end
        self._cue: Cue | None = None
        # A move that is waiting for real cards or dice.
        self._waiting: Request | None = None

    async def run(self, lines: AsyncIterator[str]) -> bool:
        """Play until the lines end or one says /quit. Returns whether every line was accepted."""
        unsubscribe = self._sitting.table.subscribe(self._tell_news)
        all_accepted, number = True, 0
        try:
            if self._interactive:
                self._welcome()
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

    def _welcome(self) -> None:
        view = self._sitting.view
        self._say(f"{view.table_name}, a table of {view.rules.listing.title}.")
        cue = cue_of(view)
        for line in (*Recap().answer(view), "", *LookAround().answer(view)):
            if not cue or line != cue.text:
                self._say(in_words(line))
        self._say("Type to narrate. /help lists the commands, and /quit leaves.")
        self._tell_cue()

    def _choices(self) -> dict[str, Choice]:
        """What a number stands for. A choice that only opens a form has no place here."""
        choices = (
            [each for each in self._cue.choices if not each.form] if self._cue and self._interactive else []
        )
        numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
        return numbered | ({"": choices[0]} if choices and self._sitting.view.desk.tale else {})

    async def _take(self, line: str) -> bool:
        waiting, self._waiting = self._waiting, None
        if waiting and not line.startswith("/"):
            supply = Supply(f"{waiting.supply.typed} {line}", "default" if line else "draw")
            request, self._waiting = waiting._replace(supply=supply), waiting
        elif choice := self._choices().get(line):
            request = self._sitting.commands.read(choice.line)
        elif not line or (line.startswith("#") and not self._interactive):
            return True
        else:
            request = self._sitting.commands.read(line)
        try:
            answer = await self._sitting.send(request)
        except NeedsChance as need:
            if not self._interactive:
                raise NeedsChance(f"{need} Put all that was drawn after an equals sign.") from None
            self._waiting = request
            self._say(f"{in_words(str(need))} Type what fell, or nothing to let Matinee draw.")
            return True
        self._waiting = None
        for text in answer:
            self._say(text if isinstance(request.move, ShowToml) else in_words(text))
        return not isinstance(request.move, Quit)

    def _tell_news(self, change: Change) -> None:
        if change != "entry":
            return
        view, ledger = self._sitting.view, self._sitting.table.ledger
        for shown in view.story.forward(self._told):
            spoken = shown.line.kind in ("speech", "aside")
            self._say(plain_line(shown) if spoken else in_words(plain_line(shown)))
        for shown in ledger.log.amended_by(ledger.entries, view.me):
            self._say(f"(changed) {plain_line(shown)}")
        self._told = view.story.end
        self._tell_cue()

    def _tell_cue(self) -> None:
        view = self._sitting.view
        told, self._cue = self._cue, cue_of(view)
        if self._interactive and self._cue and self._cue != told:
            numbered = [
                f"  {number}: {each.label} ({each.line})"
                for number, each in self._choices().items()
                if number
            ]
            typed = [
                f"  {each.label}: /help {each.line.split()[0][1:]}" for each in self._cue.choices if each.form
            ]
            self._say("\n".join(filter(None, (hint_of(view), self._cue.text, *numbered, *typed))))
