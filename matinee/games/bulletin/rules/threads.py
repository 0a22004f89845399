"""The story's threads: which flashbacks can end, and where the story can cut to."""

from matinee.games.bulletin.state import Backstory, State

MAIN_STORY = "the main story"


def endable(state: State) -> list[Backstory]:
    """The flashbacks and monologues that the speaker may end, innermost first."""
    return [each for each in reversed(state.backstories) if each.opened_on_turn < state.turn.number]


def other_threads(state: State) -> list[str]:
    return [thread for thread in ("", *state.meanwhiles) if thread != state.thread]
