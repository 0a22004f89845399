"""What the forms for a roll and for a call share: the opposition, and the odds against it."""

from rich.text import Text

from matinee.games.core.characters import ANYONE
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.leftovers.moves.fields import read_loose
from matinee.games.leftovers.rules.pools import HIGHEST_TARGET, LOWEST_TARGET
from matinee.games.leftovers.state import Roll, Side, State
from matinee.games.leftovers.text.rolls import part_words
from screens.leftovers.drawing import draw_chances, draw_curve, style_of
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField, YesNoField
from screens.widgets.layout import Lines, wrap, wrap_all

_TARGET, _LOOSE = "a Target", "loose dice"
_CURVE_FROM = 60
_LAST = "leftovers last roll"


class OppositionForm(MoveForm[State]):
    """The fields that say what a roll is against. A digit typed on any list goes to the Target."""

    def __init__(self, chair: Chair[State], who: ChoiceField) -> None:
        super().__init__(chair)
        self.who = who
        self.against = ChoiceField("Against", self._opposition, help="A digit on any list sets a Target.")
        self.target = NumberField(
            "Target", None, LOWEST_TARGET, HIGHEST_TARGET, "We have no official Targets: go by the odds."
        )
        self.dice = TextField("Their dice", "d8 d8")
        self.purpose = TextField("For", blank="what is at stake")
        self.secretly = YesNoField("In secret", help="The other players will not see it.")

    def _opposition(self) -> list[Option]:
        view = self.chair.view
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
        view, last = self.chair.view, self.chair.drafts.get(_LAST)
        if (
            isinstance(last, list)
            and len(last) == 2
            and (last[0] == _TARGET or last[0] in view.game.characters)
        ):
            self.against.value = last[0]
            self.target.restore(last[1])
        elif view.me.gm:
            self.against.value = next((each.id for each in view.game.npcs if not each.hidden), _TARGET)

    def finish(self) -> None:
        if self.chair.view.me.gm:
            self.chair.drafts[_LAST] = [self.against.value, self.target.value]
        super().finish()

    def opposition_fields(self) -> list[Field]:
        detail: dict[str, list[Field]] = {_TARGET: [self.target], _LOOSE: [self.dice]}
        return [self.against, *detail.get(self.against.value, [])]

    def opposition(self) -> tuple[int | None, Side | None]:
        if self.against.value == _TARGET:
            return self.target.value, None
        if self.against.value == _LOOSE:
            return None, Side(parts=read_loose(self.dice.value))
        return None, Side(self.against.value)

    def need_opposition(self) -> None:
        if self.opposition() == (None, None):
            self.focus = self.target
            raise Illegal("Type a Target, or choose a rival.")

    def plan(self) -> Roll:
        raise NotImplementedError

    def remarks(self, roll: Roll) -> list[str]:
        return []

    async def press(self, key: str) -> None:
        if (
            key in tuple("123456789")
            and self.against in self.fields()
            and not isinstance(self.focused, TextField | NumberField)
        ):
            self.against.value, self.focus = _TARGET, self.target
            self.target.settle()
        await super().press(key)

    def summary(self, width: int, height: int) -> Lines:
        try:
            roll = self.plan()
        except Refusal as refusal:
            return wrap(Text(str(refusal), "warn"), width)
        sides = [
            Text(" + ", "dim").join(
                Text(each.die, f"bold {style_of(each.part)}") for each in pool.members if each.die
            )
            for pool in (roll.pool, roll.rival)
            if pool
        ]
        sides += [Text(f"Target {roll.target}", "bold")] if roll.target else []
        lines = [*wrap(Text(" against ", "dim").join(sides), width), *draw_chances(roll, width)]
        lines += wrap_all([Text(remark, "warn") for remark in self.remarks(roll)], width)
        # In a narrow window the fields wrap, and need the rows more.
        curve = (
            []
            if roll.rival or width < _CURVE_FROM
            else draw_curve(roll, width, min(3, height - len(lines) - 2))
        )
        return [*lines, Text(), *curve] if curve else lines
