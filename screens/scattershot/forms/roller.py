"""One side of a roll, as a form asks for it."""

from collections.abc import Callable

from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.moves.fields import read_modifiers
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.creation import STARTING_DEFAULT
from matinee.games.scattershot.rules.likeliest import (
    likeliest_first,
)
from matinee.games.scattershot.rules.mib import MODIFIER_KINDS
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import Character, State
from matinee.text import listed
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.text import TextField

# Choices of Rating that are not on the sheet. A name on a sheet never starts with a space.
_GENERAL, _OTHER, ASK, UNRESISTED, STANDING = " general", " other", " ask", " unresisted", " standing"
_MODIFIERS_HELP = f"Such as -2 range +1 size. The kinds are {listed(MODIFIER_KINDS)}."


class Roller:
    """The fields that say what one side rolls."""

    def __init__(
        self,
        table: Controller[State],
        character: Callable[[], Character | None],
        labels: tuple[str, str, str, str],
        preferred: Callable[[Character], Use | None],
        more: Callable[[], tuple[list[Option], list[Option]]] = lambda: ([], []),
    ) -> None:
        self._table, self._character, self._preferred, self._more = table, character, preferred, more
        self.rating = ChoiceField[str](labels[0], self._options, help="Arrows or its first letters choose.")
        self._name = TextField(labels[1], help="An ability that is not on the sheet.")
        self._number = NumberField(
            labels[2], STARTING_DEFAULT, LOWEST_RATING, HIGHEST_RATING, "Your table sets default Ratings."
        )
        self.modifiers = TextField(labels[3], help=_MODIFIERS_HELP, placeholder="none")

    def _options(self) -> list[Option]:
        character, (before, after) = self._character(), self._more()
        if character is None or not self._table.view.me.runs(character.id):
            return before or after
        ratings = likeliest_first(character)
        options = [Option(each.name, f"{each.name} {each.rating}") for each in ratings]
        options += (
            [] if character.sheet.rating is None else [Option(_GENERAL, f"Rating {character.sheet.rating}")]
        )
        if use := self._preferred(character):
            options.sort(key=lambda option: option.value != (use.ability or _GENERAL))
        return [*before, *options, Option(_OTHER, "other"), *after]

    @property
    def rolls(self) -> bool:
        return self.rating.value not in (None, ASK, UNRESISTED, STANDING)

    def fields(self) -> list[AnyField]:
        other: list[AnyField] = [self._name, self._number] if self.rating.value == _OTHER else []
        return [self.rating, *other, *([self.modifiers] if self.rolls else [])]

    def every_field(self) -> list[AnyField]:
        return [self.rating, self._name, self._number, self.modifiers]

    def use(self) -> Use:
        character, chosen = self._character(), self.rating.value
        if character is None:
            raise Illegal("There is nobody to roll.")
        if not self.rolls:
            return Use(character.id)
        modifiers = read_modifiers(self.modifiers.value, Context(self._table.view, {}))
        if chosen == _OTHER:
            return Use(character.id, self._name.value.strip(), self._number.value, modifiers)
        if chosen == _GENERAL:
            return Use(character.id, "", character.sheet.rating, modifiers)
        return Use(character.id, chosen or "", None, modifiers)
