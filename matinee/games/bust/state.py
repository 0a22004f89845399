"""The state of a table of Bust. A seat's view is the same shape, less what is hidden from it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge, Edge, Harm
from matinee.games.bust.hand import Hand
from matinee.games.bust.sheet import Budgets, Sheet, Trait
from matinee.games.core.cards import Card
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience, Viewer

BUSTER = "Buster"
JOKERS = 2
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


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    bust: int = 21
    budgets: Budgets = Budgets()
    fate_card: bool = False
    # Spent charges lower a magic trait's value too.
    casting_drains: bool = False
    player_odds: bool = True
    # The Buster confirms a player's traits before each deal.
    confirming: bool = True


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that stores charges. The book calls a charge a play."""

    name: str
    trait: str
    charges: int
    capacity: int


class Condition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that play does to a character."""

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


class Hero(Struct, frozen=True):
    """A player character."""

    id: str
    sheet: Sheet
    condition: Condition = Condition()

    @property
    def name(self) -> str:
        return self.sheet.name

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

    @property
    def health(self) -> str:
        return (DAMAGE if self.inanimate else INJURIES)[min(self.injury, OUT)]

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE


class Result(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One hand as the table saw it."""

    who: str
    against: str
    # The hand's own outcome, unless the Buster overruled it. With no hand, the Buster just recorded it.
    outcome: str
    hand: Hand | None = None
    # What made up the rating, in cards, and what the traits, flaws and distinctions were, in points.
    rating: tuple[tuple[str, int], ...] = ()
    points: tuple[tuple[str, int], ...] = ()
    tricks: tuple[str, ...] = ()
    # What came of it, in sentences.
    effects: tuple[str, ...] = ()
    narrator: str = ""
    reshuffled: bool = False
    # What was being tried against a foe.
    deed: str = ""


class Play(Struct, frozen=True):
    challenge: Challenge
    results: tuple[Result, ...] = ()


class State(Struct, frozen=True):
    house: HouseRules = HouseRules()
    heroes: dict[str, Hero] = {}
    threats: dict[str, Threat] = {}
    # Cards dealt since the shuffle.
    seen: tuple[Card, ...] = ()
    # Challenges that await someone, oldest first. A character has one at most.
    queue: tuple[Challenge, ...] = ()
    # The newest play of the scene, and a secret one if that is newer still.
    play: Play | None = None
    secret_play: Play | None = None
    # Each character's newest plan, for a form to start from.
    habits: dict[str, Challenge] = {}
    # Who holds each Joker that is off the table: a character's id, or BUSTER.
    jokers: tuple[str, ...] = ()
    # The next scene follows straight on, so threats and power-ups carry over.
    linked: bool = False
    # The Buster has seized the initiative, until the next play.
    seized: bool = False

    def bust_of(self, hero: Hero) -> int:
        return self.house.bust if hero.sheet.bust is None else hero.sheet.bust

    def pending(self, character: str) -> Challenge | None:
        return next((each for each in self.queue if each.character == character), None)

    @property
    def standing(self) -> list[Threat]:
        return [threat for threat in self.threats.values() if not threat.out]

    @property
    def crowd(self) -> list[Threat]:
        """Those that "all" means: whatever can wound or, with no such thing in sight, whatever is alive."""
        living = [threat for threat in self.standing if not threat.hidden and not threat.inanimate]
        return [threat for threat in living if threat.harm == "harmful"] or living

    @property
    def shown_play(self) -> Play | None:
        return self.secret_play or self.play

    def seen_by(self, viewer: Viewer) -> "State":
        if viewer.gm:
            return self
        threats = {id: threat for id, threat in self.threats.items() if not threat.hidden}
        return replace(self, threats=threats, secret_play=None)
