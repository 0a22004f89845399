"""The MIB: a modified Rating less 2d10, what it comes to, and the exact odds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.chance import Chance
from matinee.games.core.dice import total_odds

TELLING_BLOW, SUCCESS, FAILURE, CATASTROPHE = OUTCOMES = (
    "telling blow",
    "success",
    "failure",
    "catastrophic failure",
)
DICE = (10, 10)
SUGGESTED_THRESHOLD, HIGHEST_THRESHOLD = 7, 99
MODIFIER_KINDS = ("range", "size", "opportunity", "Residual", "Scope", "Duration")
LARGEST_MODIFIER = 99

_TOTALS = total_odds(DICE)


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+} {self.name}".rstrip()


class Side(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One roller's Rating and modifiers, and the dice once they have fallen."""

    character: str
    name: str
    ability: str
    rating: int
    # Named for this roll.
    modifiers: tuple[Modifier, ...] = ()
    # Residual modifiers and Combat Advantage, as they stood.
    carried: tuple[Modifier, ...] = ()
    # No point has been spent on the ability, so its use is restricted.
    default: bool = False
    faces: tuple[int, ...] = ()

    @property
    def all_modifiers(self) -> tuple[Modifier, ...]:
        return (*self.modifiers, *self.carried)

    @property
    def modified(self) -> int:
        return self.rating + sum(modifier.amount for modifier in self.all_modifiers)

    @property
    def mib(self) -> int:
        return self.modified - sum(self.faces)

    def rolled(self, chance: Chance, why: str) -> "Side":
        return replace(self, faces=chance.dice(DICE, why))


def judged(mib: int, resisted: int, threshold: int, *, own_mib: bool = False) -> str:
    """The actor's outcome. `resisted` is the resistor's MIB, or 0 when nobody resists.

    The RMIB alone decides who wins, so even a catastrophe beats a worse one.
    """
    if mib < resisted or (own_mib and mib < 0):
        return CATASTROPHE if mib <= -threshold else FAILURE
    return TELLING_BLOW if mib - resisted >= threshold else SUCCESS


@lru_cache(maxsize=512)
def odds(
    rating: int, threshold: int, against: int | None = None, *, standing: int = 0, own_mib: bool = False
) -> Mapping[str, Fraction]:
    """Every outcome's chance for a modified Rating: against another, or else against a standing MIB."""
    resistance = {standing: Fraction(1)}
    if against is not None:
        resistance = {against - total: chance for total, chance in _TOTALS.items()}
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for (total, mine), (resisted, theirs) in product(_TOTALS.items(), resistance.items()):
        chances[judged(rating - total, resisted, threshold, own_mib=own_mib)] += mine * theirs
    return chances


def success_in(chances: Mapping[str, Fraction]) -> Fraction:
    return chances[TELLING_BLOW] + chances[SUCCESS]


def chance_at(rating: int) -> Fraction:
    """Of making an unmodified check that nobody resists."""
    return sum((chance for total, chance in _TOTALS.items() if total <= rating), Fraction(0))
