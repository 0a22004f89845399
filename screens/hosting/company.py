"""The other people at the table, as the table page shows them."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from matinee.games.core.game import Cue
from matinee.games.core.moves import Move
from matinee.text import listed
from screens.game import Action, FormMaker
from screens.table.chair import Chair


class Company:
    actions: Sequence[Action] = ()
    forms: Mapping[type[Move], FormMaker] = {}

    def __init__(self, chair: Chair[Any]) -> None:
        self.chair = chair

    def arrive(self) -> None:
        """The table page has just been made."""

    def entry_made(self) -> None:
        """Someone's move or talk has just been saved."""

    def cue(self) -> Cue | None:
        """Something awaited that comes before the game's own cue."""
        return None

    def status(self, width: int) -> Text | None:
        """The right of the header."""
        sitting, people = self.chair.sitting, self.chair.view.roster.people
        typing = [people[each].name for each in sorted(sitting.table.presence.typing - {sitting.person})]
        return Text(f"{listed(typing)} typing…", "accent") if typing else None
