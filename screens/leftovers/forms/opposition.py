"""What the forms for a roll and for a call share: the opposition, and the odds against it."""

from string import digits
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.games.core.characters import ANYONE
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.fields import read_loose
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET, LOWEST_TARGET
from matinee.games.leftovers.state import Roll, Side, State
from matinee.games.leftovers.text.rolls import part_words
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.forms.roll_form import Forecast, RollForm
from screens.leftovers.drawing import draw_chances, draw_curve, style_of
from screens.widgets.lines import Lines, wrap, wrap_all
from screens.widgets.odds import draw_odds

_TARGET, _LOOSE = "a Target", "loose dice"
_LAST = "leftovers last roll"


class OppositionForm(RollForm[State]):
    """The fields that say what a roll is against. A digit typed on any list goes to the Target."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            str(digit),
            f"target({digit})",
            "Target",
            show=False,
            priority=True,
            id=f"leftovers.target_{digit}",
        )
        for digit in range(1, 10)
    ]

    def __init__(self, table: Controller[State], who: ChoiceField[str]) -> None:
        super().__init__(table)
        self.who = who
        self.against = ChoiceField[str](
            "Against", self._opposition, help="A digit on any list sets a Target."
        )
        self.target = NumberField(
            "Target",
            None,
            LOWEST_TARGET,
            HIGHEST_TARGET,
            "We have no official Targets: go by the odds.",
            optional=True,
        )
        self.dice = TextField("Their dice", "d8 d8")
        self.purpose = TextField("For", placeholder="what is at stake")
        self.secretly = YesNoField("In secret", help="The other players will not see it.")

    def _opposition(self) -> list[Option]:
        view = self.table.view
        characters = view.game.characters
        rivals = [each for each in ANYONE.options(Context(view, {})) if each.value != self.who.value]
        rivals.sort(key=lambda each: not characters[each.value].npc)
        noted = (
            each._replace(note=f"Target {n}") if (n := characters[each.value].target) else each
            for each in rivals
        )
        return [Option(_TARGET, _TARGET), *noted, Option(_LOOSE, _LOOSE)]

    def oppose(self, target: int | None, rival: Side | None) -> None:
        self.against.value, self.target.value = (rival.who or _LOOSE) if rival else _TARGET, target
        if rival and not rival.who:
            self.dice.value = " ".join(map(part_words, rival.parts))

    def oppose_as_before(self) -> None:
        """As the last roll was; or at first, against the first threat in sight."""
        view, last = self.table.view, self.table.drafts.get(_LAST)
        if (
            isinstance(last, list)
            and len(last) == 2
            and (last[0] == _TARGET or last[0] in view.game.characters)
        ):
            self.against.value = last[0]
            self.target.draft = last[1]
        elif view.me.gm:
            self.against.value = next((each.id for each in view.game.npcs if not each.hidden), _TARGET)

    def finish(self) -> None:
        if self.table.view.me.gm:
            self.table.drafts[_LAST] = [self.against.value, self.target.draft]
        super().finish()

    def opposition_fields(self) -> list[AnyField]:
        detail: dict[str, list[AnyField]] = {_TARGET: [self.target], _LOOSE: [self.dice]}
        return [self.against, *detail.get(self.against.value or _TARGET, [])]

    def opposition(self) -> tuple[int | None, Side | None]:
        if self.against.value == _TARGET:
            return self.target.value, None
        if self.against.value == _LOOSE:
            return None, Side(parts=read_loose(self.dice.value))
        return None, Side(self.against.value or "")

    def need_opposition(self) -> None:
        if self.opposition() == (None, None):
            self.current = self.target
            raise Illegal("Type a Target, or choose a rival.")

    def plan(self) -> Roll:
        raise NotImplementedError

    def remarks(self, roll: Roll) -> list[str]:
        return []

    async def update(self) -> None:
        for field in self.fields():
            field.leave_to_form(digits)
        await super().update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "target":
            return (
                self.against.display
                and self.against.is_mounted
                and not isinstance(self.current, TextField | NumberField)
            )
        return super().check_action(action, parameters)

    async def action_target(self, digit: int) -> None:
        self.against.value, self.current = _TARGET, self.target
        await self.update()
        self.target.begin_with(str(digit))

    def forecast(self, width: int) -> Forecast:
        roll = self.plan()
        sides = [
            Text(" + ", "dim").join(
                Text(each.die, f"bold {style_of(each.part)}") for each in pool.members if each.die
            )
            for pool in (roll.pool, roll.rival)
            if pool
        ]
        sides += [Text(f"Target {roll.target}", "bold")] if roll.target else []
        return Forecast(
            wrap(Text(" against ", "dim").join(sides), width),
            draw_chances(roll, width),
            wrap_all([Text(remark, "warn") for remark in self.remarks(roll)], width),
        )

    def chart(self, width: int, height: int) -> Lines:
        roll = self.plan()
        bars = draw_odds(odds_of(roll), width)
        return bars if roll.rival else [*bars, *draw_curve(roll, width, min(4, height - len(bars) - 1))]
