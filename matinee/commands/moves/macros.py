"""Macros: lines that a person keeps under a name. The parser puts the line in place of `/do`."""

import re
from collections.abc import Sequence
from typing import Annotated

from matinee.games.core.events import Event
from matinee.games.core.kinds import Context, Name, Option, Pick, Prose, unquoted
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import Audience
from matinee.games.core.state import Macros
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold, shortened

MOST_MACROS = 200
LONGEST_MACRO = 4000
NO_NESTING = "A macro cannot run another macro. Put that macro's own line in it."
_NAME_AND_LINE = re.compile(r"([^:/]*?)(?<!\s)\s*+(?::|(?<=\s)(?=/))(.*)", re.DOTALL)
_RUNS_A_MACRO = re.compile(r"(?:/as\s.*\s)?/do(?:\s|$)", re.DOTALL | re.IGNORECASE)


class MacroSet(Event, frozen=True, tag="macro"):
    """With no line, the macro is dropped."""

    part = "macros"
    person: str
    name: str
    line: str = ""

    def apply(self, state: Macros) -> Macros:
        kept = state.get(self.person, {})
        others = {name: line for name, line in kept.items() if fold(name) != fold(self.name)}
        return state | {self.person: others | ({self.name: self.line} if self.line else {})}

    def lines(self) -> Sequence[Line]:
        text = f"Macro kept: /do {self.name}" if self.line else f"Macro dropped: {self.name}"
        return [Line("system", text)]


def _mine(context: Context) -> list[Option]:
    return [Option(name, name, shortened(line, 50)) for name, line in context.view.macros.items()]


def _none_kept(view: View) -> str | None:
    return None if view.macros else "You have no macro here. Make one with /macro NAME: LINE."


def _set(turn: Turn, name: str, line: str = "") -> None:
    turn.emit(MacroSet(turn.me.person, name, line), Audience(people=(turn.me.person,)))


class _MacroName(Name):
    def check(self, value: str, context: Context) -> str:
        if any(mark in value for mark in ':/"“”'):
            raise Malformed("A macro’s name cannot have a colon, slash or quotes. Write /macro NAME: LINE.")
        return super().check(value, context)


_NAME = _MacroName("NAME", suggest=_mine)
_MACRO = Pick("macro of yours", _mine, "NAME")


class KeepMacro(Move, frozen=True):
    """Save a line under a name, to run later with /do. A colon ends the name."""

    word = "macro"
    example = "/macro spot: /dice 2d6+1 for spotting trouble"
    who = Who.ANYONE
    entry = "admin"
    private_or_talk = True
    name: Annotated[str, Arg(_NAME, "a short name; using it again replaces that macro")]
    line: Annotated[str, Arg(Prose("LINE", LONGEST_MACRO), "a command, or narration")]

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        name, line = found.groups() if (found := _NAME_AND_LINE.fullmatch(words)) else (words, "")
        return {"name": _NAME.read(unquoted(name), Context(view, {}))}, line

    def decide(self, turn: Turn) -> None:
        if _RUNS_A_MACRO.match(self.line):
            raise Illegal(NO_NESTING)
        kept = {fold(name): line for name, line in turn.view().macros.items()}
        if (old := kept.get(fold(self.name))) is None and len(kept) >= MOST_MACROS:
            raise Illegal(f"You have {MOST_MACROS} macros, which is the limit. /unmacro drops one.")
        if old and old != self.line:
            turn.warnings.append(f"That replaces “{shortened(old, 200)}”.")
        _set(turn, self.name, self.line)


class RunMacro(Look, frozen=True):
    """Run a macro of yours, as if you had typed its line."""

    word = "do"
    example = "/do spot"
    draws = True
    # Otherwise "secretly" after the name would be dropped, and the line would run in public.
    private_or_talk = False
    name: Annotated[str, Arg(_MACRO)]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return _none_kept(view)

    def answer(self, view: View) -> Sequence[str]:
        raise Illegal(f"Type /do {self.name} to run it.")


class ListMacros(Look, frozen=True):
    """List your macros."""

    word = "macros"

    @classmethod
    def barred(cls, view: View) -> str | None:
        return _none_kept(view)

    def answer(self, view: View) -> Sequence[str]:
        return [f"{name}: {line}" for name, line in view.macros.items()]


class DropMacro(Move, frozen=True):
    """Delete a macro of yours."""

    word = "unmacro"
    example = "/unmacro spot"
    who = Who.ANYONE
    entry = "admin"
    private_or_talk = True
    name: Annotated[str, Arg(_MACRO)]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return _none_kept(view)

    def decide(self, turn: Turn) -> None:
        _set(turn, self.name)


MOVES = (KeepMacro, RunMacro, ListMacros, DropMacro)
EVENTS = (MacroSet,)
