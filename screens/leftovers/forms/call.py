"""The form with which the GM asks for a roll."""

from collections.abc import Sequence

from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.calls import CALLED, CallRoll, called
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.pools import merged, planned, sources_of
from matinee.games.leftovers.state import SUCCESS, Character, Part, PartKind, Roll, Side, State, Terms
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.forms.roll_form import Forecast
from screens.leftovers.drawing import draw_chips
from screens.leftovers.forms.opposition import OppositionForm


class CallForm(OppositionForm):
    """The GM asks one survivor for a roll, or all of them."""

    heading, verb = "Call for a roll", "ask"

    def __init__(self, table: Controller[State], given: Given) -> None:
        first = next(iter(given.get("characters", ())), table.selected)
        super().__init__(table, ChoiceField("Who", lambda: CALLED.options(Context(table.view, {})), first))
        self.trait = ChoiceField[str](
            "Trait", lambda: self._required("trait"), help="Type its first letters."
        )
        self.nature = ChoiceField[str]("Nature", lambda: self._required("nature"))
        self.oppose_as_before()
        self.current = self.trait

    def _called(self) -> list[Character]:
        return called(self.table.view.game, [self.who.value or ""])

    def _required(self, kind: PartKind) -> list[Option]:
        asked, traits = self._called(), self.table.view.game.traits
        sources = [
            each for character in asked[:1] for each in sources_of(character, traits) if each.kind == kind
        ]
        named = (
            Option(each.name, each.name, (each.die or "unrated") if len(asked) == 1 else "")
            for each in sources
        )
        return [Option("", "their choice"), *named]

    def _parts(self) -> tuple[Part, ...]:
        chosen: dict[PartKind, str] = {"trait": self.trait.value or "", "nature": self.nature.value or ""}
        return tuple(Part(kind, name) for kind, name in chosen.items() if name)

    def fields(self) -> Sequence[AnyField]:
        return [self.who, self.trait, self.nature, *self.opposition_fields(), self.purpose, self.secretly]

    def move(self) -> Move:
        self.need_opposition()
        target, rival = self.opposition()
        return CallRoll(
            (self.who.value or "",),
            self._parts(),
            target,
            rival,
            (),
            self.purpose.value.strip(),
            self.secretly.chosen,
        )

    def _plan_for(self, character: Character) -> Roll:
        """Where the Trait is theirs to choose, they are taken to choose their best."""
        best = Part("trait", next(iter(character.sheet.best_traits), "any Trait"))
        side = Side(character.id, merged([best], self._parts()))
        return planned(self.table.view.game, Terms(side, *self.opposition()))

    def plan(self) -> Roll:
        if not self._called():
            raise Illegal("There is nobody left to ask.")
        return self._plan_for(self._called()[0])

    def remarks(self, roll: Roll) -> list[str]:
        chosen = "" if self.trait.value else f"With their best Trait, {roll.pool.trait}. "
        return [f"{chosen}Bonds, Tools and Grafts add to it."]

    def forecast(self, width: int) -> Forecast:
        if len(asked := self._called()) > 1 and self.opposition() != (None, None):
            chances = {each.name: odds_of(self._plan_for(each))[SUCCESS] for each in asked}
            return Forecast([], draw_chips(chances, width), [])
        return super().forecast(width)
