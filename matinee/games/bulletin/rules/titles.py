"""How long a title is open to a veto."""

from matinee.games.bulletin.state import State


def title_is_new(state: State) -> bool:
    """The first title is new until play starts. A later one is until the next Chapter is over."""
    if state.former_title:
        return state.chapter <= state.titled_in + 1
    return bool(state.title) and state.stage == "setup"
