"""The form for a new threat."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.fields import NONE
from matinee.games.leftovers.moves.npcs import AddThreat
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET, LOWEST_TARGET
from matinee.games.leftovers.sheet import HIGHEST_COUNT, LADDER
from matinee.games.leftovers.state import State
from screens.leftovers.fields import RatingsField
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField, YesNoField


class ThreatForm(MoveForm[State]):
    title, verb = "A new threat", "add"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        dice = [Option(die, die) for die in LADDER]
        self.name = TextField("Name", help="We do not have the book's Horrors, so make up your own.")
        self.target = NumberField(
            "Target", None, LOWEST_TARGET, HIGHEST_TARGET, "With one, it does not roll back."
        )
        self.horrific = ChoiceField("Horrific", dice, "d8")
        self.human = ChoiceField("Human", [Option(NONE, NONE), *dice], help="A Horror has none.")
        self.ratings = RatingsField("Traits", chair.view.game.traits or ("Combative",), {"Combative": "d8"})
        self.vigor = NumberField(
            "Vigor", None, 0, HIGHEST_COUNT, "A counter, for harm as your table deals it."
        )
        self.hidden = YesNoField("Hidden", help="Only you see it, until you reveal it.")
        self.keep_draft(chair.drafts, "leftovers threat", self.fields())

    def fields(self) -> Sequence[Field]:
        rolls: list[Field] = [] if self.target.value else [self.horrific, self.human, self.ratings]
        return [self.name, self.target, *rolls, self.vigor, self.hidden]

    def move(self) -> Move:
        counters = () if self.vigor.value is None else (("Vigor", self.vigor.value),)
        threat = AddThreat(
            self.name.value, target=self.target.value, counters=counters, hidden=self.hidden.value
        )
        if threat.target:
            return threat
        return replace(
            threat,
            human=self.human.value,
            horrific=self.horrific.value,
            traits=tuple(self.ratings.value.items()),
        )
