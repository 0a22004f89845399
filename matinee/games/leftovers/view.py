"""What each seat may see. A field of the state that is not named here reaches nobody."""

from matinee.games.core.seats import Viewer
from matinee.games.leftovers.state import State


def view_for(state: State, viewer: Viewer) -> State:
    return State(
        characters=state.characters_seen_by(viewer),
        pending=tuple(attempt for attempt in state.pending if attempt.audience.includes(viewer)),
        traits=state.traits,
        staged=tuple(staged for staged in state.staged if staged.audience.includes(viewer))[-1:],
        trial=state.trial,
    )
