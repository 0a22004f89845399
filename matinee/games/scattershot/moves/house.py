"""What the table supplies: the Critical Juncture Threshold, the numbers that our text lacks, a UE Chart."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.kinds import Context, Many, Name, Number, Option, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.scattershot.events import Charted, HouseSet
from matinee.games.scattershot.rules.mib import HIGHEST_THRESHOLD
from matinee.games.scattershot.state import State
from matinee.games.scattershot.text.table import house_lines
from matinee.text import fold

MOST_FACETS, MOST_ENTRIES = 20, 100
MOST_FREE_SKILLS, HIGHEST_SHIFT_COST = 99, 20
_ON_OR_OFF = Words("setting", ("on", "off"))


class SetHouse(Move, frozen=True):
    """Set the Critical Juncture Threshold, and the numbers that our text of the game lacks."""

    word = "house"
    example = "/house threshold 6"
    who = Who.GM
    threshold: Annotated[
        int | None,
        Arg(Number(1, HIGHEST_THRESHOLD, "The threshold"), "lower is more epic (7)", key="threshold"),
    ] = None
    own_mib: Annotated[
        str, Arg(_ON_OR_OFF, "a contest's actor must make their roll too (off)", key="own-mib")
    ] = ""
    free_skills: Annotated[
        int | None,
        Arg(Number(0, MOST_FREE_SKILLS), "how many Free skills cost a point (0: no cost)", key="free-skills"),
    ] = None
    shift_cost: Annotated[
        int | None,
        Arg(Number(1, HIGHEST_SHIFT_COST), "points for five places on the UE Chart (1)", key="shift-cost"),
    ] = None
    defender_blow: Annotated[
        str, Arg(_ON_OR_OFF, "a defender can land a Telling Blow (on)", key="defender-blow")
    ] = ""

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.house
        given = {
            "threshold": self.threshold,
            "own_mib": self.own_mib == "on" if self.own_mib else None,
            "free_skills": self.free_skills,
            "shift_cost": self.shift_cost,
            "defender_blow": self.defender_blow == "on" if self.defender_blow else None,
        }
        house = replace(old, **{name: value for name, value in given.items() if value is not None})
        changes = [line for name, line in house_lines(house).items() if line != house_lines(old)[name]]
        if not changes:
            raise Illegal(f"That changes nothing. {' '.join(house_lines(old).values())}")
        turn.emit(HouseSet(house, note=" ".join(changes)), EVERYONE)


def _facets(context: Context) -> list[Option]:
    return [Option(facet, facet) for facet in context.game(State).chart]


class SetChart(Move, frozen=True):
    """Supply a column of the UE Chart, which our text lacks. With no entries, remove it."""

    word = "chart"
    example = "/chart Duration entries a blink, a breath, a minute, an hour"
    who = Who.GM
    facet: Annotated[str, Arg(Name("FACET", suggest=_facets), "such as Duration")]
    entries: Annotated[
        tuple[str, ...], Arg(Many(Name("ENTRY"), MOST_ENTRIES), "its values, smallest first", key="entries")
    ] = ()

    def decide(self, turn: Turn[State]) -> None:
        chart = turn.state.chart
        facet = next((each for each in chart if fold(each) == fold(self.facet)), self.facet)
        if facet not in chart and not self.entries:
            raise Illegal(f"List the entries, as in /chart {facet} entries a moment, a minute, an hour.")
        if facet not in chart and len(chart) >= MOST_FACETS:
            raise Illegal(f"The chart has {MOST_FACETS} columns, which is the limit.")
        note = f"UE Chart, {facet}: {', '.join(self.entries) or 'removed'}."
        turn.emit(Charted(facet, self.entries, note=note), EVERYONE)


MOVES = (SetHouse, SetChart)
