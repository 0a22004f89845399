"""Putting challenges in the queue, and taking them out."""

from msgspec.structs import replace

from matinee.games.bust.rules.terms import still_to_face
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import State
from matinee.games.core.events import PendingClosed, PendingSet
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


def enqueue(turn: Turn[State], challenge: Challenge, note: str = "", rule: str = "challenges") -> None:
    """Set a challenge, or move it on a step. Either is a new revision of it."""
    revised = replace(challenge, revision=turn.entry)
    turn.emit(PendingSet(revised, note=note, rule=rule, bookkeeping=True), EVERYONE)


def dequeue(turn: Turn[State], character: str, note: str = "") -> None:
    turn.emit(PendingClosed(character, note=note, bookkeeping=True), EVERYONE)


def tidy_queue(turn: Turn[State]) -> None:
    """Drop challenges that have nobody left on one side."""
    for challenge in turn.state.pending:
        character = turn.state.characters.get(challenge.character)
        if character is None or character.out or not still_to_face(turn.state, challenge):
            note = (
                f"{character.name}'s challenge is over before it is dealt."
                if character and not challenge.faced
                else ""
            )
            dequeue(turn, challenge.character, note)
