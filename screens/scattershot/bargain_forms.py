"""Forms for what follows a roll: buying, selling, and describing a Critical Juncture."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Malformed
from matinee.games.scattershot import bargains
from matinee.games.scattershot.junctures import Describe, juncture_in_hand
from matinee.games.scattershot.mib import LARGEST_MODIFIER, TELLING_BLOW
from matinee.games.scattershot.state import State
from matinee.games.scattershot.wording import TITLES, headline, juncture_words
from matinee.text import counted
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField
from screens.widgets.layout import Lines, wrap, wrap_all
from screens.widgets.pick_field import PickField


class BuyForm(MoveForm[State]):
    """A concession for each point, starting from the usual ones."""

    low = True

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        result, usual = bargains.for_purchase(chair.view), bargains.concessions_for(chair.view)
        assert result is not None and result.loser is not None
        self._result = result
        self.title = f"{result.loser.name} buys {'the defence' if result.succeeded else 'a success'}"
        self.verb = "buy" if chair.view.me.gm else "offer"
        self._fields = [
            TextField(f"Point {at + 1}", suggest=usual, blank=usual[at % len(usual)].label)
            for at in range(result.price)
        ]

    def fields(self) -> Sequence[Field]:
        return self._fields

    def summary(self, width: int, height: int) -> Lines:
        lines = [Text("One concession for each point. Type your own, or take the one shown.", "dim")]
        if self._result.price > bargains.A_POINT_OR_TWO:
            lines.append(Text("Buying is meant for a point or two.", "warn"))
        return wrap_all(lines, width)

    def move(self) -> Move:
        return bargains.Buy(tuple(each.value.strip() or each.blank for each in self._fields), self._result.id)


class SellForm(MoveForm[State]):
    verb = "sell"
    low = True

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        result, state = bargains.for_sale(chair.view), chair.view.game
        assert result is not None
        self._result, seller = result, result.actor.character
        self.title = f"{result.actor.name} sells a success"
        most = min(result.spare, LARGEST_MODIFIER)
        self._duel = state.is_fighting(seller) and not result.secret
        self._on = ChoiceField("On", self._others, result.attempt.target, "Who takes the penalty.")
        self._advantage = NumberField(
            "Advantage", int(self._duel), 0, most, "It comes off their rolls against you."
        )
        self._erode = NumberField("Erode theirs", 0, 0, most, "Their Advantage over you.")
        self._amount = NumberField(
            "Residual", 0, -most, most, "Above 0 a bonus for you, below it a penalty for them."
        )
        self._name = TextField("Called", blank="Residual", help="Such as Winded, or High ground.")
        self._shifts = NumberField(
            "UE shifts",
            0,
            -19,
            19,
            f"Each is five places on the UE Chart, and costs {state.house.shift_cost}.",
            describe=lambda shifts: f"{shifts * bargains.PLACES_A_SHIFT:+} places" if shifts else "",
        )
        self._start = PickField("From", lambda: bargains.chart_entries(chair.view), most=1)
        self._effect = TextField("Meaning", help="Our text has no UE Chart, so say what the shift does.")

    def _others(self) -> list[Option]:
        seller, members = self._result.actor.character, self.chair.view.game.members.values()
        others = sorted((each for each in members if each.id != seller), key=lambda each: not each.extra)
        return [Option(each.id, each.name) for each in others if not each.hidden]

    def fields(self) -> Sequence[Field]:
        state = self.chair.view.game
        fields: list[Field] = [self._advantage] if self._duel else []
        if self._duel and state.fight and state.fight.advantage(self._on.value, self._result.actor.character):
            fields.append(self._erode)
        fields += [] if self._result.secret else [self._amount, *([self._name] if self._amount.value else [])]
        fields += [self._on] if self._duel or self._amount.value < 0 else []
        fields.append(self._shifts)
        return fields + (
            [*([self._start] if state.chart else []), self._effect] if self._shifts.value else []
        )

    def move(self) -> bargains.Sell:
        amount, places = self._amount.value, self._shifts.value * bargains.PLACES_A_SHIFT
        name = self._name.value.strip() or self._name.blank
        return bargains.Sell(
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
        result, cost = self._result, self.move().cost(self.chair.view.game)
        line = Text(
            f"Selling {cost} of {counted(result.spare, 'spare point')}.",
            "bad" if cost > result.spare else "bold",
        )
        if result.outcome == TELLING_BLOW and (result.margin or 0) - cost < result.threshold:
            line.append(" It would no longer be a Telling Blow.", "warn not-bold")
        return wrap(line, width)


class DescribeForm(MoveForm[State]):
    verb = "tell it"
    low = True

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        in_hand = juncture_in_hand(chair.view)
        assert in_hand is not None
        self._result, self._juncture = in_hand
        self.title = TITLES[self._juncture.outcome]
        self._text = TextField("Describe", help=f"Describe {juncture_words(self._juncture)}.", rows=4)
        self._disadvantage = TextField(
            "Disadvantage", help="Take one in place of a wound, or leave it empty."
        )
        self.keep_draft(chair.drafts, "form describe", self.fields())

    def fields(self) -> Sequence[Field]:
        wounded = self._juncture.outcome == TELLING_BLOW and self._juncture.character
        return [self._text, *([self._disadvantage] if wounded else [])]

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text(headline(self._result), "dim"), width)

    def move(self) -> Move:
        if not self._text.value.strip():
            self.focus = self._text
            raise Malformed(f"Describe {juncture_words(self._juncture)}, in a few words at least.")
        return Describe(self._text.value, self._disadvantage.value.strip(), self._result.id)
