"""Leftovers, as the frame sees it."""

from collections.abc import Iterator, Sequence

from matinee.games.core.game import Cue, Figure, Game
from matinee.games.core.seats import EVERYONE, Character, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers import belongings, calling, creation, reading, rolling, threats
from matinee.games.leftovers.events import EVENTS, StageCleared
from matinee.games.leftovers.ladder import LADDER, sides
from matinee.games.leftovers.pool import HIGHEST_TARGET
from matinee.games.leftovers.sheet import HIGHEST_COUNT, HORRIFIC
from matinee.games.leftovers.state import OUTCOMES, Being, State

_TARGET = "Target"


def _figures_of(being: Being) -> Iterator[Figure]:
    def figure(label: str, value: int, low: int, high: int, key: str) -> Figure:
        return Figure(
            being.id, being.name, label, value, low, high, "Threats" if being.threat else "Party", key
        )

    yield figure(HORRIFIC, sides(being.sheet.horrific), sides(LADDER[0]), sides(LADDER[-1]), "nature")
    if being.threat:
        yield figure(_TARGET, being.target or 0, 0, HIGHEST_TARGET, "target")
    for name in being.counter_names:
        if name in being.counters or name == "Vigor" or not being.threat:
            label = f"{name} counter" if name in (HORRIFIC, _TARGET) else name
            yield figure(label, being.counters.get(name, 0), 0, HIGHEST_COUNT, f"counter {name}")


class Leftovers(Game[State, State]):
    key = "leftovers"
    gm_title = "GM"
    start = State()
    moves = (
        rolling.MakeRoll,
        *calling.MOVES,
        *creation.MOVES,
        *belongings.MOVES,
        *threats.MOVES,
        *reading.MOVES,
    )
    events = EVENTS
    outcomes = OUTCOMES
    threat_move = threats.AddThreat
    character_move = creation.MakeCharacter

    def view(self, state: State, viewer: Viewer) -> State:
        return state.seen_by(viewer)

    def cast(self, state: State) -> Sequence[Character]:
        return [
            Character(each.id, each.name, each.audience, not each.threat) for each in state.beings.values()
        ]

    def ready(self, turn: Turn[State]) -> None:
        from matinee.games.leftovers.ready import set_up

        set_up(turn)

    def look(self, view: View[State]) -> Sequence[str]:
        return reading.table_lines(view)

    def cue(self, view: View[State]) -> Cue | None:
        return reading.cue_of(view)

    def open_scene(self, turn: Turn[State]) -> None:
        turn.emit(StageCleared(), EVERYONE)

    def figures(self, view: View[State]) -> Sequence[Figure]:
        return [
            figure for being in (*view.game.survivors, *view.game.threats) for figure in _figures_of(being)
        ]

    def set_figure(self, turn: Turn[State], figure: Figure, value: int) -> None:
        being = turn.state.beings[figure.owner]
        if figure.key == "target":
            creation.set_target(turn, being, value or None)
        elif figure.key == "nature":
            # Dice go up in twos, so a change of one is a whole step.
            change = value - figure.value
            belongings.shift(turn, being, (abs(change) + 1) // 2 * (1 if change > 0 else -1))
        else:
            belongings.mark(turn, being, figure.key.removeprefix("counter "), value)


GAME = Leftovers()
