"""Changing the table's house rules."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.events import HouseSet
from matinee.games.bust.rules.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.sheet import HIGHEST_VALUE, Budgets
from matinee.games.bust.state.table import HouseRules, State
from matinee.games.bust.text.table import house_told
from matinee.games.core.kinds import Number, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn

_SWITCH = Words("setting", ("on", "off"))
_BUDGET = Number(0, HIGHEST_VALUE, "A budget")


class House(Move, frozen=True):
    """Change the table's house rules."""

    word = "house"
    example = "/house bust 28"
    groups = (
        ("Making characters", ("bust", "tag_traits", "character_traits", "flaws")),
        ("In play", ("fate_card", "casting_drains", "player_odds", "confirming")),
    )
    who = Who.GM
    bust: Annotated[
        int | None,
        Arg(
            Number(LOWEST_BUST, HIGHEST_BUST, "The bust value"),
            "7 or 14 realistic, 21 heroic, 28 or 35 super",
            key="bust",
        ),
    ] = None
    tag_traits: Annotated[int | None, Arg(_BUDGET, "points of Tag Traits", key="tag")] = None
    character_traits: Annotated[int | None, Arg(_BUDGET, "points of Character Traits", key="character")] = (
        None
    )
    flaws: Annotated[int | None, Arg(_BUDGET, "7 heroic, 14 down to earth", key="flaws")] = None
    fate_card: Annotated[str, Arg(_SWITCH, "turn a fate card as each scene opens", key="fate")] = ""
    casting_drains: Annotated[str, Arg(_SWITCH, "spent charges lower a magic trait too", key="drain")] = ""
    player_odds: Annotated[str, Arg(_SWITCH, "players see the odds", key="odds")] = ""
    confirming: Annotated[str, Arg(_SWITCH, "you confirm traits before each deal", key="confirm")] = ""

    @classmethod
    def as_they_are(cls, house: HouseRules) -> "House":
        budgets = house.budgets
        switches = (house.fate_card, house.casting_drains, house.player_odds, house.confirming)
        fate, drains, odds, confirming = ("on" if each else "off" for each in switches)
        return cls(
            house.bust,
            budgets.tag_traits,
            budgets.character_traits,
            budgets.flaws,
            fate,
            drains,
            odds,
            confirming,
        )

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.house
        given = {
            name: value for name in self.__struct_fields__ if (value := getattr(self, name)) not in (None, "")
        }
        new = replace(self.as_they_are(old), **given)
        budgets = Budgets(new.tag_traits or 0, new.character_traits or 0, new.flaws or 0)
        switches = (new.fate_card, new.casting_drains, new.player_odds, new.confirming)
        house = HouseRules(new.bust or 0, budgets, *(each == "on" for each in switches))
        if house == old:
            raise Illegal(f"Nothing is changed. {house_told(old)}")
        turn.emit(HouseSet(house, note=house_told(house), rule="house-rules", bookkeeping=True), EVERYONE)
