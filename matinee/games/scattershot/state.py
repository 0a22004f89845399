"""What is on the table."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.game_state import BaseCharacter, CastState, Pending
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.scattershot.sheet import Sheet
from matinee.text import fold

TELLING_BLOW, SUCCESS, FAILURE, CATASTROPHE = OUTCOMES = (
    "telling blow",
    "success",
    "failure",
    "catastrophic failure",
)
# Among the odds. These rolls are counted under the two kinds of failure as well.
DEFENDERS_BLOW = "defender's telling blow"
SUGGESTED_THRESHOLD = 7
ACTIONS_A_ROUND = 2
INDIVIDUAL = "Individual"
# The GM's place in the seating and in a Round.
GM_PLACE = "gm"
# The key of every pending attempt, since only one can wait at a time.
ENGAGEMENT = "engagement"

Density = Literal["general", "specific"]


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
    # The Rating with every modifier counted.
    modified: int = 0
    faces: tuple[int, ...] = ()
    mib: int = 0

    @property
    def all_modifiers(self) -> tuple[Modifier, ...]:
        return (*self.modifiers, *self.carried)


class Flurry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    parts: tuple[str, ...]
    # The part being rolled.
    at: int = 0
    # A Forfeited defence led in to it, and has paid for it.
    riposte: bool = False
    # Its parts are rolled one after another, with no pause.
    through: bool = False

    @property
    def left(self) -> int:
        return len(self.parts) - self.at - 1


class Attempt(Pending, frozen=True, omit_defaults=True):
    """An action as declared. Until its target chooses whether to resist, it is the table's engagement."""

    id: str
    actor: Side
    target: str = ""
    target_name: str = ""
    purpose: str = ""
    # A Residual MIB that resists it, in place of a roll.
    standing: int | None = None
    # It is an action in Mechanical play, so resisting it takes a Forfeit.
    in_turn: bool = False
    flurry: Flurry | None = None
    audience: Audience = EVERYONE

    @property
    def key(self) -> str:
        return ENGAGEMENT

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.actor.character, self.target) if self.target else (self.actor.character,)

    def involves(self, character: str) -> bool:
        return character in self.parties


class Juncture(Struct, frozen=True, forbid_unknown_fields=True):
    """A description that a character's player owes. With no character, the GM owes it for the world."""

    outcome: str
    character: str
    name: str


class Purchase(Struct, frozen=True, forbid_unknown_fields=True):
    character: str
    name: str
    concessions: tuple[str, ...]


class Result(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    attempt: Attempt
    resistor: Side | None
    threshold: int
    outcome: str
    # The MIB or RMIB after any buying and selling. None for an outcome that was only recorded.
    margin: int | None
    succeeded: bool = False
    # The concessions that would buy the roll for whoever lost it.
    price: int = 0
    owed: tuple[Juncture, ...] = ()
    offered: Purchase | None = None
    bought: Purchase | None = None
    sold: tuple[str, ...] = ()
    # Whoever lost it has let it stand, or the GM has ruled on it.
    settled: bool = False
    # It has moved a solo scene's clock.
    clocked: bool = False
    # The resistor won by the threshold, and so lands a Telling Blow on the actor.
    defender_blow: bool = False

    @property
    def id(self) -> str:
        return self.attempt.id

    @property
    def actor(self) -> Side:
        return self.attempt.actor

    @property
    def secret(self) -> bool:
        return not self.attempt.audience.everyone

    @property
    def contested(self) -> bool:
        return self.resistor is not None or self.attempt.standing is not None

    @property
    def resisted(self) -> int:
        return self.resistor.mib if self.resistor else self.attempt.standing or 0

    @property
    def loser(self) -> Side | None:
        """Who could buy the roll, if the rules let them."""
        return self.resistor if self.succeeded else self.actor

    @property
    def has_telling_blow(self) -> bool:
        return self.outcome == TELLING_BLOW or self.defender_blow

    @property
    def flurry_goes_on(self) -> bool:
        flurry, fended_off = self.attempt.flurry, self.outcome == FAILURE and not self.defender_blow
        return bool(flurry and flurry.left and self.resistor and fended_off)


class Character(BaseCharacter[Sheet], frozen=True):
    """A player's character, or one of the GM's extras."""

    residuals: tuple[Modifier, ...] = ()
    # The superpowers, Free skills and scripts that a solo hero has used in this adventure.
    spent: tuple[str, ...] = ()

    def residual(self, name: str) -> int:
        return next((each.amount for each in self.residuals if fold(each.name) == fold(name)), 0)


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A participant's turn in the Round, with all the characters whom they play."""

    id: str
    characters: tuple[str, ...]


class Actions(Struct, frozen=True, forbid_unknown_fields=True):
    """What a character has used since the end of their last turn."""

    taken: int = 0
    forfeited: int = 0

    @property
    def left(self) -> int:
        return max(0, ACTIONS_A_ROUND - self.taken - self.forfeited)


class Advantage(Struct, frozen=True, forbid_unknown_fields=True):
    holder: str
    over: str
    points: int


class Fight(Struct, frozen=True):
    """Mechanical play."""

    started_by: str
    order: tuple[Place, ...]
    # The id of the place whose turn it is.
    turn: str
    round: int = 1
    scope: str = INDIVIDUAL
    actions: dict[str, Actions] = field(default_factory=dict)
    advantages: tuple[Advantage, ...] = ()
    # The newest action's result, while a flurry can go on from it or a riposte can follow it.
    exchange: str = ""

    @property
    def fighters(self) -> list[str]:
        return [character for place in self.order for character in place.characters]

    @property
    def place(self) -> Place:
        return next(place for place in self.order if place.id == self.turn)

    def actions_of(self, character: str) -> Actions:
        return self.actions.get(character, Actions())

    def advantage(self, holder: str, over: str) -> int:
        return next(
            (each.points for each in self.advantages if (each.holder, each.over) == (holder, over)), 0
        )


class House(Struct, frozen=True, forbid_unknown_fields=True):
    """What the group has settled, where the rules leave it to them or our text of them is silent."""

    threshold: int = SUGGESTED_THRESHOLD
    # In a contest the actor must also make their own roll.
    own_mib: bool = False
    # So many Free skills cost one point. With 0 they cost nothing.
    free_skills: int = 0
    # The points that five places on the UE Chart cost.
    shift_cost: int = 1
    # A resistor who wins by the threshold lands a Telling Blow. A new table turns it on.
    defender_blow: bool = False


class State(CastState[Character, Attempt], frozen=True):
    house: House = House()
    # The table's own UE Chart: each facet's entries, least first.
    chart: dict[str, tuple[str, ...]] = field(default_factory=dict)
    density: Density = "general"
    # Characters and GM_PLACE, each to the right of the one before.
    seating: tuple[str, ...] = ()
    fight: Fight | None = None
    # This scene's latest, oldest first.
    results: tuple[Result, ...] = ()

    def without_character(self, character: str) -> Self:
        results = tuple(result for result in self.results if not result.attempt.involves(character))
        seating = tuple(each for each in self.seating if each != character)
        return replace(super().without_character(character), results=results, seating=seating)

    @property
    def engagement(self) -> Attempt | None:
        return self.pending[0] if self.pending else None

    @property
    def exchange(self) -> Result | None:
        wanted = self.fight.exchange if self.fight else ""
        return next((result for result in self.results if result.id == wanted), None)

    @property
    def flurry(self) -> Result | None:
        """The part just fended off, of a flurry that has more to come."""
        return self.exchange if self.exchange and self.exchange.flurry_goes_on else None

    @property
    def junctures(self) -> list[tuple[Result, Juncture]]:
        return [(result, juncture) for result in self.results for juncture in result.owed]

    def is_fighting(self, character: str) -> bool:
        return self.fight is not None and character in self.fight.fighters
