"""What each seat may see. A field of the state that is not named here reaches nobody."""

from matinee.games.core.seats import Viewer
from matinee.games.scattershot.state import State


def view_for(state: State, viewer: Viewer) -> State:
    return State(
        characters=state.characters_seen_by(viewer),
        pending=tuple(attempt for attempt in state.pending if attempt.audience.includes(viewer)),
        house=state.house,
        chart=state.chart,
        density=state.density,
        seating=state.seating,
        # A hidden extra is revealed on joining a fight.
        fight=state.fight,
        results=tuple(result for result in state.results if result.attempt.audience.includes(viewer)),
    )
