"""The values that this game's commands take."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matinee.games.bsu.matching import OUTCOMES, Faces, checked_faces, read_d6s, spelt
from matinee.games.bsu.sheet import LONGEST_CLICHE, MOST_CLICHES, MOST_TOOLS, Tool
from matinee.games.bsu.state import Member
from matinee.games.bsu.wording import CHART
from matinee.games.core.kinds import Context, Kind, Many, Name, Option, Pick, Words
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import fold

MOST_IN_AN_ACTION = 24
_TOOL_WITH_CLICHES = re.compile(r"(.+?)\s*\((.*)\)", re.DOTALL)


class Reasoned(Pick):
    """Offers what can be chosen, and understands the rest too, so that the move can say why not."""

    def __init__(
        self,
        noun: str,
        known: Callable[[Context], Iterable[Option]],
        offered: Callable[[Context], Iterable[Option]],
    ) -> None:
        super().__init__(noun, offered)
        self._known = Pick(noun, known)

    def read(self, text: str, context: Context) -> Any:
        return self._known.read(text, context)

    def check(self, value: Any, context: Context) -> Any:
        return self._known.check(value, context)

    def write(self, value: Any, context: Context) -> str:
        return self._known.write(value, context)


def _members(context: Context, fits: Callable[[Member], bool] = lambda _: True) -> list[Option]:
    cast: Iterable[Member] = context.view.game.cast.values()
    return [Option(each.id, each.name, each.sheet.role) for each in cast if fits(each)]


def member_kind(fits: Callable[[Member], bool]) -> Pick:
    return Reasoned("character", _members, lambda context: _members(context, fits))


ANY_MEMBER = Pick("character", _members)
ABLE_MEMBER = member_kind(lambda member: member.able)
LIVING_MEMBER = member_kind(lambda member: not member.dead)
MY_MEMBER = Pick(
    "character of yours", lambda context: _members(context, lambda each: context.view.me.runs(each.id))
)
MY_MEMBER.placeholder = ANY_MEMBER.placeholder


def living(member: Member) -> Member:
    if member.dead:
        raise Illegal(f"{member.name} is dead.")
    return member


class DiceFaces(Kind[Faces]):
    placeholder = "FACES"

    def __init__(self, suggest: Callable[[Context], Iterable[Faces]] = lambda _: ()) -> None:
        self._suggest = suggest

    def read(self, text: str, context: Context) -> Faces:
        return self.check(read_d6s(text), context)

    def check(self, value: Faces, context: Context) -> Faces:
        if not value:
            raise Malformed("Name dice by their faces, such as 3 5.")
        return checked_faces(value)

    def write(self, value: Faces, context: Context) -> str:
        return spelt(value)

    def options(self, context: Context) -> Sequence[Option]:
        return [Option(faces, spelt(faces)) for faces in dict.fromkeys(self._suggest(context))]


class _OutcomeKind(Words):
    """A set's name, or what the chart says of it: `trips` or `success`."""

    def read(self, text: str, context: Context) -> Any:
        meanings = {meaning: outcome for outcome, meaning in CHART.items()}
        return super().read(meanings.get(fold(text), text), context)


OUTCOME = _OutcomeKind("outcome", OUTCOMES)
CLICHE = Name("CLICHE", LONGEST_CLICHE)
CLICHES = Many(CLICHE, MOST_CLICHES)


class _ToolKind(Kind[Tool]):
    """`Pistol`, or with Cliches `Pistol (Hair Trigger, Never Runs Dry)`."""

    placeholder = "TOOL"
    _name = Name("TOOL", LONGEST_CLICHE)

    def read(self, text: str, context: Context) -> Tool:
        found = _TOOL_WITH_CLICHES.fullmatch(text.strip())
        name, cliches = found.groups() if found else (text, "")
        return Tool(self._name.read(name, context), CLICHES.read(cliches, context))


TOOL = _ToolKind()
TOOLS = Many(TOOL, MOST_TOOLS)


def written_tools(tools: Iterable[Tool]) -> str:
    """As TOOLS reads them."""

    def quoted(name: str) -> str:
        return f'"{name}"' if re.search(r"[,()]", name) else name

    return ", ".join(str(Tool(quoted(tool.name), tuple(map(quoted, tool.cliches)))) for tool in tools)
