"""The values that this game's commands take."""

import re
from collections.abc import Callable, Iterable, Sequence

from matinee.games.bsu.sheet import LONGEST_CLICHE, MOST_CLICHES, MOST_TOOLS, Tool
from matinee.games.bsu.state import OUTCOMES, SIDES, Character, Faces, State
from matinee.games.bsu.text.results import CHART
from matinee.games.bsu.text.rolls import spelt
from matinee.games.core.dice import read_faces
from matinee.games.core.kinds import Context, Kind, Many, Name, Offered, Option, Pick, Words
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import fold

MOST_IN_AN_ACTION = 24
_TOOL_WITH_CLICHES = re.compile(r"(.[^(]*?)(?<!\s)\s*+\((.*)\)", re.DOTALL)


def _characters(context: Context, fits: Callable[[Character], bool] = lambda _: True) -> list[Option]:
    """Each is offered with their Role, which is also a Cliche."""
    cast = context.game(State).characters.values()
    return [Option(each.id, each.name, each.sheet.role) for each in cast if fits(each)]


def character_kind(fits: Callable[[Character], bool]) -> Pick:
    return Offered("character", _characters, lambda context: _characters(context, fits))


CHARACTER = Pick("character", _characters)
ABLE_CHARACTER = character_kind(lambda character: character.able)
LIVING_CHARACTER = character_kind(lambda character: not character.dead)
CHARACTER_I_RUN = Pick(
    "character of yours",
    lambda context: _characters(context, lambda each: context.view.me.runs(each.id)),
    CHARACTER.placeholder,
)


class DiceFaces(Kind[Faces]):
    placeholder = "FACES"

    def __init__(self, suggest: Callable[[Context], Iterable[Faces]] = lambda _: ()) -> None:
        self._suggest = suggest

    def read(self, text: str, context: Context) -> Faces:
        return self.check(read_d6s(text), context)

    def check(self, value: Faces, context: Context) -> Faces:
        if not value:
            raise Malformed("Name dice by the numbers that they show, such as 3 5.")
        return checked_faces(value)

    def write(self, value: Faces, context: Context) -> str:
        return spelt(value)

    def options(self, context: Context) -> Sequence[Option[Faces]]:
        return [Option(faces, spelt(faces)) for faces in dict.fromkeys(self._suggest(context))]


class _OutcomeKind(Words):
    """A set's name, or what the chart says of it: `trips` or `success`."""

    def read(self, text: str, context: Context) -> str:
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

    def safe(name: str) -> str:
        return f'"{name}"' if re.search(r"[,()]", name) else name

    return ", ".join(str(Tool(safe(tool.name), tuple(map(safe, tool.cliches)))) for tool in tools)


def checked_faces(faces: Faces) -> Faces:
    for face in faces:
        if not 1 <= face <= SIDES:
            raise Illegal(f"A d6 cannot show {face}.")
    return faces


def read_d6s(text: str) -> Faces:
    """Faces, which may be run together: `335 36`."""
    return checked_faces(read_faces(re.sub(r"(?<=[0-9])(?=[0-9])", " ", text)))
