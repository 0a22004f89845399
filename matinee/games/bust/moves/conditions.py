"""Recording what play does to a character."""

from msgspec.structs import replace

from matinee.games.bust.events import Changed
from matinee.games.bust.state.table import State
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


def change(turn: Turn[State], character: str, note: str = "", rule: str = "", **changes: object) -> None:
    """Change some of a character's condition."""
    condition = replace(turn.state.characters[character].condition, **changes)
    turn.emit(Changed(character, condition, note=note, rule=rule), EVERYONE)
