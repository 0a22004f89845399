"""An attempt, and what came of it."""

from msgspec import Struct

from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.scattershot.mib import CATASTROPHE, FAILURE, SUCCESS, TELLING_BLOW, Side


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


class Attempt(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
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
    def succeeded(self) -> bool:
        return self.outcome in (TELLING_BLOW, SUCCESS)

    @property
    def actor_blundered(self) -> bool:
        """They may have won all the same, if what resisted them did worse."""
        outdone = self.succeeded and self.resisted <= self.actor.mib <= -self.threshold
        return outdone or self.outcome == CATASTROPHE

    @property
    def resistor_blundered(self) -> bool:
        return self.resistor is not None and self.resistor.mib <= -self.threshold

    @property
    def loser(self) -> Side | None:
        """Who could buy the roll, if the rules let them."""
        return self.resistor if self.succeeded else self.actor

    @property
    def spare(self) -> int:
        """The points that can be sold. A Telling Blow that has been described must stay one."""
        if not self.succeeded or self.margin is None:
            return 0
        undescribed = self.secret or any(each.outcome == TELLING_BLOW for each in self.owed)
        return max(
            0, self.margin - (self.threshold if self.outcome == TELLING_BLOW and not undescribed else 0)
        )

    @property
    def flurry_goes_on(self) -> bool:
        flurry = self.attempt.flurry
        return bool(flurry and flurry.left and self.resistor and self.outcome == FAILURE)

    @property
    def opens_riposte(self) -> bool:
        return self.resistor is not None and not self.succeeded and not self.resistor_blundered

    def junctures(self) -> tuple[Juncture, ...]:
        """The descriptions that the outcome calls for."""
        called = []
        if self.outcome == TELLING_BLOW:
            called.append(Juncture(TELLING_BLOW, self.attempt.target, self.attempt.target_name))
        if self.actor_blundered:
            called.append(Juncture(CATASTROPHE, self.actor.character, self.actor.name))
        if self.resistor and self.resistor_blundered:
            called.append(Juncture(CATASTROPHE, self.resistor.character, self.resistor.name))
        return () if self.secret else tuple(called)
