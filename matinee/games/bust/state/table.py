"""The state of a table of Bust."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.bust.sheet import Budgets
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.hand import Hand
from matinee.games.core.cards import Card
from matinee.games.core.game_state import CastState
from matinee.games.core.seats import CastEntry

BUSTER = "Buster"
JOKERS = 2


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    bust: int = 21
    budgets: Budgets = Budgets()
    fate_card: bool = False
    # Spent charges lower a magic trait's value too.
    casting_drains: bool = False
    player_odds: bool = True
    # The Buster confirms a player's traits before each deal.
    confirming: bool = True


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
    # Which ranks were Aces and which exploded, in phrases, where that was not as usual.
    ranges: tuple[str, ...] = ()
    # The id of the rule that look-up opens at.
    rule: str = "degrees"


class Play(Struct, frozen=True):
    challenge: Challenge
    results: tuple[Result, ...] = ()


class State(CastState[Character, Challenge], frozen=True):
    house: HouseRules = HouseRules()
    threats: dict[str, Threat] = field(default_factory=dict)
    # Cards dealt since the shuffle.
    seen: tuple[Card, ...] = ()
    # The newest play of the scene, and a secret one if that is newer still.
    play: Play | None = None
    secret_play: Play | None = None
    # Each character's newest plan, for a form to start from.
    habits: dict[str, Challenge] = field(default_factory=dict)
    # Each character's newest play, where that was a secret one.
    secret_habits: dict[str, Challenge] = field(default_factory=dict)
    # Who holds each Joker that is off the table: a character's id, or BUSTER.
    jokers: tuple[str, ...] = ()
    # The next scene follows straight on, so threats and power-ups carry over.
    linked: bool = False
    # The Buster has seized the initiative, until the next play.
    seized: bool = False

    def bust_of(self, character: Character) -> int:
        return self.house.bust if character.sheet.bust is None else character.sheet.bust

    def challenge_of(self, character: str) -> Challenge | None:
        return next((each for each in self.pending if each.character == character), None)

    @property
    def standing(self) -> list[Threat]:
        return [threat for threat in self.threats.values() if not threat.out]

    @property
    def crowd(self) -> list[Threat]:
        """Those that "all" means: whatever can wound or, with no such thing in sight, whatever is alive."""
        living = [threat for threat in self.standing if not threat.hidden and not threat.inanimate]
        return [threat for threat in living if threat.harm == "harmful"] or living

    @property
    def newest_plays(self) -> dict[str, Challenge]:
        return self.habits | self.secret_habits

    @property
    def shown_play(self) -> Play | None:
        return self.secret_play or self.play

    def cast(self) -> list[CastEntry]:
        threats = (
            CastEntry(each.id, each.name, each.audience, playable=False) for each in self.threats.values()
        )
        return [*super().cast(), *threats]

    def without_character(self, character: str) -> Self:
        return replace(
            super().without_character(character),
            threats={id: threat for id, threat in self.threats.items() if id != character},
            jokers=tuple(holder for holder in self.jokers if holder != character),
        )
