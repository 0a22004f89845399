"""The form with which the GM asks for a roll."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.leftovers.moves.calls import CALLED, CallRoll, called
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.pools import merged, planned, sources_of
from matinee.games.leftovers.state import SUCCESS, Character, Part, PartKind, Roll, Side, State, Terms
from screens.leftovers.drawing import draw_chips
from screens.leftovers.opposition import OppositionForm
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field
from screens.widgets.layout import Lines


class CallForm(OppositionForm):
    """The GM asks one survivor for a roll, or all of them."""

    title, verb = "Call for a roll", "ask"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        first = next(iter(given.get("characters", ())), chair.selected)
        super().__init__(chair, ChoiceField("Who", lambda: CALLED.options(Context(chair.view, {})), first))
        self.trait = ChoiceField("Trait", lambda: self._required("trait"), help="Type its first letters.")
        self.nature = ChoiceField("Nature", lambda: self._required("nature"))
        self.oppose_as_before()
        self.focus = self.trait

    def _called(self) -> list[Character]:
        return called(self.chair.view.game, [self.who.value])

    def _required(self, kind: PartKind) -> list[Option]:
        asked, traits = self._called(), self.chair.view.game.traits
        sources = [
            each for character in asked[:1] for each in sources_of(character, traits) if each.kind == kind
        ]
        named = (
            Option(each.name, each.name, (each.die or "unrated") if len(asked) == 1 else "")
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
        target, rival = self.opposition()
        return CallRoll(
            (self.who.value,),
            self._parts(),
            target,
            rival,
            (),
            self.purpose.value.strip(),
            self.secretly.value,
        )

    def _plan_for(self, character: Character) -> Roll:
        """Where the Trait is theirs to choose, they are taken to choose their best."""
        best = Part("trait", next(iter(character.sheet.best_traits), "any Trait"))
        side = Side(character.id, merged([best], self._parts()))
        return planned(self.chair.view.game, Terms(side, *self.opposition()))

    def plan(self) -> Roll:
        if not self._called():
            raise Illegal("There is nobody left to ask.")
        return self._plan_for(self._called()[0])

    def remarks(self, roll: Roll) -> list[str]:
        chosen = "" if self.trait.value else f"With their best Trait, {roll.pool.trait}. "
        return [f"{chosen}Bonds, Tools and Grafts add to it."]

    def summary(self, width: int, height: int) -> Lines:
        with suppress(Refusal):
            if len(asked := self._called()) > 1 and self.opposition() != (None, None):
                return draw_chips(
                    {each.name: odds_of(self._plan_for(each))[SUCCESS] for each in asked}, width
                )
        return super().summary(width, height)
