"""What each seat may see. A field of the state that is not named here reaches nobody."""

from matinee.games.bsu.state import State
from matinee.games.core.seats import Viewer


def view_for(state: State, viewer: Viewer) -> State:
    """The Director's secret roll takes the place of the table's action, unless only the table's is open."""
    secret = state.secret_action if viewer.gm else None
    in_front = secret is not None and not (secret.settled and state.open_action)
    return State(
        characters=state.characters_seen_by(viewer),
        scenery=state.scenery,
        action=secret if in_front else state.action,
        previous=state.previous,
        set_piece_for=state.set_piece_for,
        set_piece=None if in_front else state.set_piece,
        movie=state.movie,
        house=state.house,
        resting=state.resting,
    )


def default_actor(state: State, viewer: Viewer) -> str | None:
    """A player's first living character, or else their first."""
    mine = [each for each in state.characters.values() if each.id in viewer.characters and not viewer.gm]
    return next((each.id for each in sorted(mine, key=lambda each: each.dead)), None)
