"""The form for a new threat."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.fields import NONE
from matinee.games.leftovers.moves.npcs import AddThreat
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET, LOWEST_TARGET
from matinee.games.leftovers.sheet import HIGHEST_COUNT, LADDER
from matinee.games.leftovers.state import State
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.forms.move_form import MoveForm
from screens.leftovers.forms.fields import RatingsField


class ThreatForm(MoveForm[State]):
    heading, verb = "A new threat", "add"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        dice = [Option[str](die, die) for die in LADDER]
        self.name_field = TextField("Name", help="We do not have the book's Horrors, so make up your own.")
        self.target = NumberField(
            "Target", None, LOWEST_TARGET, HIGHEST_TARGET, "With one, it does not roll back.", optional=True
        )
        self.horrific = ChoiceField("Horrific", dice, "d8")
        self.human = ChoiceField[str]("Human", [Option(NONE, NONE), *dice], help="A Horror has none.")
        self.ratings = RatingsField("Traits", table.view.game.traits or ("Combative",), {"Combative": "d8"})
        self.vigor = NumberField(
            "Vigor", None, 0, HIGHEST_COUNT, "A counter, for harm as your table deals it.", optional=True
        )
        self.hidden = YesNoField("Hidden", help="Only you see it, until you reveal it.")
        self.keep_draft(table.drafts, "leftovers threat", self.fields())

    def fields(self) -> Sequence[AnyField]:
        rolls: list[AnyField] = [] if self.target.value else [self.horrific, self.human, self.ratings]
        return [self.name_field, self.target, *rolls, self.vigor, self.hidden]

    def move(self) -> Move:
        counters = () if self.vigor.value is None else (("Vigor", self.vigor.value),)
        threat = AddThreat(
            self.name_field.value, target=self.target.value, counters=counters, hidden=self.hidden.chosen
        )
        if threat.target:
            return threat
        return replace(
            threat,
            human=self.human.value or "",
            horrific=self.horrific.value or "",
            traits=tuple(self.ratings.ratings.items()),
        )
