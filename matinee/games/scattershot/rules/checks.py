"""Setting up a check or a contest: who rolls what, and under which modifiers."""

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.rules.mib import totalled
from matinee.games.scattershot.state import Attempt, Modifier, Side, State


class Use(Struct, frozen=True):
    """A character and what they roll. With no `rating`, it is the sheet's."""

    character: str
    ability: str = ""
    rating: int | None = None
    modifiers: tuple[Modifier, ...] = ()


def carrying(state: State, side: Side, opponent: str) -> Side:
    """The side under its Residual modifiers, and under any Advantage that this opponent holds."""
    character = state.characters[side.character]
    held = state.fight.advantage(opponent, side.character) if state.fight else 0
    advantage = (Modifier("Advantage", -held),) if held else ()
    carried = (*character.residuals, *advantage)
    return totalled(replace(side, name=character.name, carried=carried, faces=(), mib=0))


def side_of(state: State, use: Use, opponent: str = "") -> Side | None:
    """None for a target whose Rating has not been chosen."""
    sheet = state.characters[use.character].sheet
    rated = sheet.rated(use.ability)
    rating = use.rating if use.rating is not None else rated.rating if rated else sheet.rating
    if rating is None:
        return None
    default = rated.default if rated else bool(use.ability) and sheet.rating is None
    side = Side(use.character, sheet.name, rated.name if rated else use.ability, rating, use.modifiers)
    return carrying(state, replace(side, default=default), opponent)


def attempt_of(state: State, use: Use, target: Use | None, attempt_id: str = "") -> Attempt:
    victim = state.characters[target.character] if target else None
    if victim and victim.id == use.character:
        raise Illegal(f"{victim.name} cannot be on both sides of a contest.")
    actor = side_of(state, use, victim.id if victim else "")
    if actor is None:
        raise Illegal(f"What does {state.characters[use.character].name} roll? Name an ability or a Rating.")
    return Attempt(attempt_id, actor, victim.id if victim else "", victim.name if victim else "")
