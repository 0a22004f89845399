"""The story's threads: which flashbacks can end, and where the story can cut to."""

from matinee.games.bulletin.state import Backstory, State
from matinee.games.core.view import View

MAIN_STORY = "the main story"


def endable(view: View[State]) -> list[Backstory]:
    """The flashbacks and monologues that I may end, innermost first: all but those of my present turn."""
    state = view.game
    listening = view.me.acting != state.up
    return [
        each for each in reversed(state.backstories) if listening or each.opened_on_turn < state.turn.number
    ]


def other_threads(state: State) -> list[str]:
    return [thread for thread in ("", *state.meanwhiles) if thread != state.thread]
