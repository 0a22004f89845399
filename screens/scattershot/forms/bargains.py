"""Forms for what follows a roll: buying, selling, and describing a Critical Juncture."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Malformed
from matinee.games.scattershot.moves.bargains import Buy, Sell, chart_entries
from matinee.games.scattershot.moves.junctures import Describe
from matinee.games.scattershot.rules.bargains import (
    A_POINT_OR_TWO,
    PLACES_A_SHIFT,
    can_erode_advantage,
    can_gain_advantage,
    concessions_for,
    for_purchase,
    for_sale,
    loses_telling_blow,
    open_to_penalty,
    spare_points,
    usual_concessions,
)
from matinee.games.scattershot.rules.junctures import juncture_in_hand, wounds
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER
from matinee.games.scattershot.state import State
from matinee.games.scattershot.text.rolls import TITLES, headline, juncture_words
from matinee.text import counted
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.pick import PickField
from screens.fields.text import ProseField, TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap, wrap_all

_UNNAMED = "Residual"


class _AfterRoll(MoveForm[State]):
    """It sits low, so that the dice stay in sight."""

    DEFAULT_CLASSES = "-low"


class BuyForm(_AfterRoll):
    """A concession for each point, starting from the usual ones."""

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        result, usual = for_purchase(table.view), concessions_for(table.view)
        assert result is not None and result.loser is not None
        self._result = result
        self.heading = f"{result.loser.name} buys {'the defence' if result.succeeded else 'a success'}"
        self.verb = "buy" if table.view.me.gm else "offer"
        self._usual = usual_concessions(table.view, result.price)
        self._points = [
            TextField(f"Point {at + 1}", suggest=usual, placeholder=concession)
            for at, concession in enumerate(self._usual)
        ]

    def fields(self) -> Sequence[AnyField]:
        return self._points

    def summary(self, width: int, height: int) -> Lines:
        lines = [Text("One concession for each point. Type your own, or take the one shown.", "dim")]
        if self._result.price > A_POINT_OR_TWO:
            lines.append(Text("Buying is meant for a point or two.", "warn"))
        return wrap_all(lines, width)

    def move(self) -> Move:
        points = zip(self._points, self._usual, strict=True)
        return Buy(tuple(field.value.strip() or usual for field, usual in points), self._result.id)


class SellForm(_AfterRoll):
    verb = "sell"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        result, state = for_sale(table.view), table.view.game
        assert result is not None
        self._result = result
        self.heading = f"{result.actor.name} sells a success"
        most = min(spare_points(result), LARGEST_MODIFIER)
        self._duel = can_gain_advantage(state, result)
        self._on = ChoiceField[str]("On", self._others, result.attempt.target, "Who takes the penalty.")
        self._advantage = NumberField(
            "Advantage", int(self._duel), 0, most, "It comes off their rolls against you."
        )
        self._erode = NumberField("Erode theirs", 0, 0, most, "Their Advantage over you.")
        self._amount = NumberField(
            "Residual", 0, -most, most, "Above 0 a bonus for you, below it a penalty for them."
        )
        self._called = TextField("Called", placeholder=_UNNAMED, help="Such as Winded, or High ground.")
        self._shifts = NumberField(
            "UE shifts",
            0,
            -19,
            19,
            f"Each is five places on the UE Chart, and costs {state.house.shift_cost}.",
            describe=lambda shifts: f"{shifts * PLACES_A_SHIFT:+} places" if shifts else "",
        )
        self._start = PickField("From", chart_entries(table.view), most=1)
        self._effect = TextField("Meaning", help="Our text has no UE Chart, so say what the shift does.")

    def _others(self) -> list[Option]:
        return [Option(each.id, each.name) for each in open_to_penalty(self.table.view.game, self._result)]

    def fields(self) -> Sequence[AnyField]:
        state = self.table.view.game
        fields: list[AnyField] = [self._advantage] if self._duel else []
        if can_erode_advantage(state, self._result, self._on.value or ""):
            fields.append(self._erode)
        fields += (
            [] if self._result.secret else [self._amount, *([self._called] if self._amount.value else [])]
        )
        fields += [self._on] if self._duel or (self._amount.value or 0) < 0 else []
        fields.append(self._shifts)
        return fields + (
            [*([self._start] if state.chart else []), self._effect] if self._shifts.value else []
        )

    def move(self) -> Sell:
        amount, places = self._amount.value, (self._shifts.value or 0) * PLACES_A_SHIFT
        name = self._called.value.strip() or _UNNAMED
        return Sell(
            advantage=self._advantage.value or None,
            erode=(self._erode.value or None) if self._erode in self.fields() else None,
            residual=(name, amount) if amount else None,
            opponent=(self._on.value or "") if self._on in self.fields() else "",
            shift=places or None,
            start=next(iter(self._start.value), None) if places else None,
            effect=self._effect.value.strip() if places else "",
            answering=self._result.id,
        )

    def summary(self, width: int, height: int) -> Lines:
        result, cost = self._result, self.move().cost(self.table.view.game)
        line = Text(
            f"Selling {cost} of {counted(spare_points(result), 'spare point')}.",
            "bad" if cost > spare_points(result) else "bold",
        )
        if loses_telling_blow(result, cost):
            line.append(" It would no longer be a Telling Blow.", "warn not-bold")
        return wrap(line, width)


class DescribeForm(_AfterRoll):
    verb = "tell it"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        in_hand = juncture_in_hand(table.view)
        assert in_hand is not None
        self._result, self._juncture = in_hand
        self.heading = TITLES[self._juncture.outcome]
        self._text = ProseField("Describe", help=f"Describe {juncture_words(self._juncture)}.")
        self._disadvantage = TextField(
            "Disadvantage", help="Take one in place of a wound, or leave it empty."
        )
        self.keep_draft(table.drafts, "form describe", self.fields())

    def fields(self) -> Sequence[AnyField]:
        return [self._text, *([self._disadvantage] if wounds(self._juncture) else [])]

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text(headline(self._result), "dim"), width)

    def move(self) -> Move:
        if not self._text.value.strip():
            self.current = self._text
            raise Malformed(f"Describe {juncture_words(self._juncture)}, in a few words at least.")
        return Describe(self._text.value, self._disadvantage.value.strip(), self._result.id)
