"""The house rules as they stand, with what the threshold does to the odds."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.odds import percent
from matinee.games.scattershot.moves.house import HIGHEST_SHIFT_COST, MOST_FREE_SKILLS, SetHouse
from matinee.games.scattershot.odds import odds
from matinee.games.scattershot.rules.mib import HIGHEST_THRESHOLD
from matinee.games.scattershot.sheet import MEDIAN
from matinee.games.scattershot.state import CATASTROPHE, TELLING_BLOW, House, State
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import YesNoField
from screens.fields.number import NumberField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap


class HouseForm(MoveForm[State]):
    heading = "House rules"
    verb = "save"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        house = table.view.game.house
        self._threshold = NumberField(
            "Threshold", house.threshold, 1, HIGHEST_THRESHOLD, "7 is suggested, and lower is more epic."
        )
        self._own_mib = YesNoField(
            "Own MIB", house.own_mib, "Must the actor in a contest also make their own roll?"
        )
        self._free_skills = NumberField(
            "Free skills", house.free_skills, 0, MOST_FREE_SKILLS, "So many cost a point. With 0, none do."
        )
        self._shift_cost = NumberField(
            "Shift cost", house.shift_cost, 1, HIGHEST_SHIFT_COST, "Points for five places on the UE Chart."
        )
        self._defender_blow = YesNoField(
            "Defender Blow",
            house.defender_blow,
            "Does winning a defence by the Threshold land a Telling Blow?",
        )

    def fields(self) -> Sequence[AnyField]:
        return [self._threshold, self._own_mib, self._free_skills, self._shift_cost, self._defender_blow]

    def summary(self, width: int, height: int) -> Lines:
        chances = odds(MEDIAN, self._house().threshold)
        words = (
            f"A check at {MEDIAN} is a Telling Blow {percent(chances[TELLING_BLOW])} of the time, "
            f"and a Catastrophic Failure {percent(chances[CATASTROPHE])}."
        )
        return wrap(Text(words), width)

    def move(self) -> SetHouse:
        own_mib, defender_blow = (
            "on" if each.value else "off" for each in (self._own_mib, self._defender_blow)
        )
        return SetHouse(
            self._threshold.value, own_mib, self._free_skills.value, self._shift_cost.value, defender_blow
        )

    async def submit(self) -> None:
        if self._house() == self.table.view.game.house:
            self.finish()
        else:
            await super().submit()

    def _house(self) -> House:
        return House(
            self._threshold.value or 1,
            self._own_mib.chosen,
            self._free_skills.value or 0,
            self._shift_cost.value or 1,
            self._defender_blow.chosen,
        )
