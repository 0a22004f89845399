"""Characters and threats, and what play has done to them."""

from typing import Literal

from msgspec import Struct

from matinee.games.bust.sheet import Sheet, Trait
from matinee.games.bust.state.challenge import Edge, Harm
from matinee.games.core.game_state import BaseCharacter
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience

OUT = 4
SURGE_READY = 22
INJURIES = ("unhurt", "hurt", "badly injured", "critical", "dead or incapacitated")
DAMAGE = ("whole", "damaged", "badly damaged", "nearly wrecked", "wrecked")

PowerUp = Literal["Cold Fury", "In The Zone", "Read And Weep", "Deadly Deceit"]
POWER_UPS: dict[str, PowerUp] = {
    "clubs": "Cold Fury",
    "diamonds": "In The Zone",
    "hearts": "Read And Weep",
    "spades": "Deadly Deceit",
}


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that stores charges. The book calls a charge a play."""

    name: str
    trait: str
    charges: int
    capacity: int


class Condition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A character's state in play, such as wounds and spent Aces, apart from their sheet."""

    # Both by the trait's name.
    aces_spent: dict[str, int] = {}
    charges_spent: dict[str, int] = {}
    # Aces earned back, for which the player has yet to pick a trait.
    aces_owed: int = 0
    injury: int = 0
    # What a fourth level of injury came to, where the rules say.
    fate: Literal["", "helpless", "dead"] = ""
    # Points earned on top of the dominant trait.
    surge: int = 0
    power_up: PowerUp | None = None
    development: int = 0
    style: int = 0
    # A sneak has come off, and the next play has surprise.
    unseen: bool = False
    items: tuple[Item, ...] = ()
    episodes: int = 0
    # The Issue that was resolved. Writing a new one on the sheet starts afresh.
    resolved: str = ""


class Character(BaseCharacter[Sheet], frozen=True):
    """A player character. A threat has no sheet, and is a `Threat`."""

    condition: Condition = Condition()

    def aces_in(self, trait: Trait) -> int:
        return max(0, trait.aces - self.condition.aces_spent.get(trait.name, 0))

    @property
    def aces(self) -> int:
        return sum(map(self.aces_in, self.sheet.traits))

    def charges_in(self, trait: Trait) -> int:
        return max(0, trait.value - self.condition.charges_spent.get(trait.name, 0))

    @property
    def surge_meter(self) -> int:
        dominant = self.sheet.dominant_trait
        return self.condition.surge + (dominant.value if dominant else 0)

    @property
    def surge_ready(self) -> bool:
        return bool(self.sheet.suit) and self.condition.surge > 0 and self.surge_meter >= SURGE_READY

    @property
    def furious(self) -> bool:
        return self.condition.power_up == "Cold Fury"

    @property
    def out(self) -> bool:
        return self.condition.injury >= OUT + self.furious

    @property
    def health(self) -> str:
        if self.condition.injury >= OUT and not self.out:
            return "dying on their feet"
        return (self.out and self.condition.fate) or INJURIES[min(self.condition.injury, OUT)]


class Threat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    name: str
    cards: int
    harm: Harm = "harmful"
    # Its weapons and other advantages, which count in every hand against it.
    edges: tuple[Edge, ...] = ()
    # Its handicaps, which take cards off.
    drags: tuple[Edge, ...] = ()
    points: int = 0
    # Fatal tricks. Each makes one more rank explode.
    tricks: tuple[str, ...] = ()
    inanimate: bool = False
    hidden: bool = False
    injury: int = 0
    # By character: cards lost to an ongoing threat, and the highest rating faced.
    setbacks: dict[str, int] = {}
    faced: dict[str, int] = {}

    @property
    def endurance(self) -> int:
        """The level of injury that puts it out."""
        return max(1, min(self.cards, OUT))

    @property
    def out(self) -> bool:
        return self.injury >= self.endurance

    def has_beaten(self, character: str) -> bool:
        return self.setbacks.get(character, 0) >= OUT

    @property
    def health(self) -> str:
        return (DAMAGE if self.inanimate else INJURIES)[min(self.injury, OUT)]

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE
