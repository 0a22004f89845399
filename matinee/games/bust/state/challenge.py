"""A challenge in two halves: what the Buster sets, and how the player meets it."""

from typing import Literal

from msgspec import Struct

from matinee.games.bust.state.hand import Approach
from matinee.games.core.game_state import Pending

# A bust wounds; or it costs cards against that threat alone; or one hand settles the matter.
Harm = Literal["harmful", "ongoing", "once"]
HARMS: tuple[Harm, ...] = ("harmful", "ongoing", "once")
STRONGEST_SPELL = 4
LONGEST_BURST = 5


class Edge(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An advantage worth whole cards to whichever side has it."""

    name: str
    cards: int
    # Such as surprise, which is gone after the first play.
    opening: bool = False


# A trait's name, and one of its tricks.
TrickOf = tuple[str, str]
# Each of these ends with the one foe that it is aimed at, if any.
AimedEdge = tuple[Edge, str | None]
AimedAce = tuple[TrickOf, str | None]


class Stakes(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The part of a challenge that the Buster sets."""

    # The rating, where there is no foe or it is not the foe's own.
    cards: int | None = None
    what: str = ""
    # Threats, or a rival character. Each is a hand.
    foes: tuple[str, ...] = ()
    edges: tuple[AimedEdge, ...] = ()
    drags: tuple[AimedEdge, ...] = ()
    points: int = 0
    # The highest rank that the style bonus primes.
    style: int = 0
    # How many ranks more act as Aces, and how many more explode.
    primed: int = 0
    exploding: int = 0
    allies: int = 0
    harm: Harm | Literal[""] = ""
    specialised: bool = False
    yes_no: bool = False
    stretched: bool = False
    unarmed: bool = False
    athletic: bool = False
    sneak: bool = False
    in_secret: bool = False
    # The strength of a spell cast at the character: directly, or as a missile.
    resist: int = 0
    dodge: int = 0
    # `what` came after "vs", so it is the name of a foe and not a deed.
    named: bool = False
    # The Buster's ruling that the opposition is a thing, or that it is being fooled.
    inanimate: bool = False
    foolable: bool = False
    # Weapons count in a sneak that was set in format 1, so that it keeps the cards agreed.
    armed_sneak: bool = False


class Plan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The part of a challenge that the player chooses."""

    traits: tuple[str, ...] = ()
    halves: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    aces: tuple[AimedAce, ...] = ()
    # Each is split between its foe and the next.
    splits: tuple[AimedAce, ...] = ()
    approach: Approach = "balanced"
    shots: int = 0
    # A magic trait or super power, the cards put into it, and the item whose charges pay for them.
    cast: str = ""
    strength: int = 0
    source: str = ""
    # Stop after each hand, so that the action can be changed.
    pause: bool = False
    # Getting clear: a success harms nobody.
    defensive: bool = False


class Opposition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a rival character brings, when they are the challenge."""

    # Their traits and their flaws.
    rival: tuple[str, ...] = ()
    kings: tuple[TrickOf, ...] = ()
    # Their style bonus, as the rank that it would prime for Aces: 2 primes Queens, and 3 Jacks too.
    flair: int = 0


class Challenge(Pending, frozen=True, omit_defaults=True):
    """A challenge that is waiting to be dealt. A character has at most one."""

    character: str
    stakes: Stakes
    plan: Plan = Plan()
    # None until a rival has declared.
    opposition: Opposition | None = None
    # "set" awaits the player's traits, "proposed" the Buster's confirmation, and "agreed" the deal.
    step: Literal["set", "proposed", "agreed"] = "set"
    # The Buster will take whatever traits the player names.
    waived: bool = False
    # An answer that names an older revision is refused.
    revision: int = 0
    # The foes already dealt with, in a play that has paused.
    faced: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.character
