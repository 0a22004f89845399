"""The form with which the GM asks for a roll."""

from collections.abc import Mapping, Sequence
from typing import Any

from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.pool import (
    planned,
    sources_of,
)
from matinee.games.leftovers.rolling import CallRoll
from matinee.games.leftovers.state import Being, Part, PartKind, Roll, Side, State, Terms
from screens.leftovers.opposition import OppositionForm
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field


class CallForm(OppositionForm):
    """The GM asks one survivor for a roll, or all of them."""

    title, verb = "Call for a roll", "ask"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        def survivors() -> list[Option]:
            view = chair.view
            return [
                *(Option(each.id, each.name, view.player_name(each.id)) for each in view.game.survivors),
                Option("", "everyone"),
            ]

        super().__init__(
            chair, ChoiceField("Who", survivors, next(iter(given.get("characters", ())), chair.selected))
        )
        self.trait = ChoiceField("Trait", lambda: self._required("trait"), help="Type its first letters.")
        self.nature = ChoiceField("Nature", lambda: self._required("nature"))
        self.oppose_as_before()
        self.focus = self.trait

    def _called(self) -> list[Being]:
        return [each for each in self.chair.view.game.survivors if self.who.value in ("", each.id)]

    def _required(self, kind: PartKind) -> list[Option]:
        called, traits = self._called(), self.chair.view.game.traits
        sources = [each for being in called[:1] for each in sources_of(being, traits) if each.kind == kind]
        named = (
            Option(each.name, each.name, (each.die or "unrated") if len(called) == 1 else "")
            for each in sources
        )
        return [Option("", "their choice"), *named]

    def _parts(self) -> tuple[Part, ...]:
        chosen: dict[PartKind, str] = {"trait": self.trait.value, "nature": self.nature.value}
        return tuple(Part(kind, name) for kind, name in chosen.items() if name)

    def fields(self) -> Sequence[Field]:
        return [self.who, self.trait, self.nature, *self.opposition_fields(), self.purpose, self.secretly]

    def move(self) -> Move:
        self.need_opposition()
        called, (target, rival) = tuple(each.id for each in self._called()), self.opposition()
        return CallRoll(
            called, self._parts(), target, rival, (), self.purpose.value.strip(), self.secretly.value
        )

    def plan(self) -> Roll:
        if not self.who.value or not self.trait.value:
            raise Illegal("Choose one survivor and a Trait to see the odds.")
        return planned(self.chair.view.game, Terms(Side(self.who.value, self._parts()), *self.opposition()))

    def remarks(self, roll: Roll) -> list[str]:
        return ["Bonds, Tools and Grafts will raise these odds."]
