"""What each seat may see. A field of the state that is not named here reaches nobody."""

from matinee.games.bust.state.table import State
from matinee.games.core.seats import Viewer


def view_for(state: State, viewer: Viewer) -> State:
    return State(
        characters=state.characters_seen_by(viewer),
        pending=state.pending,
        house=state.house,
        threats={id: threat for id, threat in state.threats.items() if threat.audience.includes(viewer)},
        seen=state.seen,
        play=state.play,
        secret_play=state.secret_play if viewer.gm else None,
        habits=state.habits,
        secret_habits=state.secret_habits if viewer.gm else {},
        jokers=state.jokers,
        linked=state.linked,
        seized=state.seized,
    )
