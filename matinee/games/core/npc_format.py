"""What a game gives so that a page can keep an NPC's numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from matinee.games.core.game_state import BaseCharacter
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.upgrades import Json

N = TypeVar("N", bound=Struct)


def plain_values(value: object, *, top: bool = False) -> Any:
    """For TOML, which has no null. Keys at their default are left out, except at the `top`."""
    if isinstance(value, Struct):
        return {
            field.encode_name: plain_values(item)
            for field in msgspec.structs.fields(value)
            if (item := getattr(value, field.name)) is not None and (top or item != field.default)
        }
    if isinstance(value, dict):
        return {key: plain_values(item) for key, item in value.items()}
    return [plain_values(item) for item in value] if isinstance(value, tuple | list) else value


def check_range(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Illegal(f"{what} must be from {low} to {high}, not {value}.")


@dataclass(frozen=True)
class NpcFormat(Generic[N]):
    # What the state's `member` gives for an NPC: a BaseCharacter, or anything with `id`, `name` and `hidden`.
    shape: type[N]
    # The NPC with their text cleaned, or a Refusal for numbers that no table would take.
    checked: Callable[[N], N]
    # Their numbers and wounds on one line.
    summary: Callable[[N], str]
    # Fields that mean nothing in a later scene.
    passing: tuple[str, ...] = ()
    # Fields that hold this table's ids, which would mean someone else at another. Files leave them out.
    local: tuple[str, ...] = ()

    def numbers_of(self, npc: object) -> Json:
        """An NPC's fields, without the identity that their page already holds."""
        numbers: Json = plain_values(npc)
        numbers.get("sheet", {}).pop("name", None)
        left_out = ("id", "name", "npc", "hidden", *self.passing)
        return {key: value for key, value in numbers.items() if key not in left_out and value != {}}

    def filled_in(self, numbers: Json, name: str, id: str = "", *, hidden: bool = False) -> Json:
        filled = numbers | {"id": id, "hidden": hidden}
        if not issubclass(self.shape, BaseCharacter):
            return filled | {"name": name}
        sheet = numbers.get("sheet", {})
        return filled | {"npc": True, "sheet": sheet | {"name": name} if isinstance(sheet, dict) else sheet}

    def npc_from(self, numbers: Json, name: str, id: str = "", *, hidden: bool = False) -> N:
        try:
            return msgspec.convert(self.filled_in(numbers, name, id, hidden=hidden), self.shape)
        except msgspec.ValidationError as error:
            raise Malformed(f"The numbers of {name} do not fit this game: {error}.") from None
