"""An extra as its page keeps it."""

from msgspec.structs import replace

from matinee.games.core.kinds import checked_name
from matinee.games.core.npc_format import NpcFormat, check_range
from matinee.games.scattershot.rules.creation import checked
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER
from matinee.games.scattershot.state import Character


def _checked(extra: Character) -> Character:
    for each in extra.residuals:
        check_range("A residual", each.amount, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    residuals = tuple(replace(each, name=checked_name(each.name)) for each in extra.residuals)
    return replace(extra, sheet=checked(extra.sheet), residuals=residuals)


def _summary(extra: Character) -> str:
    sheet = extra.sheet
    ratings = [f"{each.name} {each.rating}" for each in sheet.ratings]
    general = [] if sheet.rating is None else [f"Rating {sheet.rating}"]
    residuals = [f"{each.name} {each.amount:+}" for each in extra.residuals]
    return ", ".join([*general, *ratings, *residuals, *["hidden"] * extra.hidden])


NPC_FORMAT = NpcFormat(Character, _checked, _summary)
